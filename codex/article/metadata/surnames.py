"""Where a family name starts, from how the paper names its authors elsewhere."""

import re
from itertools import islice

from codex.article.names import (
    EAST_ASIAN_NAME,
    given_first,
    is_initials,
    is_particle,
    person,
    unaccented,
)
from codex.document import Person

VOWEL = re.compile("[AEIOUY]")


def split_names(names: list[list[str]], elsewhere: str) -> list[Person]:
    """`elsewhere` has the "cite as" line, running heads and references, which shorten names.

    It comes without accents.
    """
    in_capitals = any(_capitals(name, shortest=3) for name in names)
    return [_split(name, elsewhere, 2 if in_capitals else 3) for name in names]


def _capitals(name: list[str], shortest: int) -> list[str]:
    """The family name, if capitals mark it: Wei WANG, but not JMC Smith."""
    words = [w for w in name if w.isupper() and "." not in w and VOWEL.search(unaccented(w))]
    if " ".join(name).isupper() or not any(
        w in words and len(w) >= shortest for w in (name[0], name[-1])
    ):
        return []
    return [word for word in words if len(word) > 1]


def _split(name: list[str], elsewhere: str, shortest_in_capitals: int) -> Person:
    if EAST_ASIAN_NAME.fullmatch(whole := "".join(name)):
        cut = len(name[0]) if len(name) == 2 else len(whole) // 2
        return person([whole[cut:]], [whole[:cut]])
    if family := _capitals(name, shortest_in_capitals):
        return person([word for word in name if word not in family], family)
    if is_initials(name[-1]) and not name[0].isupper() and not is_initials(name[0]):
        start = next(i for i, word in enumerate(name) if is_initials(word))
        return person(name[start:], name[:start])  # Smith JA
    plain = [unaccented(word) for word in name]
    starts = [i for i in range(1, len(name)) if not is_initials(name[i]) and _may_end(name[i - 1])]
    if len(starts) > 1 and (nearby := _around(plain[-1], elsewhere)):
        for start in starts:
            if _is_cited_as(plain[:start], plain[start:], nearby):
                return person(name[:start], name[start:])
    return given_first(name)


def _may_end(word: str) -> bool:
    """Whether given names may end with a word: Portuguese ones may with a particle."""
    return not is_particle(word) or word.lower() in ("da", "das", "de", "do", "dos")


def _around(word: str, text: str) -> str:
    starts = (
        match.start() for match in re.finditer(f"{re.escape(word)}|{re.escape(word.upper())}", text)
    )
    return " | ".join(text[max(start - 50, 0) : start + 50] for start in islice(starts, 50))


def _is_cited_as(given: list[str], family: list[str], text: str) -> bool:
    """As "Family, G. H.", "Family GH", "Family Given," or "Family et al."."""
    surname, first = re.escape(" ".join(family)), re.escape(given[0])
    initials = rf"{re.escape(given[0][0])}(?:[. -]{{0,2}}[A-Z]){{0,{len(given)}}}(?!\w)"
    pattern = rf"(?i:{surname})(?:,? {initials}|,? {first} ?[,.;]| et al)"
    return any(
        not _follows_a_name(text[max(match.start() - 30, 0) : match.start()], given[-1])
        for match in re.finditer(pattern, text)
    )


def _follows_a_name(before: str, word: str) -> bool:
    last = before.split()[-1:]
    cut_short = last and before[-1] == " " and (last[0] == word or is_particle(last[0]))
    return bool(cut_short) or before[-1:].isalpha()
