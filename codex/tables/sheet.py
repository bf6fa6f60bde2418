"""What a table's region holds, ready to be cut into cells."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from codex.geometry import Box, Boxes, Floats, Ints, Mask, centred_in
from codex.layout.types import Layout
from codex.tables.regions import Region
from codex.tables.rulings import Ruling, between

# In ems.
ASCENT, DESCENT = 0.7, 0.12  # fonts state wild heights, so words get these
SAME_ROW = 0.3
UNDERLINE = 0.35
MARGIN = 1.5
OVERHANG = 0.15  # by which text may pass a separator without spanning it
DOT = 0.27

LEADER = re.compile(r"[.·…]{4,}|…{2,}")
DOTS = frozenset((".", "..", "...", "·", "…"))
SHORTEST_LEADER = 3  # words of dots


@dataclass(frozen=True)
class Sheet:
    """Words as columns, text row after text row and left to right in each."""

    text: list[str]
    box: Boxes
    row: Ints
    style: Ints
    bold: Mask
    drawn: Ints  # the rank of each word's line in the order of drawing
    turned: Mask  # it runs up or down the table
    em: float
    rules: Ruling
    shading: Ruling
    joints: Floats  # x of the ends of level rules as drawn: many programs draw them cell by cell

    def parted_by(self, plumb: Floats) -> Mask:
        """For each word but the last, whether one of the segments stands before the next word."""
        left, right, slack = self.box[:-1], self.box[1:], OVERHANG * self.em
        return between(
            plumb, left[:, 2] - slack, right[:, 0] + slack, (left[:, 1] + left[:, 3]) / 2
        )

    @cached_property
    def walled(self) -> Mask:
        return self.parted_by(self.rules.plumb)

    @cached_property
    def extent(self) -> Box:
        return Box(*self.box[:, :2].min(axis=0).tolist(), *self.box[:, 2:].max(axis=0).tolist())


def read_sheet(region: Region, layout: Layout) -> Sheet:
    frame, lines = region.frame, sorted(region.lines, key=lambda line: line.drawn)
    words = np.array([word for line in lines for word in line.words])
    drawn = np.repeat(np.arange(len(lines)), [len(line.words) for line in lines])
    baseline, size = np.array([(line.baseline, line.size) for line in lines])[drawn].T
    em = float(np.median(size))
    box = frame.words.box[words].astype(float)
    box[:, 1], box[:, 3] = baseline - ASCENT * size, baseline + DESCENT * size
    text, box, kept = _without_leaders([frame.words.text[word] for word in words], box, em)
    style, drawn, baseline = frame.words.style[words[kept]], drawn[kept], baseline[kept]
    if turned := region.turned:  # each such line counts as one word
        names, boxes = [line.text for line, _ in turned], np.array([box for _, box in turned])
        text, box = text + names, np.vstack([box, boxes])
        style = np.append(style, [line.style for line, _ in turned])
        drawn = np.append(drawn, len(lines) + np.arange(len(names)))
        baseline = np.append(baseline, (boxes[:, 1] + boxes[:, 3]) / 2 + DESCENT * em)
    row = text_rows(baseline, em)
    order = np.lexsort((box[:, 0], row))
    x0, top, x1, bottom = region.box
    area = Box(x0 - MARGIN * em, top - MARGIN * em, x1 + MARGIN * em, bottom + MARGIN * em)
    rules = region.scene.rulings.rules.within(area)
    strokes = frame.graphics.rules[centred_in(frame.graphics.rules, area)]
    return Sheet(
        text=[text[word] for word in order],
        box=box[order],
        row=row[order],
        style=style[order],
        bold=np.array([layout.styles[number].bold for number in style[order].tolist()]),
        drawn=drawn[order],
        turned=order >= len(kept),
        em=em,
        rules=Ruling(_without_underlines(rules.level, box, em), rules.plumb),
        shading=region.scene.rulings.shading.within(area),
        joints=np.sort(strokes[strokes[:, 2] - strokes[:, 0] > em][:, [0, 2]].ravel()),
    )


def text_rows(baseline: Floats, em: float) -> Ints:
    levels, level_of = np.unique(baseline, return_inverse=True)
    rows, row, first = [], -1, -np.inf
    for level in levels.tolist():
        if level - first > SAME_ROW * em:
            row, first = row + 1, level
        rows.append(row)
    return np.array(rows)[level_of]


def _without_leaders(text: list[str], box: Boxes, em: float) -> tuple[list[str], Boxes, Ints]:
    """The words less their dot leaders, and which of the given words each comes from."""
    dots = np.array([word in DOTS for word in text])
    if dots.sum() < SHORTEST_LEADER and not LEADER.search(" ".join(text)):
        return text, box, np.arange(len(text))
    close = np.append(False, abs(box[1:, 0] - box[:-1, 2]) < 0.8 * em)
    run = np.cumsum(~(dots & np.roll(dots, 1) & close))
    leads = np.bincount(run)[run] >= SHORTEST_LEADER
    pieces = [
        (piece, [x0, box[word, 1], x1, box[word, 3]], word)
        for word in np.flatnonzero(~leads).tolist()
        for piece, x0, x1 in _around_leader(text[word], box[word, 0], box[word, 2], em)
    ]
    if not pieces:
        return text, box, np.arange(len(text))
    names, boxes, words = zip(*pieces, strict=True)
    return list(names), np.array(boxes), np.array(words)


def _around_leader(word: str, x0: float, x1: float, em: float) -> list[tuple[str, float, float]]:
    if not (leader := LEADER.search(word)):
        return [(word, x0, x1)]
    before, after = word[: leader.start()], word[leader.end() :]
    letter = min((x1 - x0) / (len(before) + len(after) + DOT * 2 * len(leader[0])), 0.6 * em)
    pieces = (before, x0, x0 + letter * len(before)), (after, x1 - letter * len(after), x1)
    return [piece for piece in pieces if piece[0]]


def _without_underlines(level: Floats, box: Boxes, em: float) -> Floats:
    """An underline starts and ends with the words just above it."""
    y, start, end = level.T[:, :, None]
    under = abs(y - box[:, 3]) < UNDERLINE * em
    opens = (under & (abs(start - box[:, 0]) < 0.1 * em)).any(axis=1)
    closes = (under & (abs(end - box[:, 2]) < 0.1 * em)).any(axis=1)
    inked = (under * (np.minimum(end, box[:, 2]) - np.maximum(start, box[:, 0])).clip(0)).sum(1)
    return np.asarray(level[~(opens & closes & (inked > 0.75 * (level[:, 2] - level[:, 1])))])
