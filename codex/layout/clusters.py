"""Clustering lines that are set together, one under another."""

from dataclasses import dataclass

import numpy as np

from codex.geometry import Boxes, Floats, Ints, as_boxes
from codex.layout.neighbours import components, pairs_within
from codex.layout.types import Line

# In ems.
CLOSEST_ROW = 0.6
FARTHEST_ROW = 6.0
USUAL_LEADING = 1.25
LEADING_SLACK = 0.25
SAME_SIZE = 0.08


@dataclass(frozen=True, slots=True)
class Stack:
    """Some lines of a frame as columns, each with its neighbours above and below (-1: none)."""

    box: Boxes
    baseline: Floats
    size: Floats
    above: Ints
    below: Ints
    forked: Ints  # lines with several neighbours side by side below them
    merged: Ints  # ... above them

    @property
    def leading(self) -> Floats:
        """The distance from the line above, in ems; infinite where there is none."""
        distance = (self.baseline - self.baseline[self.above]) / self.size
        return np.where(self.above < 0, np.inf, distance)


def stack_lines(lines: list[Line]) -> Stack:
    box = as_boxes([line.box for line in lines])
    baseline = np.array([line.baseline for line in lines])
    size = np.array([line.size for line in lines])
    upper, lower = pairs_within(
        baseline, baseline + CLOSEST_ROW * size, baseline + FARTHEST_ROW * size
    )
    x0, _, x1, _ = box.T
    shared = (x0[upper] < x1[lower]) & (x0[lower] < x1[upper])
    upper, lower = upper[shared], lower[shared]
    distance = baseline[lower] - baseline[upper]
    below, forked = _nearest(upper, lower, distance, size)
    above, merged = _nearest(lower, upper, distance, size)
    return Stack(box, baseline, size, above, below, forked, merged)


def _nearest(line: Ints, other: Ints, distance: Floats, size: Floats) -> tuple[Ints, Ints]:
    least = np.full(len(size), np.inf)
    np.minimum.at(least, line, distance)
    closest = distance < least[line] + 0.5 * size[line]
    nearest = np.full(len(size), len(size))
    np.minimum.at(nearest, line[closest], other[closest])
    several = np.bincount(line[closest], minlength=len(size)) > 1
    return np.where(nearest < len(size), nearest, -1), np.flatnonzero(several)


def usual_leading(stacks: list[Stack]) -> float:
    """The document's commonest distance between lines, in ems, wide lines counting most."""
    leading = np.concatenate([stack.leading for stack in stacks])
    widths = np.concatenate([stack.box[:, 2] - stack.box[:, 0] for stack in stacks])
    counts, edges = np.histogram(leading.clip(0, 4), np.arange(0.925, 3, 0.05), weights=widths)
    return float(edges[counts.argmax()] + 0.025) if counts.any() else USUAL_LEADING


def cluster_lines(stack: Stack, leading: float) -> Ints:
    """A number for each line, shared by lines that are each other's only neighbour."""
    lines = np.arange(len(stack.size))
    linked = (
        (stack.leading < max(leading, USUAL_LEADING) + LEADING_SLACK)
        & (stack.below[stack.above] == lines)
        & (abs(stack.size[stack.above] / stack.size - 1) < SAME_SIZE)
    )
    linked[stack.merged] = linked[stack.below[stack.forked]] = False
    return components(len(lines), lines[linked], stack.above[linked])
