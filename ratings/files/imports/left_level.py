"""A level match in a file is no draw on a ladder that has none: it was left unfinished."""

from dataclasses import replace

from django.utils.translation import ngettext

from ratings.elo.steps import DRAW
from ratings.files.formats.games import LEVEL, Games
from ratings.files.formats.remarks import Remarks
from ratings.models import Ladder
from ratings.scores.score import Ending, Score


def marked(games: Games, ladder: Ladder) -> tuple[Games, list[str]]:
    """The games as this ladder takes them, and a note that lists those left level."""
    if all(rules.draws for rules in ladder.timeline.all):
        return games, []
    verdicts, remarks = games.verdicts.copy(), Remarks()
    for index, verdict in enumerate(verdicts):
        if verdict.points != DRAW or ladder.timeline.on(games.days[index]).draws:
            continue
        if verdict.kind != LEVEL and _is_unfinished(verdict.scoreline, ladder):
            score = verdict.scoreline._replace(ending=Ending.UNFINISHED)
            verdicts[index] = verdict._replace(kind=LEVEL, scoreline=score)
            remarks.add(_remark, games.lines[index])
    return replace(games, verdicts=verdicts), remarks.notes()


def _is_unfinished(score: Score, ladder: Ladder) -> bool:
    to_win = ladder.scoring.to_win or 0
    return score.ending == Ending.UNFINISHED or (score.own is not None and score.own < to_win)


def _remark(count: int) -> str:
    return ngettext(
        "Not rated, since the ladder has no draws: %(count)s match left level",
        "Not rated, since the ladder has no draws: %(count)s matches left level",
        count,
    )
