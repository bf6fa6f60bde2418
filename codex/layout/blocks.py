"""Labelled lines into blocks."""

from codex.geometry import x_overlap
from codex.layout.types import Layout, Line, TextBlock

FARTHEST_LINE = 3.0  # ems


def text_blocks(layout: Layout) -> list[TextBlock]:
    """Every line, in reading order, in blocks of one label that one box can hold."""
    blocks: list[TextBlock] = []
    for frame in layout.frames:
        previous = None
        for line in frame.lines:
            if previous and _goes_on(previous, line):
                blocks[-1].lines.append(line)
            else:
                blocks.append(TextBlock(frame, [line]))
            previous = line
    return blocks


def _goes_on(previous: Line, line: Line) -> bool:
    if line.opens or line.label is not previous.label:
        return False
    drop = (line.baseline - previous.baseline) / line.size
    return abs(drop) < 1 or (0 < drop < FARTHEST_LINE and x_overlap(previous.box, line.box) > -50)
