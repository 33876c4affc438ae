"""The tags of PGN games as rows of results, and back. Moves are passed over."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import IO

from ratings.errors import Refused
from ratings.formats.delimited import Row
from ratings.formats.games import RATED, RESULT_TEXT, Game
from ratings.formats.text import check_rows
from ratings.names import key

_TAG = re.compile(r'\[ *+(\w++)[ \t\xa0]*+"((?:\\.|"(?![ \t]*+\])|[^"\\\r\n])*+)("[ \t]*\])?')
_ENDING = re.compile(r"(?:^|\s)(1-0|0-1|1/2-1/2)$")
_ESSENTIAL = {"white", "black", "result"}
_COLUMNS = ["White", "WhitePartner", "Black", "BlackPartner", "Result", "Score", "Kind", "Note"]
_KEYS = [name.lower() for name in _COLUMNS]


def is_pgn(text: str, filename: str) -> bool:
    return filename.lower().endswith(".pgn") or bool(_TAG.match(text[:1000].lstrip()))


def read_rows(text: str) -> Iterator[Row]:
    """A header, then a row for each game, numbered by the line of its first tag."""
    yield 0, ["Date", *_COLUMNS]
    count = 0
    for count, (line, tags, moves) in enumerate(_games(re.sub(r"\r+\n?", "\n", text)), 1):
        check_rows(count)
        if "result" not in tags and (ending := _ENDING.search(moves[-10:])):
            tags["result"] = ending[1]
        if tags.get("result") == "0-0":
            tags["result"] = "-/-"  # Both sides forfeited: in chess it is no draw.
        days = [tags.get(name, "") for name in ("date", "utcdate", "eventdate")]
        known = [day for day in days if day[:1].isalnum()] or [""]
        day = known[0] if "?" not in known[0] else min(known, key=lambda day: day.count("?"))
        yield line, [day, *[tags.get(name, "") for name in _KEYS]]
    if not count:
        raise Refused('The file holds no PGN game: there is no tag such as [White "…"].')


def _games(text: str) -> Iterator[tuple[int, dict[str, str], str]]:
    tags: dict[str, str] = {}
    line = first_line = 1
    end = 0
    for tag in _TAG.finditer(text):
        between, name = text[end : tag.start()], tag[1].lower()
        line += between.count("\n")
        end = tag.end()
        if not tag[3]:
            raise Refused(f"Line {line}: the tag {tag[1][:40]} is not closed.")
        if _starts_a_game(name, between, tags):
            if not _ESSENTIAL.isdisjoint(tags):
                yield first_line, tags, between.strip()
            tags = {}
        if not tags:
            first_line = line
        tags[name] = re.sub(r'\\(["\\])', r"\1", tag[2]) if "\\" in tag[2] else tag[2]
    if not _ESSENTIAL.isdisjoint(tags):
        yield first_line, tags, text[end:].strip()


def _starts_a_game(name: str, between: str, tags: dict[str, str]) -> bool:
    if name in tags:
        return name in _ESSENTIAL or tags.keys() >= _ESSENTIAL
    if between == "\n":
        return False
    if moves := between.strip():
        return moves[0] not in "%;" or "\n" in moves
    # In a file without moves, only an empty line parts one game from the next.
    return between.count("\n") > 1 and tags.keys() >= _ESSENTIAL


def write_pgn(file: IO[bytes], games: Iterable[Game], event: str = "?") -> None:
    # Only a stated kind tells a member called Bye from a bye.
    is_bye = cache(lambda name: key(name) == "bye")
    for game in games:
        result = RESULT_TEXT[game.result]
        has_bye = any(map(is_bye, game.side1 + game.side2))
        tags = {
            "Event": event,
            "Site": "?",
            "Date": game.day.isoformat().replace("-", "."),
            "Round": "-",
            "White": game.side1[0],
            "Black": game.side2[0],
            "Result": result,
            "WhitePartner": "".join(game.side1[1:]),
            "BlackPartner": "".join(game.side2[1:]),
            "Score": game.score,
            "Kind": "" if game.kind == RATED and not has_bye else game.kind,
            "Note": game.note,
        }
        lines = "".join(f'[{name} "{_escape(value)}"]\n' for name, value in tags.items() if value)
        file.write(f"{lines}\n{result}\n\n".encode())


def _escape(value: str) -> str:
    return re.sub(r"[\x00-\x1f]+", " ", value).replace("\\", "\\\\").replace('"', '\\"')
