"""A text score keeps its text, and becomes data too where its result leaves only one reading.

The reader is this file's own, so that a later change to the grammar cannot change the upgrade.
"""

import re
from functools import lru_cache
from typing import Any

from django.db import migrations

SIGNS = str.maketrans(dict.fromkeys("–—−‐‑:", "-"))
PAIR = r"([0-9]{1,4}) ?- ?([0-9]{1,4})(?![0-9])"
GAME = re.compile(
    rf"[,;/| ]*(\[)?{PAIR}(?(1)\]|(?: ?\(([0-9]{{1,2}})(?:-([0-9]{{1,2}}))?\))?)[,;/| ]*"
)
COUNTS_FIRST = re.compile(rf"{PAIR},? ?\((.*)\)")
RETIRED = re.compile(rf"(?:{PAIR})?[,;( ]*(?:ret|retd|rtd|retired)\.?\)?")
BATCH = 5000

Games = list[tuple[int, int, str]]


def games_in(text: str) -> Games:
    """Each as its two counts and a pattern to write them by. Empty if there is anything else."""
    games, at = [], 0
    while at < len(text):
        if not (found := GAME.match(text, at)):
            return []
        own, other, pattern = int(found[2]), int(found[3]), "[{}-{}]" if found[1] else "{}-{}"
        if tie_break := [int(each) for each in found.groups()[3:] if each]:
            if abs(own - other) != 1:
                return []
            pattern += f"({min(tie_break)})"
        games.append((own, other, pattern))
        at = found.end()
    return games


def won(games: Games) -> tuple[int, int]:
    return sum(own > other for own, other, _ in games), sum(own < other for own, other, _ in games)


def as_written(text: str) -> tuple[int, int, Games] | None:
    """The two counts and the games, or None."""
    games, counted = games_in(text), COUNTS_FIRST.fullmatch(text)
    if counted and not (games and min(games[0][:2]) >= 6):
        games = games_in(counted[3])
        if won(games) != (int(counted[1]), int(counted[2])):
            return None
    elif len(games) == 1 and "(" not in games[0][2]:
        return games[0][0], games[0][1], []
    return (*won(games), games) if games and sum(won(games)) == len(games) else None


@lru_cache(20_000)
def only_reading(text: str, result: float) -> tuple[Any, ...] | None:
    """The values of count1, count2, game_scores and ending, or None."""
    text = " ".join(text.lower().translate(SIGNS).split())
    if retired := RETIRED.fullmatch(text):
        # Whoever retires may be ahead, so the result does not say whose figures come first.
        one, two = (each and int(each) for each in retired.groups())
        return (one, two, "", "retired") if one == two and result != 0.5 else None
    if not (written := as_written(text)):
        return None
    own, other, games = written
    readings = {
        (own, other, " ".join(pattern.format(a, b) for a, b, pattern in games), ""),
        (other, own, " ".join(pattern.format(b, a) for a, b, pattern in games), ""),
    }
    fitting = [
        each for each in readings if (each[0] > each[1]) + (each[0] == each[1]) / 2 == result
    ]
    return fitting[0] if len(fitting) == 1 else None


def read_scores(apps: Any, schema_editor: Any) -> None:
    for name in ("Match", "MatchChange"):
        model, last = apps.get_model("ratings", name), 0
        # A forfeit's score was awarded, and not played.
        texts = model.objects.filter(count1=None).exclude(score="").exclude(kind="forfeit")
        rows = texts.order_by("pk").values_list("pk", "score", "result")
        update = (
            f"UPDATE {schema_editor.quote_name(model._meta.db_table)}"
            " SET count1 = %s, count2 = %s, game_scores = %s, ending = %s WHERE id = %s"
        )
        while some := list(rows.filter(pk__gt=last)[:BATCH]):
            last = some[-1][0]
            values = [(*data, pk) for pk, *said in some if (data := only_reading(*said))]
            with schema_editor.connection.cursor() as cursor:
                cursor.executemany(update, values)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0023_covered_history")]

    operations = [migrations.RunPython(read_scores, migrations.RunPython.noop)]
