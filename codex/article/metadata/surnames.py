"""Where a family name starts, from how the paper names its authors elsewhere."""

import re

from codex.article.names import fold, given_first, is_initials, person
from codex.document import Person

WORD = re.compile(r"[^\W\d_]+")


def split_names(names: list[list[str]], elsewhere: str) -> list[Person]:
    """`elsewhere` holds the "cite as" line and running heads, which print family names alone."""
    words = " " + " ".join(map(fold, WORD.findall(elsewhere))) + " "
    return [_split(name, words) for name in names]


def _split(name: list[str], elsewhere: str) -> Person:
    initials_last = len(name[-1]) <= 4 and is_initials(name[-1]) and not is_initials(name[0])
    if initials_last and (not name[0].isupper() or len(name[-1]) < 3):
        start = next(i for i, word in enumerate(name) if i and is_initials(word))
        if start == len(name) - 1 and len(name[-1]) > 2:
            return person(name[:-1], name[-1:])  # Wei WANG
        return person(name[start:], name[:start])
    for start in range(1, len(name)):
        family = " ".join(map(fold, WORD.findall(" ".join(name[start:]))))
        initials = [fold(part)[:1] for part in WORD.findall(" ".join(name[:start]))]
        cited = (f" {family} {joint.join(initials)} " for joint in ("", " "))
        if not is_initials(name[start]) and any(form in elsewhere for form in cited):
            return person(name[:start], name[start:])
    return given_first(name)
