"""A frame seen through a range of x: its rows of text, and where each is parted by gaps."""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from codex.document import Label
from codex.geometry import Box, Boxes, Floats, as_boxes, turn_boxes
from codex.layout.captions import caption_label
from codex.layout.types import Frame, Layout, Line
from codex.pdf.types import SLANTED
from codex.tables.legends import Caption, find_captions
from codex.tables.rulings import Rulings, between, read_rulings

# In ems.
GAP = 0.7  # wider than a space
SENTENCE_GAP = 1.1
SAME_ROW = 0.45
OVERHANG = 1.5
STUB = 3.0
NARROWEST_MEASURE = 11

FULL_LINE = 0.8  # of the measure
SHORTEST_RULE = 25.0  # points
SMALLER = 0.6  # points under the body's size
PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d_A-Z][^\W\d_]+")
TYPED_RULE = re.compile(r"[-_=—─–]{12,}")
LEADER = re.compile(r"(?:[.·] ?){5,}|…{2,}")

NOT_TABULAR = frozenset(
    (Label.EQUATION, Label.REFERENCE, Label.AUTHOR, Label.AFFILIATION, Label.METADATA,
     Label.ABSTRACT, Label.KEYWORDS, Label.TITLE, Label.FURNITURE)
)  # fmt: skip

Span = tuple[float, float]


@dataclass(slots=True, eq=False)
class Strip:
    lines: list[Line]
    spans: list[Span]  # of its phrases, left to right
    top: float
    bottom: float
    em: float
    barred: bool  # it is running text or a caption, or reaches out of the range
    labelled: bool = False  # the line labeller takes most of it for a table's

    @property
    def parted(self) -> bool:
        return len(self.spans) > 1

    @property
    def tabular(self) -> bool:
        return self.parted or self.labelled

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


@dataclass(frozen=True, slots=True, eq=False)
class Scene:
    """What the search for tables needs to know of a frame."""

    frame: Frame
    lines: list[Line]  # top to bottom
    boxes: Boxes
    spans: list[list[Span]]
    running: list[bool]
    captions: list[Caption]
    rulings: Rulings
    turned: list[tuple[Line, Box]]  # the page's lines that run across the frame, and where

    def strips(self, x0: float, x1: float, ruled: bool = False) -> list[Strip]:
        left, _, right, _ = self.boxes.T
        inside = (left < x1 - 1) & (right > x0 + 1)
        captions = {line for caption in self.captions for line in caption.lines}
        strips: list[Strip] = []
        balances: list[int] = []  # letters that are labelled as a table's, less the others
        baseline = -np.inf
        for position in np.flatnonzero(inside).tolist():
            line = self.lines[position]
            em = line.size
            out = line.box.x0 < x0 - OVERHANG * em or line.box.x1 > x1 + OVERHANG * em
            if line.baseline - baseline > SAME_ROW * em:
                baseline = line.baseline
                strips.append(Strip([], [], baseline - 0.7 * em, baseline + 0.15 * em, em, False))
                balances.append(0)
            strip = strips[-1]
            strip.lines.append(line)
            strip.spans += self.spans[position]
            balances[-1] += len(line.text) * (1 if line.label is Label.TABLE else -1)
            # Set well in from the edge of a single column, prose is a cell with a stub before it.
            stubbed = x1 - x0 < 1.6 * line.box.width and line.box.x0 - x0 > STUB * em and ruled
            strip.barred |= out or (self.running[position] and not stubbed) or line in captions
        for strip, balance in zip(strips, balances, strict=True):
            strip.spans.sort()
            strip.labelled = balance > 0
        return strips


def label_share(lines: list[Line], labels: Container[Label]) -> float:
    """The share of the lines' text that has one of the labels."""
    chosen = sum(len(line.text) for line in lines if line.label in labels)
    return chosen / sum(len(line.text) for line in lines)


def may_hold_table(frame: Frame, measure: float) -> bool:
    """A quick test that most pages of prose and references fail."""
    if any(line.label is Label.TABLE for line in frame.lines):
        return True
    short = [
        line.baseline
        for line in frame.lines
        if line.box.width < FULL_LINE * measure and line.label not in NOT_TABULAR
    ]
    side_by_side = (np.diff(np.sort(short)) < 1).sum()
    return bool(side_by_side >= 3 or _has_ruled_rows(frame)) or any(
        (
            line.label is Label.CAPTION
            and (label := caption_label(line.text))
            and label.kind == "table"
        )
        or "....." in line.text
        or ". . . . ." in line.text
        for line in frame.lines
    )


def _has_ruled_rows(frame: Frame) -> bool:
    x0, _, x1, _ = frame.graphics.rules.T
    return bool((x1 - x0 > SHORTEST_RULE).sum() > 2)


def text_measure(layout: Layout) -> float:
    """The width of a column of running text."""
    widths: Counter[int] = Counter()
    for line in layout.lines():
        if len(line.words) > 4 and abs(line.size - layout.body.size) < SMALLER:
            widths[round(line.box.width / 8)] += len(line.words)
    usual = 8 * widths.most_common(1)[0][0] if widths else 0
    return max(usual, NARROWEST_MEASURE * layout.body.size)


def read_scene(frame: Frame, page: list[Frame], body_size: float, measure: float) -> Scene:
    typed = [line for line in frame.lines if TYPED_RULE.fullmatch(line.text)]
    rulings = read_rulings(frame.graphics, as_boxes(line.box for line in typed))
    lines = sorted(
        (line for line in frame.lines if line not in typed), key=lambda line: line.baseline
    )
    boxes = as_boxes(line.box for line in lines)
    spans = _spans(frame, lines, rulings.rules.plumb)
    running = [
        line.box.width > FULL_LINE * measure
        and line.size > body_size - SMALLER
        and line.label not in (Label.TABLE, Label.TABLE_NOTE)
        and reads_as_prose(line)
        for line in lines
    ]
    walled = _walled_in(boxes, rulings.rules.plumb)
    running = [runs and not held for runs, held in zip(running, walled, strict=True)]
    captions = find_captions(frame, rulings.level)
    return Scene(frame, lines, boxes, spans, running, captions, rulings, _turned(frame, page))


def _turned(frame: Frame, page: list[Frame]) -> list[tuple[Line, Box]]:
    """Headers and group names are often set sideways in an upright table."""
    found: list[tuple[Line, Box]] = []
    for other in page:
        if other.turn not in (frame.turn, SLANTED):
            boxes = as_boxes(line.box for line in other.lines)
            boxes = turn_boxes(boxes, frame.turn - other.turn, other.width, other.height)
            found += zip(other.lines, map(Box._make, boxes.tolist()), strict=True)
    return found


def reads_as_prose(line: Line) -> bool:
    return len(PLAIN_WORD.findall(line.text)) >= 0.4 * len(line.words) and not LEADER.search(
        line.text
    )


def _walled_in(boxes: Boxes, plumb: Floats) -> list[bool]:
    """Three plumb rules on a line's level make it a cell, however like prose it reads."""
    middle = (boxes[:, 1:2] + boxes[:, 3:4]) / 2
    level = (plumb[:, 1] < middle) & (middle < plumb[:, 2])
    left, right = (
        level & (plumb[:, 0] < boxes[:, :1] + 2),
        level & (plumb[:, 0] > boxes[:, 2:3] - 2),
    )
    held: list[bool] = (left.any(axis=1) & right.any(axis=1) & (level.sum(axis=1) > 2)).tolist()
    return held


def _spans(frame: Frame, lines: list[Line], plumb: Floats) -> list[list[Span]]:
    box = frame.words.box
    gaps = np.append(box[1:, 0] - box[:-1, 2], 0)
    if len(plumb):
        middle = (box[:-1, 1] + box[:-1, 3]) / 2
        gaps[:-1][between(plumb, box[:-1, 2], box[1:, 0], middle)] = np.inf
    widths: list[float] = gaps.tolist()
    return [
        _line_spans(line, widths[line.words.start : line.words.stop - 1], box) for line in lines
    ]


def _line_spans(line: Line, gaps: list[float], box: Boxes) -> list[Span]:
    x0, _, x1, _ = line.box
    if leader := LEADER.search(line.text) if ".." in line.text or ". ." in line.text else None:
        letter = 0.5 * line.size
        before, after = leader.start() * letter, (len(line.text) - leader.end()) * letter
        spans = (x0, min(x0 + before, x1)), (max(x1 - after, x0), x1)
        return [span for span in spans if span[1] > span[0]] or [(x0, x1)]
    if not gaps or max(gaps) < GAP * line.size:
        return [(x0, x1)]
    # The spaces of a justified line are all stretched alike.
    prose = len(gaps) > 2 and reads_as_prose(line)
    least = max(SENTENCE_GAP * line.size, 1.6 * min(gaps)) if prose else GAP * line.size
    first = line.words.start
    cuts = [first, *(first + i + 1 for i, gap in enumerate(gaps) if gap >= least), line.words.stop]
    return [(float(box[start, 0]), float(box[stop - 1, 2])) for start, stop in pairwise(cuts)]
