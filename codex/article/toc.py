"""The table of contents: headings clustered by their look and ordered into a tree."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import fmean, mode

from codex.article.headings import Heading, Look
from codex.article.roles import unnumbered
from codex.layout.cues import SECTION_NUMBER
from codex.pdf.types import Bookmark

DECIMAL = re.compile(r"(?:\d+|[A-Z](?=\.\d))(?:\.\d+)*\.?")
SAME_DEPTH = 0.35


def heading_levels(
    headings: list[Heading], empty: set[Heading], bookmarks: list[Bookmark]
) -> list[int]:
    """Numbers and bookmarks state a level. Other headings go by those that look like them.

    The `empty` ones have no text before the next heading, which must then be their child.
    """
    stated = _bookmarked_levels(headings, bookmarks) | _numbered_levels(headings)
    looks = _usual_looks(headings)
    depths = _depths_of_looks(looks, stated)
    for parent, child in pairwise(headings):
        if parent in empty and looks[child] != looks[parent] and child not in stated:
            above = stated.get(parent, depths[looks[parent]])
            if above - SAME_DEPTH < depths[looks[child]] < above + 2 * SAME_DEPTH:
                depths[looks[child]] = above + 2 * SAME_DEPTH
    levels = []
    path: list[float] = []
    for heading in headings:
        depth = stated.get(heading, depths[looks[heading]])
        while path and path[-1] > depth - SAME_DEPTH:
            path.pop()
        path.append(depth)
        levels.append(len(path))
    return levels


def _usual_looks(headings: list[Heading]) -> dict[Heading, Look]:
    """Of each heading's looks, the one that most headings have."""
    uses = Counter(look for heading in headings for look in heading.looks)
    return {heading: max(heading.looks, key=uses.__getitem__) for heading in headings}


def _numbered_levels(headings: list[Heading]) -> dict[Heading, int]:
    numbers = {h: match["number"] for h in headings if (match := SECTION_NUMBER.match(h.title))}
    roman = {"I.", "II."} <= set(numbers.values()) or {"II.", "III."} <= set(numbers.values())
    levels = {}
    for heading, number in numbers.items():
        if roman and re.fullmatch(r"[IVX]+\.", number):
            levels[heading] = 1
        elif roman and re.fullmatch(r"[A-H]\.", number):
            levels[heading] = 2
        elif not roman and DECIMAL.fullmatch(number):
            levels[heading] = number.rstrip(".").count(".") + 1
    # Where the top level has no numbers, "1." and "2." count the parts of some section.
    return levels if len(levels) >= 0.4 * len(headings) else {}


def _bookmarked_levels(headings: list[Heading], bookmarks: list[Bookmark]) -> dict[Heading, int]:
    marks = {(_key(mark.title), mark.page): mark.level for mark in bookmarks}
    levels = {h: marks[key] for h in headings if (key := (_key(h.title), h.page)) in marks}
    if len(levels) < 0.6 * len(headings) or len(set(levels.values())) < 2:
        return {}
    top = min(levels.values())  # the article's title is often the root
    return {heading: level - top + 1 for heading, level in levels.items()}


def _key(title: str) -> str:
    return "".join(filter(str.isalpha, unnumbered(title).lower()))


def _depths_of_looks(looks: dict[Heading, Look], stated: dict[Heading, int]) -> dict[Look, float]:
    alike: defaultdict[Look, list[Heading]] = defaultdict(list)
    for heading, look in looks.items():
        alike[look].append(heading)
    ranked = sorted({_prominence(look) for look in alike}, reverse=True)
    depths: dict[Look, float] = {}
    for look, members in alike.items():
        estimates = [h.depth for h in members if h.depth is not None]
        if levels := [stated[heading] for heading in members if heading in stated]:
            depths[look] = mode(levels)
        else:
            depths[look] = fmean(estimates) if estimates else ranked.index(_prominence(look)) + 1
    return depths


def _prominence(look: Look) -> tuple[float, ...]:
    return not look.run_in, round(look.size), look.capitals, look.bold, not look.italic
