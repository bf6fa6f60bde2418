"""Where the tables of a frame are.

A table is a run of rows that share gutters. Its width comes from a stack of rules that are
equally long, or else from the room that the running text leaves.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from codex.document import Label
from codex.geometry import Box, Floats, enclose, x_overlap, y_overlap
from codex.layout.types import Frame, Line
from codex.tables.legends import NOTE_MARK, NOTE_WORD, Caption
from codex.tables.projection import valleys
from codex.tables.rulings import Rulings, join_collinear
from codex.tables.strips import Scene, Span, Strip

# In points.
SAME_END = 4.0
NARROWEST = 45.0
COLUMN_BREAK = 16.0  # in a rule that is drawn column by column
DOUBLE_RULE = 5.5

# In ems.
ROW_GAP = 3.0
RULE_REACH = 2.4  # from a rule to the text that it belongs with
BAND_SLACK = 2.1  # white space around a lone phrase between two rules
CAPTION_REACH = 5.0

WIDE = 0.85  # of the range, for a rule that runs across the table


@dataclass(slots=True, eq=False)
class Region:
    frame: Frame
    rulings: Rulings
    strips: list[Strip]
    box: Box
    rules: int  # how many of its own stack frame it
    caption: Caption | None = None

    @property
    def lines(self) -> list[Line]:
        return [line for strip in self.strips for line in strip.lines]


def candidate_regions(scene: Scene) -> list[Region]:
    """Regions that may overlap, the likeliest first."""
    level = scene.rulings.level
    found = [region for stack in _stacks(level) for region in _in_range(scene, *stack)]
    found = [region for region in found if region.rules > 1]
    found.sort(key=lambda region: -len(region.lines) * min(region.rules, 3))
    loose = [
        region for span in _free_ranges(scene) for region in _in_range(scene, span, np.empty(0))
    ]
    return found + sorted(loose, key=lambda region: -len(region.lines))


def overlaps(a: Box, b: Box) -> bool:
    return x_overlap(a, b) > 2 and y_overlap(a, b) > 2


def nearest_caption(region: Region, captions: list[Caption]) -> tuple[float, Caption] | None:
    """The distance in ems, and the caption. One above counts as nearer than one below."""
    em, near = region.strips[0].em, []
    for caption in captions:
        across, down = -x_overlap(caption.box, region.box), -y_overlap(caption.box, region.box)
        above = caption.box.top < region.box.top + em
        if down < CAPTION_REACH * em and across < (3 if down < 0 else 0) * em:
            near.append((max(down, across) / em + (0 if above else 2), caption))
        elif above and 0 <= down < 3 * em and across < 0.3 * region.frame.width:
            near.append((CAPTION_REACH + across / em, caption))
    return min(near, key=lambda pair: pair[0], default=None)


def _stacks(level: Floats) -> Iterator[tuple[Span, Floats]]:
    """The range and the heights of each set of rules that start and end together."""
    rules = np.unique(np.vstack([level, join_collinear(level, COLUMN_BREAK)]), axis=0)
    rules = rules[rules[:, 2] - rules[:, 1] > NARROWEST]
    rules = rules[np.argsort(rules[:, 1] - rules[:, 2], kind="stable")]
    while len(rules) > 1:
        alike = (abs(rules[:, 1:] - rules[0, 1:]) < SAME_END).all(axis=1)
        if np.ptp(rules[alike, 0]) > DOUBLE_RULE:
            yield (float(rules[0, 1]), float(rules[0, 2])), np.sort(rules[alike, 0])
        rules = rules[~alike]


def _free_ranges(scene: Scene) -> list[Span]:
    """The whole width, and each side of a gutter that running text or two captions show."""
    width = scene.frame.width
    cuts = {
        b.box.x0 - 2
        for a in scene.captions
        for b in scene.captions
        if a.box.x1 < b.box.x0 and y_overlap(a.box, b.box) > 0
    }
    text = scene.boxes[scene.running]
    left, right = text[text[:, 2] < 0.7 * width, 2], text[text[:, 0] > 0.3 * width, 0]
    if len(right):
        cuts.add(float(right.min()) - 2)
    elif len(left):
        cuts.add(float(left.max()) + 2)
    return [(0, width), *(pairwise([0, *sorted(cuts), width]) if cuts else ())]


def _in_range(scene: Scene, span: Span, stack: Floats) -> Iterator[Region]:
    x0, x1 = span
    strips = scene.strips(x0, x1)
    if sum(strip.parted and not strip.barred for strip in strips) < 2:
        return
    level, plumb = scene.rulings.level, scene.rulings.plumb
    shared = np.minimum(level[:, 2], x1) - np.maximum(level[:, 1], x0)
    wide = np.sort(level[shared > (WIDE * (x1 - x0) if len(stack) else 2 * NARROWEST), 0])
    walls = plumb[(plumb[:, 0] > x0 - SAME_END) & (plumb[:, 0] < x1 + SAME_END)]
    for run in _runs(strips, wide.tolist(), walls):
        if sum(strip.parted for strip in run) < 2:
            continue
        rules = _framing(run, stack, walls, strips)
        if len(stack) and len(rules) < 2:
            continue
        rows = _trim(run, rules, wide, walls)
        if sum(strip.parted for strip in rows) < 2:
            continue
        box = enclose(line.box for strip in rows for line in strip.lines)
        rules = _framing(rows, stack, walls, strips)
        if len(rules):
            box = enclose([box, Box(x0, float(rules[0]), x1, float(rules[-1]))])
        count = int((np.diff(rules, prepend=-np.inf) > DOUBLE_RULE).sum())
        yield Region(scene.frame, scene.rulings, rows, box, count)


def _runs(strips: list[Strip], wide: list[float], walls: Floats) -> Iterator[list[Strip]]:
    """The strips, cut wherever one table cannot go on."""
    band = np.searchsorted(wide, [strip.middle for strip in strips]).tolist()
    aside = _interludes(strips, band, wide, walls)
    run: list[Strip] = []
    for position, strip in enumerate(strips):
        barred = strip.barred or band[position] in aside
        if run and (barred or _apart(run, strip, wide[band[position - 1] : band[position]], walls)):
            yield run
            run = []
        if not barred:
            run.append(strip)
    yield run


def _interludes(strips: list[Strip], band: list[int], wide: list[float], walls: Floats) -> set[int]:
    """The bands between rules that hold only a heading or a note between two tables."""
    parted = {number for number, strip in zip(band, strips, strict=True) if strip.parted}
    aside = set()
    for number in set(band) - parted - {0, len(wide)}:
        top, bottom = wide[number - 1], wide[number]
        inside = [strip for strip, at in zip(strips, band, strict=True) if at == number]
        slack = (bottom - top) / inside[0].em - 1.2 * len(inside)
        if slack > BAND_SLACK and not _bridged(walls, top + 1, bottom - 1):
            aside.add(number)
    return aside


def _apart(run: list[Strip], strip: Strip, rules: list[float], walls: Floats) -> bool:
    last = run[-1]
    em = max(last.em, strip.em)
    gap = strip.top - last.bottom
    if (gap < 1.2 * em and len(rules) < 2) or _bridged(walls, last.bottom, strip.top):
        return False
    if not rules:
        usual = run[-1].top - run[-2].bottom if len(run) > 1 else 0
        return gap > max(ROW_GAP * em, 1.5 * usual)
    if rules[-1] - rules[0] > max(DOUBLE_RULE, 0.7 * em):
        return not _bridged(walls, rules[0] + 1, rules[-1] - 1)
    return max(rules[0] - last.bottom, strip.top - rules[-1]) > RULE_REACH * em


def _bridged(walls: Floats, top: float, bottom: float) -> bool:
    return bool(((walls[:, 1] <= top + 1) & (walls[:, 2] >= bottom - 1)).any())


def _framing(run: list[Strip], stack: Floats, walls: Floats, strips: list[Strip]) -> Floats:
    """The rules of the stack that lie in the run, or next to it with no other text between."""
    first, last = strips.index(run[0]), strips.index(run[-1])
    ceiling = strips[first - 1].middle if first else -np.inf
    floor = strips[last + 1].middle if last + 1 < len(strips) else np.inf
    top, bottom = run[0].top, run[-1].bottom
    above = [y for y in stack[(stack > ceiling) & (stack < run[0].middle)].tolist()[-1:]
             if top - y < RULE_REACH * run[0].em or _bridged(walls, y, top)]  # fmt: skip
    below = [y for y in stack[(stack < floor) & (stack > run[-1].middle)].tolist()[:1]
             if y - bottom < RULE_REACH * run[-1].em or _bridged(walls, bottom, y)]  # fmt: skip
    return np.array([*above, *stack[(stack > run[0].middle) & (stack < run[-1].middle)], *below])


def _trim(run: list[Strip], rules: Floats, wide: Floats, walls: Floats) -> list[Strip]:
    """The run without the titles, notes and stray lines at its ends."""
    framed = [len(rules) > 1 and rules[0] < strip.middle < rules[-1] for strip in run]
    core = [s for s, inside in zip(run, framed, strict=True) if inside and s.parted]
    spans = np.array([span for strip in core or run if strip.parted for span in strip.spans])
    gutters = valleys(spans[:, 0], spans[:, 1])
    if not len(gutters):
        return []
    boxed = bool(core) and sum(_bridged(walls, s.top, s.bottom) for s in core) > 0.8 * len(core)
    rows = [
        position
        for position, strip in enumerate(run)
        if (strip.parted and not _is_note(strip, gutters) if framed[position] else
            _is_row(strip, gutters) and (not boxed or _bridged(walls, strip.top, strip.bottom)))
    ]  # fmt: skip
    if not rows:
        return []
    first, last = rows[0], rows[-1]
    while first and _belongs(run[first - 1], run[first], framed[first - 1], gutters, wide):
        first -= 1
    while last + 1 < len(run) and _belongs(
        run[last + 1], run[last], framed[last + 1], gutters, wide
    ):
        last += 1
    return run[first : last + 1]


def _crossings(strip: Strip, gutters: Floats) -> int:
    return sum(start < x < end for start, end in strip.spans for x in gutters.tolist())


def _is_note(strip: Strip, gutters: Floats) -> bool:
    first = min(strip.lines, key=lambda line: line.box.x0)
    marked = NOTE_MARK.match(first.text) or NOTE_WORD.match(first.text)
    return bool(marked or first.label is Label.TABLE_NOTE) and _crossings(strip, gutters) > 0


def _is_row(strip: Strip, gutters: Floats) -> bool:
    """Whether a strip that no rules frame keeps to the columns."""
    if all(line.label is Label.FURNITURE for line in strip.lines) or _is_note(strip, gutters):
        return False
    columns = set(np.searchsorted(gutters, [sum(span) / 2 for span in strip.spans]).tolist())
    return len(columns) > 1 and _crossings(strip, gutters) <= len(columns) - (0 in columns) * 2 + (
        len(columns) > 3
    )


def _belongs(strip: Strip, inner: Strip, framed: bool, gutters: Floats, wide: Floats) -> bool:
    """Whether a lone phrase next to the table's end is a cell, and not a title or a note."""
    upward = strip.top < inner.top
    low, high = sorted((strip.middle, inner.middle))
    ruled_off = bool(((wide > low) & (wide < high)).any())
    indented = strip.spans[0][0] > gutters[0] - 2 * strip.em
    crosses = _crossings(strip, gutters) > 0
    if _is_note(strip, gutters):
        return False
    if framed:
        return (
            upward or not ruled_off or not crosses or (indented and len(strip.lines[0].words) < 8)
        )
    if ruled_off or strip.lines[0].label in (Label.FURNITURE, Label.HEADING, Label.TABLE_NOTE):
        return False
    close = high - low < 1.5 * strip.em and abs(strip.em - inner.em) < 0.5
    return close and (indented if upward else not crosses)
