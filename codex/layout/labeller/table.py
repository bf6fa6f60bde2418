"""All the lines of a document as columns, which the features are computed from."""

from dataclasses import dataclass

import numpy as np

from codex.geometry import Boxes, Floats, Ints
from codex.layout.clusters import stack_lines, usual_leading
from codex.layout.neighbours import run_lengths, run_starts
from codex.layout.types import Layout, Line


@dataclass(frozen=True, slots=True)
class LineTable:
    lines: list[Line]
    box: Boxes
    baseline: Floats
    size: Floats
    style: Ints
    frame: Ints  # position in Layout.frames
    cluster: Ints  # numbered through the document
    above: Ints  # the nearest line straight above, or the line itself
    below: Ints
    before: Ints  # the last line in the same style, past any float, or the line itself
    after: Ints
    leading: float
    length: Ints  # in characters
    first: Ints  # where each line starts in the two columns below
    codes: Ints  # of all characters
    character_styles: Ints

    def __len__(self) -> int:
        return len(self.lines)


def tabulate(layout: Layout) -> LineTable:
    lines = list(layout.lines())
    stacks = [stack_lines(frame.lines) for frame in layout.frames]
    counts = np.array([len(frame.lines) for frame in layout.frames])
    frame = np.repeat(np.arange(len(counts)), counts)
    offset, own = (counts.cumsum() - counts)[frame], np.arange(len(lines))
    above, below = (
        np.concatenate(side) for side in zip(*((s.above, s.below) for s in stacks), strict=True)
    )
    style, cluster, length = np.array([(x.style, x.cluster, len(x.text)) for x in lines]).T
    clusters = run_starts(offset + cluster)
    text = "".join([line.text for line in lines])
    ranked = np.argsort(style, kind="stable")
    alike = np.diff(style[ranked]) == 0
    before, after = own.copy(), own.copy()
    before[ranked[1:][alike]], after[ranked[:-1][alike]] = ranked[:-1][alike], ranked[1:][alike]
    return LineTable(
        lines=lines,
        box=np.concatenate([stack.box for stack in stacks]),
        baseline=np.concatenate([stack.baseline for stack in stacks]),
        size=np.concatenate([stack.size for stack in stacks]).clip(1),
        style=style,
        frame=frame,
        cluster=np.repeat(np.arange(len(clusters)), run_lengths(clusters, len(lines))),
        above=np.where(above < 0, own, above + offset),
        below=np.where(below < 0, own, below + offset),
        before=before,
        after=after,
        leading=usual_leading(stacks),
        length=length,
        first=length.cumsum() - length,
        codes=np.frombuffer(text.encode("utf-32-le"), "<u4"),
        character_styles=np.concatenate([line.styles for line in lines]),
    )


def previous(count: int) -> Ints:
    """The line before each in reading order; the first stands for its own."""
    return (np.arange(count) - 1).clip(0)


def following(count: int) -> Ints:
    return (np.arange(count) + 1).clip(0, count - 1)
