"""A score as people write it, such as 3-1 or 6-4 7-6(5)."""

import re

SIGNS = str.maketrans(dict.fromkeys("–—−‐‑:", "-") | {"⁄": "/"})
NUMBER = r"\d{1,4}(?:[.,]\d\d?|½)?|½|\.5"
ONE_SCORE = re.compile(rf"({NUMBER}) ?- ?({NUMBER})(?: ?\(.*\))?")
_PAIR = re.compile(rf"({NUMBER}) ?- ?({NUMBER})")
SET = re.compile(r"(\d{1,3}) ?- ?(\d{1,3})(?!\d)")
TIE_BREAK = re.compile(r"(?:(?<=7-6)|(?<=6-7)) ?\([\d -]+\)|\(\d+\)")


def higher_first(text: str) -> str:
    """A score such as 0-2, turned round. Any other text stays as it is."""
    plain = text.translate(SIGNS)
    if points_of(plain) != 0:
        return text
    return (_PAIR if ONE_SCORE.fullmatch(plain) else SET).sub(r"\2-\1", plain)


def compare(own: float, other: float) -> float:
    return 0.5 if own == other else float(own > other)


def points_of(text: str) -> float | None:
    if score := ONE_SCORE.fullmatch(text):
        return compare(as_number(score[1]), as_number(score[2]))
    text = TIE_BREAK.sub(" ", text)
    sets = [compare(int(own), int(other)) for own, other in SET.findall(text)]
    if not sets or SET.sub("", text).strip(" ,;/|()[]"):
        return None
    return compare(sets.count(1), sets.count(0))


def as_number(text: str) -> float:
    return float(text.replace(",", ".").replace("½", ".5"))
