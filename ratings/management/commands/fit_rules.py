import json
from argparse import ArgumentParser
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from ratings.elo.fitting import Fitting
from ratings.elo.rules import Rules
from ratings.errors import Refused
from ratings.figures import decimal
from ratings.insights.queries.fitting import Advice, advise, fitting
from ratings.ladders import services
from ratings.ledger import explain
from ratings.ledger.actors import HOST
from ratings.management import base
from ratings.models import Club, Ladder


class Command(base.ClubCommand):
    help = "Find the rules that predict the ladder's games best, and say if a change is worth it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        base.add_ladder_option(parser)
        parser.add_argument("--format", choices=["table", "json"], default="table")
        parser.add_argument(
            "--apply", action="store_true", help="change the rules from today, if it is worth it"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        ladder, today = base.chosen_ladder(options["ladder"]), Club.current().today
        work = fitting(ladder, today)
        advice = advise(ladder, work, work.best(self._with_progress(work)))
        is_json = options["format"] == "json"
        if is_json:
            self._print_json(advice)
        else:
            self._print_table(ladder, advice)
        if not options["apply"]:
            return
        if not advice.fit.is_worth_it:
            outcome = "No change is advised, so the rules stay as they are."
        elif advice.obstacle:
            raise Refused(advice.obstacle)
        else:
            services.change_rules(ladder, advice.fit.rules, today, HOST)
            outcome = "The rules are changed from today."
        (self.stderr if is_json else self.stdout).write(outcome, str)

    def _with_progress(self, work: Fitting) -> Iterable[Rules]:
        return base.progress(work.candidates, "Trying rules", rows_each=len(work.first_half))

    def _print_json(self, advice: Advice) -> None:
        rules, fitted, in_use = advice.fit
        found = {
            "settings": asdict(rules),
            "log_loss": fitted.log_loss,
            "log_loss_in_use": in_use.log_loss,
            "games": fitted.games,
        }
        self.stdout.write(json.dumps(found, indent=1))

    def _print_table(self, ladder: Ladder, advice: Advice) -> None:
        rules, fitted, in_use = advice.fit
        rows = (
            [name, decimal(each.log_loss, 4), decimal(each.jumpiness), str(each.games)]
            for name, each in (("in use", in_use), ("fitted", fitted))
        )
        base.print_table(self, ["Rules", "Log-loss", "Average move", "Games"], rows, text=0)
        lines = [
            "",
            "The fitted rules:",
            *(f"  {each}" for each in explain.in_words(rules, ladder)),
        ]
        lines += ["", *filter(None, [advice.verdict, *advice.notes, advice.obstacle])]
        self.stdout.write("\n".join(lines))
