"""Where the tables of a frame are.

A table is a run of rows that share gutters. Its width comes from a stack of rules that are
equally long, or else from the room that the running text leaves.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np

from codex.document import Label
from codex.geometry import Box, Floats, centred_in, enclose, x_overlap, y_overlap
from codex.layout.types import Frame, Line
from codex.tables.legends import Caption
from codex.tables.rulings import join_collinear
from codex.tables.runs import DOUBLE_RULE, Surroundings, find_runs, framing, trim
from codex.tables.strips import Scene, Span, Strip, label_share

# In points.
SAME_END = 4.0
NARROWEST = 45.0
COLUMN_BREAK = 9.0  # in a rule that is drawn column by column

# In ems.
REACH_OUT = 12.0
CAPTION_REACH = 5.0
BESIDE = 8.0  # added to the distance of a caption in the margin

SETTLED = frozenset((Label.FURNITURE, Label.CAPTION, Label.TABLE_NOTE, Label.REFERENCE))
FOREIGN = 0.6  # of the range, for a rule that is another table's
WIDE = 0.85  # of the range, for a rule that runs across the table


@dataclass(slots=True, eq=False)
class Region:
    scene: Scene
    strips: list[Strip]
    box: Box
    rules: int  # how many of its own stack frame it
    caption: Caption | None = None

    @property
    def frame(self) -> Frame:
        return self.scene.frame

    @property
    def turned(self) -> list[tuple[Line, Box]]:
        x0, top, x1, bottom = self.box
        boxes = np.array([box for _, box in self.scene.turned]).reshape(-1, 4)
        inside = centred_in(boxes, Box(x0 - 1, top - 1, x1 + 1, bottom + 1))
        return list(compress(self.scene.turned, inside))

    @property
    def em(self) -> float:
        return self.strips[0].em

    @property
    def lines(self) -> list[Line]:
        return [line for strip in self.strips for line in strip.lines]


def ruled_regions(scene: Scene) -> list[Region]:
    """Those that a stack of rules frames. They may overlap; the likeliest come first."""
    found = [
        region
        for stack in _stacks(scene.rulings.level)
        for region in _in_range(scene, *stack, taken=set())
        if region.rules > 1 and not _under_two_captions(region, scene.captions)
    ]
    held = {line for region in found for line in region.lines}
    if strays := [line for line in scene.lines if line.label is Label.TABLE and line not in held]:
        for region in found:
            _widen(region, strays)
    return sorted(found, key=lambda region: -len(region.lines) * _trust(region, scene))


def loose_regions(scene: Scene, taken: set[Line]) -> list[Region]:
    """Those that only their text shows, the largest first."""
    free = [
        (line, spans)
        for line, spans, running in zip(scene.lines, scene.spans, scene.running, strict=True)
        if not running and line not in taken and line.label not in SETTLED
    ]
    labelled = [line.box for line, _ in free if line.label is Label.TABLE]
    baselines = [line.baseline for line, spans in free for _ in spans]
    if len(labelled) < 2 and (np.diff(baselines) < 1).sum() < 2:
        return []
    ranges = _free_ranges(scene)
    if labelled:
        x0, _, x1, _ = enclose(labelled)
        ranges.append((x0, x1))
    found = [
        region
        for span in ranges
        if sum(span[0] - 1 < line.box.x0 < span[1] for line, _ in free) > 1
        for region in _in_range(scene, span, np.empty(0), taken)
        if not _under_two_captions(region, scene.captions)
    ]
    return sorted(found, key=lambda region: -len(region.lines))


def overlaps(a: Box, b: Box) -> bool:
    return x_overlap(a, b) > 2 and y_overlap(a, b) > 2


def captions_near(box: Box, em: float, scene: Scene) -> list[tuple[float, Caption]]:
    """Each with its distance in ems, the nearest first. Above counts as nearer than below."""
    near = []
    for caption in scene.captions:
        across, down = -x_overlap(caption.box, box) / em, -y_overlap(caption.box, box) / em
        above = caption.box.top < box.top + em
        if across < 0 and down < CAPTION_REACH:
            near.append((max(down, 0) + (0 if above else 2), caption))
        elif across >= 0 and down < 3 and across * em < 0.3 * scene.frame.width:
            edges = abs(caption.box.top - box.top), abs(caption.box.bottom - box.bottom)
            if min(edges) < 4 * em:
                near.append((BESIDE + across, caption))
    return sorted(near, key=lambda pair: pair[0])


def _stacks(level: Floats) -> Iterator[tuple[Span, Floats]]:
    """The range and the heights of each set of rules that start and end together."""
    joined = join_collinear(level, COLUMN_BREAK)
    rules = level if len(joined) == len(level) else np.vstack([level, joined])
    rules = rules[rules[:, 2] - rules[:, 1] > NARROWEST]
    rules = rules[np.argsort(rules[:, 1] - rules[:, 2], kind="stable")]
    while len(rules) > 1:
        alike = (abs(rules[:, 1:] - rules[0, 1:]) < SAME_END).all(axis=1)
        if np.ptp(rules[alike, 0]) > DOUBLE_RULE:
            yield (float(rules[0, 1]), float(rules[0, 2])), np.unique(rules[alike, 0])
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


def _surroundings(scene: Scene, span: Span, stack: Floats) -> Surroundings:
    x0, x1 = span
    y, start, end = scene.rulings.level.T
    shared = np.minimum(end, x1) - np.maximum(start, x0)
    wide = np.sort(y[shared > (WIDE * (x1 - x0) if len(stack) else 2 * NARROWEST)])
    foreign, plumb = y[:0], scene.rulings.plumb
    if len(stack):
        unaligned = (abs(start - x0) > SAME_END) & (abs(end - x1) > SAME_END)
        outside = (y < stack[0] - 1) | (y > stack[-1] + 1)
        foreign = y[unaligned & outside & (shared > FOREIGN * (x1 - x0))]
        # A line set sideways holds the rows and rules at its ends together, as a wall does.
        upended = [
            (box.x0, box.top - 2 * line.size, box.bottom + 2 * line.size)
            for line, box in scene.turned
            if len(line.words) < 6 and line.label is not Label.FURNITURE
        ]
        plumb = np.vstack([plumb, np.reshape(upended, (-1, 3))])
    drawn, graphics = scene.rulings.rules.plumb, scene.frame.graphics
    pictures = np.vstack([graphics.images, graphics.curves])
    pictures = pictures[(pictures[:, 0] > x0 - SAME_END) & (pictures[:, 2] < x1 + SAME_END)]
    return Surroundings(
        wide,
        walls=plumb[(plumb[:, 0] > x0 - SAME_END) & (plumb[:, 0] < x1 + SAME_END)],
        sides=drawn[abs(drawn[:, 0] - x0) < SAME_END],
        pictures=pictures[:, [0, 1, 3]],
        foreign=foreign,
    )


def _in_range(scene: Scene, span: Span, stack: Floats, taken: set[Line]) -> Iterator[Region]:
    x0, x1 = span
    strips = scene.strips(x0, x1, ruled=len(stack) > 2)
    for strip in strips if taken else ():
        strip.barred |= not taken.isdisjoint(strip.lines)
    if sum(strip.tabular and not strip.barred for strip in strips) < 2:
        return
    around = _surroundings(scene, span, stack)
    wide, walls = around.wide, around.walls
    for run in find_runs(strips, around):
        if sum(strip.tabular for strip in run) < 2:
            continue
        rules = framing(run, stack, walls, strips)
        if len(stack) and len(rules) < 2:
            continue
        rows = trim(run, rules, wide, walls)
        if sum(strip.tabular for strip in rows) < 2:
            continue
        box = enclose(line.box for strip in rows for line in strip.lines)
        rules = framing(rows, stack, walls, strips)
        if len(rules):
            box = enclose([box, Box(x0, float(rules[0]), x1, float(rules[-1]))])
        count = int((np.diff(rules, prepend=-np.inf) > DOUBLE_RULE).sum())
        yield Region(scene, rows, box, count)


def _trust(region: Region, scene: Scene) -> int:
    """Two rules alone may be those of the page's head and foot."""
    vouched = label_share(region.lines, {Label.TABLE}) > 0.9
    return 3 if region.rules > 2 or vouched or captions_near(region.box, region.em, scene) else 2


def _under_two_captions(region: Region, captions: list[Caption]) -> bool:
    reach = CAPTION_REACH * region.em
    heads = [
        caption.box
        for caption in captions
        if caption.label.kind == "table"
        and x_overlap(caption.box, region.box) > caption.box.width / 2
        and y_overlap(caption.box, region.box) > -reach
    ]
    return any(a.x1 < b.x0 for a in heads for b in heads)


def _widen(region: Region, strays: list[Line]) -> None:
    """Take in a first or last column that the rules leave out."""
    beside = {
        line: strip
        for line in strays
        if -REACH_OUT * line.size < x_overlap(line.box, region.box) < line.box.width / 2
        for strip in region.strips
        if abs(line.baseline - strip.bottom) < 0.5 * strip.em
    }
    rows = Counter(beside.values())
    if len(rows) > 0.6 * len(region.strips) and len(beside) < 1.3 * len(rows):
        for line, strip in beside.items():
            strip.lines.append(line)
        region.box = enclose([region.box, *(line.box for line in beside)])
