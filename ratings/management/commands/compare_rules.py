import json
from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from typing import Any

from ratings.elo.rules import Rules
from ratings.errors import Refused
from ratings.figures import decimal
from ratings.insights.queries.comparison import comparison
from ratings.management import base
from ratings.models import Club


class Command(base.ClubCommand):
    help = "Show how well each preset would have predicted the ladder's games."

    def add_arguments(self, parser: ArgumentParser) -> None:
        base.add_ladder_option(parser)
        parser.add_argument("--format", choices=["table", "json"], default="table")

    def handle(self, *args: Any, **options: Any) -> None:
        ladder = base.chosen_ladder(options["ladder"])
        games = ladder.matches.rated().count()
        if not games:
            raise Refused(f"{ladder} has no rated games to compare the rules on.")
        found = comparison(
            ladder, Club.current().today, self._tell if games >= base.LONG_WORK else iter
        )
        if options["format"] == "json":
            lines = [
                {"rules": each.name, "log_loss": each.log_loss, "games": each.games}
                for each in found.trials
            ]
            self.stdout.write(json.dumps(lines, indent=1))
            return
        rows = (
            [found.label(each), decimal(each.log_loss, 4), decimal(each.jumpiness), str(each.games)]
            for each in found.trials
        )
        base.print_table(self, ["Rules", "Log-loss", "Average move", "Games"], rows, text=0)
        self.stdout.write(f"\n{found.verdict}")

    def _tell(self, candidates: Sequence[tuple[str, Rules]]) -> Iterable[tuple[str, Rules]]:
        for number, (name, rules) in enumerate(candidates, 1):
            self.stderr.write(f"Replaying under {name} ({number} of {len(candidates)})", str)
            yield name, rules
