"""Finding a person's name or address in text that people typed."""

import re
import unicodedata
from collections.abc import Callable, Iterable

# Between the words of a name, as in "Bo Baker", "bo_baker.csv" and "BoBaker", but not "joking".
GAP = r"(?:\s+|[_.-]|(?-i:(?<=[a-z])(?=[A-Z])))"


def replacer(
    spellings: Iterable[str], stand_in: str, others: Iterable[str]
) -> Callable[[str], str]:
    """Replaces each whole spelling, unless it is a part of one of the `others`."""
    own = _any_of(spellings)
    is_own = re.compile(own, re.IGNORECASE)
    longer = [each for each in others if is_own.search(each) and not is_own.fullmatch(each)]
    pattern = re.compile(f"({_any_of(longer)})|{own}", re.IGNORECASE)

    def replace(text: str) -> str:
        composed = unicodedata.normalize("NFC", text)
        replaced = pattern.sub(lambda found: found[1] or stand_in, composed)
        return text if replaced == composed else replaced

    return replace


def _any_of(spellings: Iterable[str]) -> str:
    longest_first = sorted(spellings, key=len, reverse=True)
    either = "|".join(map(_forms, longest_first)) or "(?!)"
    return rf"(?<![^\W_])(?:{either})(?![^\W_])"


def _forms(spelling: str) -> str:
    words = [re.sub("['’]", "['’]?", re.escape(word)) for word in spelling.split()]
    forms = [GAP.join(words)]
    if len(words) > 1:
        # Surname first. Only with its capitals, since "had white, Tom won" is not Tom White.
        forms.append(f"(?-i:{words[-1]}, ?{GAP.join(words[:-1])})")
    return "|".join(forms)
