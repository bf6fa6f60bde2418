"""The rows of text in a range of x, cut into runs that could each be one table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from codex.document import Label
from codex.geometry import Floats
from codex.tables.legends import CONTINUES, CREDIT, opens_note
from codex.tables.projection import valleys
from codex.tables.strips import Strip, label_share

DOUBLE_RULE = 5.5  # points

# In ems.
ROW_GAP = 3.0
RULE_REACH = 2.4  # from a rule to the text that it belongs with
BAND_SLACK = 2.1  # white space around a lone phrase between two rules

TITLE = re.compile(r"(?i:exhibit|box|annex|schedule) [A-Z]?[\d.-]+\b")


class Surroundings(NamedTuple):
    """What is drawn in a range of x. Walls and pictures are rows of x, top and bottom."""

    wide: Floats  # the heights of the rules across it
    walls: Floats
    sides: Floats  # the walls at its left end
    pictures: Floats
    foreign: Floats  # the heights of other tables' rules


def find_runs(strips: list[Strip], around: Surroundings) -> Iterator[list[Strip]]:
    wide, walls, sides = around.wide, around.walls, around.sides
    band = np.searchsorted(wide, [strip.middle for strip in strips]).tolist()
    aside = _interludes(strips, band, wide, walls, sides)
    run: list[Strip] = []
    for position, strip in enumerate(strips):
        barred = strip.barred or band[position] in aside
        if run and (
            barred or _apart(run, strip, wide[band[position - 1] : band[position]], around)
        ):
            yield run
            run = []
        if not barred:
            run.append(strip)
    yield run


def bridged(walls: Floats, top: float, bottom: float) -> bool:
    return len(walls) > 0 and bool(((walls[:, 1] <= top + 1) & (walls[:, 2] >= bottom - 1)).any())


def gutters_of(strips: list[Strip]) -> Floats:
    spans = np.array([span for strip in strips if strip.parted for span in strip.spans])
    return valleys(spans[:, 0], spans[:, 1]) if len(spans) else np.empty(0)


def _interludes(
    strips: list[Strip], band: list[int], wide: Floats, walls: Floats, sides: Floats
) -> set[int]:
    """The bands between rules that hold only a heading or a note between two tables."""
    bands: list[list[Strip]] = [[] for _ in range(len(wide) + 1)]
    for number, strip in zip(band, strips, strict=True):
        bands[number].append(strip)
    aside = set()
    for number, inside in enumerate(bands[1:-1], 1):
        if not inside or any(strip.parted for strip in inside):
            continue
        top, bottom = wide[number - 1], wide[number]
        under_header = len(bands[number - 1]) == 1 and (number == 2 or not bands[number - 2])
        if under_header or bridged(walls, top + 1, bottom - 1):
            continue
        slack = (bottom - top) / inside[0].em - 1.2 * len(inside)
        boxed = bridged(sides, top - 4, top - 1) and bridged(sides, bottom + 1, bottom + 4)
        most = 0.7 if boxed else BAND_SLACK * (2 if all(s.labelled for s in inside) else 1)
        if slack > most or _parts_two_tables(inside, strips):
            aside.add(number)
    return aside


def _parts_two_tables(lone: list[Strip], strips: list[Strip]) -> bool:
    """Whether text is in larger type than the rows around it, or they differ in their columns."""
    rows, y = [strip for strip in strips if strip.parted and not strip.barred], lone[0].middle
    above, below = [s for s in rows if s.middle < y][-2:], [s for s in rows if s.middle > y][:6]
    if len(above) < 2 or len(below) < 2:
        return False
    if lone[0].em > 1.15 * max(above[-1].em, below[0].em):
        return True
    counts = [len(strip.spans) for strip in below]
    return lone[-1].lines[-1].text.endswith(".") and len(above[-1].spans) != max(counts)


def _apart(run: list[Strip], strip: Strip, rules: Floats, around: Surroundings) -> bool:
    last = run[-1]
    em = max(last.em, strip.em)
    gap = strip.top - last.bottom
    if any(last.middle < y < strip.middle for y in around.foreign):
        return True
    if (gap < 1.2 * em and len(rules) < 2) or bridged(around.walls, last.bottom, strip.top):
        return False
    if len(rules) and rules[-1] - rules[0] > max(DOUBLE_RULE, 0.7 * em):
        return not bridged(around.walls, rules[0] + 1, rules[-1] - 1)
    _, top, bottom = around.pictures.T
    # Rows with pictures in them are tall.
    beside = ((top < last.middle) & (bottom > last.middle)) | (
        (top < strip.middle) & (bottom > strip.middle)
    )
    if last.labelled and strip.labelled and beside.any():
        return False
    if len(rules):
        return bool(max(rules[0] - last.bottom, strip.top - rules[-1]) > RULE_REACH * em)
    usual = run[-1].top - run[-2].bottom if len(run) > 1 else 0
    return gap > max(ROW_GAP * em, 1.5 * usual)


def framing(run: list[Strip], stack: Floats, walls: Floats, strips: list[Strip]) -> Floats:
    """The rules of the stack that lie in the run, or next to it with no other text between."""
    if not len(stack):
        return stack
    first, last = strips.index(run[0]), strips.index(run[-1])
    ceiling = strips[first - 1].middle if first else -np.inf
    floor = strips[last + 1].middle if last + 1 < len(strips) else np.inf
    above = stack[(stack > ceiling) & (stack < run[0].middle)][::-1]
    below = stack[(stack < floor) & (stack > run[-1].middle)]
    inner = stack[(stack > run[0].middle) & (stack < run[-1].middle)]
    outer = (
        *_within_reach(above, run[0].top, run[0].em, walls),
        *_within_reach(below, run[-1].bottom, run[-1].em, walls),
    )
    return np.sort([*inner, *outer])


def _within_reach(rules: Floats, edge: float, em: float, walls: Floats) -> Iterator[float]:
    """The nearest rule if it is close to the edge, and each that a wall leads on to."""
    reach = RULE_REACH * em
    for y in rules.tolist():
        if abs(y - edge) > reach and not bridged(walls, min(y, edge), max(y, edge)):
            return
        yield y
        edge, reach = y, 0


def trim(run: list[Strip], rules: Floats, wide: Floats, walls: Floats) -> list[Strip]:
    """The run without the titles, notes and stray lines at its ends."""
    run = _without_credit(run)
    framed = [len(rules) > 1 and rules[0] < strip.middle < rules[-1] for strip in run]
    core = [s for s, inside in zip(run, framed, strict=True) if inside and s.parted]
    gutters = gutters_of(core or run)
    boxed = bool(core) and sum(bridged(walls, s.top, s.bottom) for s in core) > 0.8 * len(core)

    def is_row(position: int) -> bool:
        strip = run[position]
        if _is_note(strip, gutters) and not (framed[position] and strip.parted and position < 2):
            return False
        if framed[position]:
            return strip.parted or (strip.labelled and not TITLE.match(run[0].lines[0].text))
        if boxed and not bridged(walls, strip.top, strip.bottom):
            return False
        return (strip.labelled and (strip.parted or not core)) or _keeps_to(strip, gutters)

    near = _near_frame(run, framed, gutters)
    first = next(filter(is_row, near), None)
    if first is None:
        return []
    last = next(filter(is_row, reversed(near)))
    if not TITLE.match(run[0].lines[0].text):
        while first and _belongs(run[first - 1], run[first], framed[first - 1], gutters, wide):
            first -= 1
    while last + 1 < len(run) and _belongs(
        run[last + 1], run[last], framed[last + 1], gutters, wide
    ):
        last += 1
    return run[first : last + 1]


def _without_credit(run: list[Strip]) -> list[Strip]:
    """A source may be named inside the table's frame, under its last row."""
    for position in range(len(run) - 1, 0, -1):
        if run[position].parted:
            break
        if CREDIT.match(run[position].lines[0].text):
            return run[:position]
    return run


def _near_frame(run: list[Strip], framed: list[bool], gutters: Floats) -> range:
    """The positions up to the first sentence or wide gap outside the rules, on either side."""
    if True not in framed:
        return range(len(run))

    def goes_on(outer: Strip, inner: Strip) -> bool:
        sentence = outer.lines[-1].text.endswith(".") and _crossings(outer, gutters) > 0
        gap = max(outer.top - inner.bottom, inner.top - outer.bottom)
        return gap < RULE_REACH * inner.em and not (sentence and len(outer.spans) < 3)

    first, last = framed.index(True), len(run) - 1 - framed[::-1].index(True)
    while first and goes_on(run[first - 1], run[first]):
        first -= 1
    while last + 1 < len(run) and goes_on(run[last + 1], run[last]):
        last += 1
    return range(first, last + 1)


def _crossings(strip: Strip, gutters: Floats) -> int:
    return sum(start < x < end for start, end in strip.spans for x in gutters.tolist())


def _is_note(strip: Strip, gutters: Floats) -> bool:
    if not strip.parted and (
        label_share(strip.lines, {Label.TABLE_NOTE}) > 0.5 or CONTINUES.match(strip.lines[0].text)
    ):
        return True
    first = min(strip.lines, key=lambda line: line.box.x0)
    marked = opens_note(first) or first.label is Label.TABLE_NOTE
    return marked and _crossings(strip, gutters) > 0 and len(strip.spans) < 3


def _keeps_to(strip: Strip, gutters: Floats) -> bool:
    """Whether a strip that no rules frame keeps to the columns."""
    if all(line.label is Label.FURNITURE for line in strip.lines):
        return False
    columns = set(np.searchsorted(gutters, [sum(span) / 2 for span in strip.spans]).tolist())
    allowed = len(columns) - 2 * (0 in columns) + (len(columns) > 3)
    return len(columns) > 1 and _crossings(strip, gutters) <= allowed


def _belongs(strip: Strip, inner: Strip, framed: bool, gutters: Floats, wide: Floats) -> bool:
    """Whether a lone phrase next to the table's end is a cell, and not a title or a note."""
    if not len(gutters) or _is_note(strip, gutters):
        return False
    upward = strip.top < inner.top
    low, high = sorted((strip.middle, inner.middle))
    ruled_off = bool(((wide > low) & (wide < high)).any())
    indented = strip.spans[0][0] > gutters[0] - 2 * strip.em
    crosses = _crossings(strip, gutters) > 0
    if framed:
        return (
            upward or not ruled_off or not crosses or (indented and len(strip.lines[0].words) < 8)
        )
    if ruled_off or strip.lines[0].label in (Label.FURNITURE, Label.HEADING):
        return False
    close = high - low < 1.5 * strip.em and abs(strip.em - inner.em) < 0.5
    return strip.labelled or (close and (indented if upward else not crosses))
