"""The tags of PGN games as rows of results, and back. Moves are skipped."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import IO

from ratings.errors import Refused
from ratings.files.formats.delimited import Row
from ratings.files.formats.games import RATED, RESULT_TEXT, GameRow
from ratings.files.formats.marks import NO, NOBODY, mark_in_status, mark_of, split_mark
from ratings.files.formats.text import check_rows
from ratings.names import key
from ratings.translation import gettext as _

_TAG = re.compile(r'\[ *+(\w++)[ \t\xa0]*+"((?:\\.|"(?![ \t]*+\])|[^"\\\r\n])*+)("[ \t]*\])?')
_ENDING = re.compile(r"(?:^|\s)(1-0|0-1|1/2-1/2)$")
_ESCAPED_LINE = re.compile(r"^%.*", re.MULTILINE)
_ONLY_A_COMMENT = re.compile(r"\{([^{}]*)\}\s*\S*")
_ESSENTIAL = {"white", "black", "result"}
_COLUMNS = [  # no-translate
    "White",
    "WhitePartner",
    "Black",
    "BlackPartner",
    "Result",
    "Score",
    "Kind",
    "Note",
]
_KEYS = [name.lower() for name in _COLUMNS]


def is_pgn(text: str, filename: str) -> bool:
    start = _ESCAPED_LINE.sub("", text[:10_000]).lstrip()
    return filename.lower().endswith(".pgn") or bool(_TAG.match(start))


def read_rows(text: str) -> Iterator[Row]:
    """A header, then a row for each game, numbered by the line of its first tag."""
    yield 0, ["Date", *_COLUMNS, "Status"]  # no-translate
    # The mark stays, so that an escaped line among the tags is not an empty one.
    text = _ESCAPED_LINE.sub("%", re.sub(r"\r+\n?", "\n", text))
    count = 0
    for count, (line, tags, moves) in enumerate(_games(text), 1):
        check_rows(count)
        if "result" not in tags and (ending := _ENDING.search(moves[-10:])):
            tags["result"] = ending[1]
        days = [tags.get(name, "") for name in ("date", "utcdate", "eventdate")]
        known = [day for day in days if day[:1].isalnum()] or [""]
        day = known[0] if "?" not in known[0] else min(known, key=lambda day: day.count("?"))
        yield line, [day, *[tags.get(name, "") for name in _KEYS], _status(tags, moves)]
    if not count:
        raise Refused(_('The file holds no PGN game: there is no tag such as [White "…"].'))


def _status(tags: dict[str, str], moves: str) -> str:
    """Whatever says that the game was casual, or was not played."""
    ending = tags.get("termination", "")
    if ending.lower() == "unplayed" and tags.get("result") in ("1-0", "0-1"):
        return "forfeit"
    if tags.get("rated", "").lower() in NO:
        return "unrated"
    comment = _ONLY_A_COMMENT.fullmatch(moves)
    texts = [ending, comment[1] if comment else "", tags.get("rated", "")]
    texts += [tags.get(name, "") for name in ("eventtype", "mode", "event")]
    return next((text for text in texts if text and mark_in_status(text) not in ("", RATED)), "")


def _games(text: str) -> Iterator[tuple[int, dict[str, str], str]]:
    tags: dict[str, str] = {}
    line = first_line = 1
    end = 0
    for tag in _TAG.finditer(text):
        between, name = text[end : tag.start()], tag[1].lower()
        line += between.count("\n")
        end = tag.end()
        if not tag[3]:
            message = _("Line %(line)s: the tag %(tag)s is not closed.")
            raise Refused(message % {"line": line, "tag": tag[1][:40]})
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
    if written := between.strip():
        return any(line.lstrip()[:1] not in ("%", ";") for line in written.split("\n"))
    # In a file without moves, only an empty line separates one game from the next.
    return between.count("\n") > 1 and tags.keys() >= _ESSENTIAL


def write_pgn(file: IO[bytes], games: Iterable[GameRow], event: str = "?") -> None:
    # Only a stated kind tells a member called Bye from a bye, or outweighs a note of “friendly”.
    is_bye = cache(lambda name: key(name) == "bye" or name.lower() in NOBODY)
    is_casual_event = bool(mark_in_status(event))
    for game in games:
        result = RESULT_TEXT[game.result]
        has_bye = any(map(is_bye, game.side1 + game.side2))
        score = str(game.scoreline) or game.score
        is_marked = is_casual_event or mark_of(game.note) or split_mark(score)[1]
        needs_kind = game.kind != RATED or has_bye or is_marked
        tags = {  # no-translate
            "Event": event,
            "Site": "?",
            "Date": game.day.isoformat().replace("-", "."),
            "Round": "-",
            "White": game.side1[0],
            "Black": game.side2[0],
            "Result": result,
            "WhitePartner": "".join(game.side1[1:]),
            "BlackPartner": "".join(game.side2[1:]),
            "Score": score,
            "Kind": game.kind if needs_kind else "",
            "Note": game.note,
        }
        lines = "".join(f'[{name} "{_escape(value)}"]\n' for name, value in tags.items() if value)
        file.write(f"{lines}\n{result}\n\n".encode())


def _escape(value: str) -> str:
    return re.sub(r"[\x00-\x1f]+", " ", value).replace("\\", "\\\\").replace('"', '\\"')
