"""The table of contents: headings clustered by their look and ordered into a tree."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import fmean, mode
from typing import NamedTuple

from codex.article.headings import Heading, Look
from codex.article.roles import BODY_TITLES, role_of
from codex.layout.cues import SECTION_NUMBER, title_key
from codex.pdf.types import Bookmark

DECIMAL = re.compile(r"(?:\d+|[A-Z](?=\.\d))(?:\.\d+)*\.?")
SAME_DEPTH = 0.35
SAME_SIZE = 0.8  # points


class Rank(NamedTuple):
    """What is known of how high a heading stands."""

    look: Look
    level: int | None  # stated for it, or for those that look like it
    depth: float  # estimated for all that look like it


def heading_levels(
    headings: list[Heading], empty: set[Heading], bookmarks: list[Bookmark]
) -> list[int]:
    """Each heading goes under the nearest one before it that outranks it.

    The `empty` ones have no text before the next heading, which must then be their child.
    """
    numbered = _numbered_levels(headings)
    ranks = _ranks(headings, _bookmarked_levels(headings, bookmarks) | numbered)
    stacked = {(ranks[a].look, ranks[b].look) for a, b in pairwise(headings) if a in empty}
    levels = []
    path: list[Rank] = []
    for heading in headings:
        rank = ranks[heading]
        if heading in numbered:
            del path[numbered[heading] - 1 :]
        while path and not _outranks(path[-1], rank, stacked):
            path.pop()
        path.append(rank)
        levels.append(len(path))
    return levels


def _outranks(a: Rank, b: Rank, stacked: set[tuple[Look, Look]]) -> bool:
    if a.level and b.level:
        return a.level < b.level
    if a.look == b.look or b.level == 1:
        return False
    if _plainer(a.look, b.look):
        return a.depth < b.depth - 2 * SAME_DEPTH
    if _plainer(b.look, a.look) or (a.look, b.look) in stacked:
        return a.depth < b.depth + SAME_DEPTH
    return a.depth < b.depth - SAME_DEPTH


def _plainer(look: Look, other: Look) -> bool:
    """Whether it stands out less in some way, and more in none."""
    step = other.size - look.size
    ways = {
        (step > SAME_SIZE) - (step < -SAME_SIZE),
        other.bold - look.bold,
        other.capitals - look.capitals,
        look.italic - other.italic if look.bold and other.bold else 0,
        look.run_in - other.run_in,
    }
    return ways - {0} == {1}


def _ranks(headings: list[Heading], stated: dict[Heading, int]) -> dict[Heading, Rank]:
    uses = Counter(look for heading in headings for look in heading.looks)
    alike: defaultdict[Look, list[Heading]] = defaultdict(list)
    for heading in headings:
        alike[max(heading.looks, key=uses.__getitem__)].append(heading)
    by_prominence = sorted({_prominence(look) for look in alike}, reverse=True)
    ranks: dict[Heading, Rank] = {}
    for look, members in alike.items():
        levels = [stated[heading] for heading in members if heading in stated]
        level = mode(levels) if levels else 1 if _are_main_parts(members) else None
        estimates = [heading.depth for heading in members if heading.depth is not None]
        depth = level or fmean(estimates or [by_prominence.index(_prominence(look)) + 1])
        ranks |= {heading: Rank(look, stated.get(heading, level), depth) for heading in members}
    return ranks


def _are_main_parts(headings: list[Heading]) -> bool:
    """Such as Introduction, Methods and Results, each once; not each experiment's Methods."""
    roles = [role for heading in headings if (role := role_of(heading.title)) in BODY_TITLES]
    return 3 <= len(set(roles)) >= len(roles) - 1 and len(roles) >= 0.4 * len(headings)


def _prominence(look: Look) -> tuple[float, ...]:
    return not look.run_in, round(look.size), look.capitals, look.bold, not look.italic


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
    # Numbers that are few, or start again, count the parts of some section.
    top = [heading for heading, level in levels.items() if level == 1]
    if len(levels) == len(top) and len({numbers[heading] for heading in top}) < 0.8 * len(top):
        return {}
    if top and len(levels) < 0.4 * len(headings) and top[0] not in headings[:2]:
        return {}
    # A numbered item that is run in, among larger numbered headings, is none of them.
    apart = any(not heading.looks[0].run_in for heading in top)
    return {h: n for h, n in levels.items() if not (n == 1 and apart and h.looks[0].run_in)}


def _bookmarked_levels(headings: list[Heading], bookmarks: list[Bookmark]) -> dict[Heading, int]:
    marks = {(title_key(mark.title), mark.page): mark.level for mark in bookmarks}
    levels = {h: marks[key] for h in headings if (key := (title_key(h.title), h.page)) in marks}
    if len(levels) < 0.6 * len(headings) or len(set(levels.values())) < 2:
        return {}
    top = min(levels.values())  # the article's title is often the root
    return {heading: level - top + 1 for heading, level in levels.items()}
