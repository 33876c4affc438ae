"""Names that may be one person spelt two ways.

Names meet in buckets of what they have in common, so no name is compared with every other.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from ratings.names import key, search_key

MAX_MATCHES = 5
_MIN_MISSPELT_LENGTH = 4


def near_matches(new_names: Iterable[str], known_names: Iterable[str]) -> dict[str, list[str]]:
    """For each new name that has any, the known or new names like it, likeliest first."""
    known = {key(name): name for name in known_names}
    new = {name_key: name for name in new_names if (name_key := key(name)) not in known}
    words = {name: _words(name) for name in chain(known.values(), new.values())} if new else {}
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    for name, parts in words.items():
        for spelling in dict.fromkeys(["".join(parts), "".join(sorted(parts)), search_key(name)]):
            spellings[spelling].append(name)
    matches: dict[str, list[str]] = {name: [] for name in new.values()}
    same = ((names, names) for names in spellings.values() if names[1:])
    for names, others in chain(same, _misspelt(spellings), _shortened(words, spellings)):
        for name in names:
            if (found := matches.get(name)) is not None:
                for other in others[: MAX_MATCHES + 1]:
                    if len(found) < MAX_MATCHES and other != name and other not in found:
                        found.append(other)
    return {name: found for name, found in matches.items() if found}


def _words(name: str) -> list[str]:
    last, _, first = name.partition(",")
    return [word for part in re.split(r"[\s_.]+", f"{first} {last}") if (word := search_key(part))]


def _misspelt(spellings: dict[str, list[str]]) -> Iterator[tuple[list[str], list[str]]]:
    """Spellings that agree once a letter is dropped from either or both. Digits must agree."""
    by_length = defaultdict(list)
    for spelling in spellings:
        by_length[len(spelling)].append(spelling)
    # One length at a time, so that few buckets are held at once.
    for length, alike in by_length.items():
        if length < _MIN_MISSPELT_LENGTH:
            continue
        buckets: defaultdict[str, list[str]] = defaultdict(list)
        for spelling in alike:
            for place, letter in enumerate(spelling):
                if not letter.isdigit():
                    buckets[spelling[:place] + spelling[place + 1 :]] += spellings[spelling]
        for rest, names in buckets.items():
            if rest in spellings:
                names = spellings[rest] + names
            elif length == _MIN_MISSPELT_LENGTH:
                continue  # Sara and Dara are two people.
            if len(names) > 1:
                yield names, names


def _shortened(
    words: dict[str, list[str]], spellings: dict[str, list[str]]
) -> Iterator[tuple[list[str], list[str]]]:
    """Full names beside those with an initial, without a middle name, or without a surname."""
    longer = defaultdict(list)
    for name, parts in words.items():
        if len(parts) > 1 and not parts[-1].isdigit():
            first, last = parts[0], parts[-1]
            for short in dict.fromkeys([first + last, first[0] + last, first + last[0], first]):
                if short in spellings and short != "".join(parts):
                    longer[short].append(name)
    for short, names in longer.items():
        yield names, spellings[short]
        yield spellings[short], names
