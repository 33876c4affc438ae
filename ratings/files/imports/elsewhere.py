"""Where else the club has a file's games: on another ladder, or as singles between pairs."""

from itertools import islice

from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.files.formats.members import MembersFile
from ratings.files.formats.results import ResultsFile
from ratings.files.imports import known, undated
from ratings.files.imports.options import storable
from ratings.files.imports.people import People
from ratings.files.imports.rows import Rows
from ratings.models import Import, Ladder, Match, Standing

SAMPLE_SIZE = 100  # The oldest rows are compared, since they stay the same as a file grows.


class ImportedAsSingles(Refused):
    def __init__(self, imported: Import, pair: str) -> None:
        super().__init__(
            _(
                "The file holds doubles, but “%(file)s” brought these games to %(ladder)s "
                "as singles, with a pair such as “%(pair)s” for one member. Undo that import, then "
                "import this file into a ladder for doubles."
            )
            % {"file": imported, "ladder": imported.ladder, "pair": pair}
        )
        self.imported = imported


def likeliest_ladder(file: ResultsFile | MembersFile, filename: str) -> Ladder | None:
    """The one that has its games, or else took a file of that name, or else has its players."""
    ladders = list(Ladder.objects.all())
    if len(ladders) < 2:
        return next(iter(ladders), None)
    if isinstance(file, ResultsFile):
        rows = _sample(file)
        players, is_doubles = rows.ids.values(), file.doubles > len(file.games) / 2
        having = {
            ladder: (ladder.doubles == is_doubles, _count_known(ladder, rows, file.has_dates))
            for ladder in ladders
        }
    else:
        players, having = (
            People((row.name for row in file.members[:SAMPLE_SIZE]), {}).ids.values(),
            {},
        )
    same_name = Import.objects.filter(filename=storable(filename)).exclude(filename="").first()
    return max(
        ladders,
        key=lambda ladder: (
            having.get(ladder, ()),
            bool(same_name and same_name.ladder_id == ladder.pk),
            Standing.objects.filter(ladder=ladder, member__in=list(players)).count(),
        ),
    )


def warnings(ladder: Ladder, new: Rows, has_dates: bool) -> list[str]:
    return [
        _(
            "%(ladder)s (“%(slug)s”) already has games of this file, which would count on both "
            "ladders."
        )
        % {"ladder": other, "slug": other.slug}
        for other in Ladder.objects.filter(doubles=ladder.doubles).exclude(pk=ladder.pk)
        if _count_known(other, new.first(SAMPLE_SIZE), has_dates)
    ]


def check_not_in_as_singles(file: ResultsFile) -> None:
    games = [game for game in islice(file.games, SAMPLE_SIZE) if len(game.side1) > 1]
    sides = {side for game in games for side in (game.side1, game.side2)}
    people = People({sign.join(side) for side in sides for sign in (" & ", "+", " and ")}, {})
    pairs = [each for each in people.ids.values() if each > 0]
    found = Match.objects.active().filter(player1__in=pairs, player2__in=pairs, partner1=None)
    if file.has_dates:
        found = found.filter(played_on__in={game.day for game in games})
    if (match := found.exclude(imported=None).first()) and match.imported:
        raise ImportedAsSingles(match.imported, people.names[match.player1_id])


def _sample(file: ResultsFile) -> Rows:
    games = list(islice(file.games, SAMPLE_SIZE))
    return Rows(games, People((name for game in games for name in game.side1 + game.side2), {}).ids)


def _count_known(ladder: Ladder, rows: Rows, has_dates: bool) -> int:
    results = [each for each in rows if bool(each.partner1_id) == ladder.doubles]
    try:
        found = (
            known.compare(ladder.matches.active(), results, {})
            if has_dates
            else undated.compare(ladder, results, {})
        )
    except Refused:  # It is that ladder's file, with an old row changed.
        return len(results)
    return len(results) - len(found.new) - sum(not each.is_only_of_score for each in found.changes)
