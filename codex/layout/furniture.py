"""Running heads, page numbers and stamps, found by how they repeat from page to page."""

import re
from collections import defaultdict

from codex.document import Label
from codex.layout.captions import caption_label
from codex.layout.types import Frame, Line

MARGIN = 0.13  # of the page's height or width
EDGE = 0.18
SAME_PLACE = 3.0  # points
NUMBER = re.compile(r"\d+")


def mark_furniture(frames: list[Frame]) -> None:
    """Label the lines in a margin whose text, numbers aside, recurs at the same height."""
    pages = len({frame.page for frame in frames})
    sightings: defaultdict[tuple[str, int], list[tuple[Frame, Line]]] = defaultdict(list)
    for frame in frames:
        for line in frame.lines:
            in_margin = not MARGIN < line.baseline / frame.height < 1 - MARGIN
            if in_margin and not caption_label(line.text):
                sightings[NUMBER.sub("0", line.text), frame.turn].append((frame, line))
    repeated: set[Line] = set()
    for seen in sightings.values():
        for group in _at_one_height(seen) if len(seen) > 1 else ():
            if _recurs(group, pages):
                repeated.update(line for _, line in group)
    for frame in frames:
        _mark_outermost(frame, repeated)


def near_edge(line: Line, frame: Frame) -> bool:
    """Whether furniture may stand here. Small pages on large sheets have wide margins."""
    down, margin = line.baseline / frame.height, MARGIN * frame.width
    return not EDGE < down < 1 - EDGE or line.box.x1 < margin or line.box.x0 > frame.width - margin


def _at_one_height(seen: list[tuple[Frame, Line]]) -> list[list[tuple[Frame, Line]]]:
    groups: list[list[tuple[Frame, Line]]] = []
    for frame, line in sorted(seen, key=lambda sighting: sighting[1].baseline):
        if not groups or line.baseline - groups[-1][0][1].baseline > SAME_PLACE:
            groups.append([])
        groups[-1].append((frame, line))
    return groups


def _recurs(group: list[tuple[Frame, Line]], pages: int) -> bool:
    """Left and right pages often differ, so a third of the pages is enough."""
    count = len({frame.page for frame, _ in group})
    return count >= 2 and count >= min((pages - 1) / 3, 6)


def _mark_outermost(frame: Frame, repeated: set[Line]) -> None:
    """The repeated header of a long table is no furniture: other text lies outside it."""
    heights = [
        line.baseline
        for line in frame.lines
        if line not in repeated and line.label is not Label.FURNITURE and len(line.text) > 12
    ]
    top, bottom = min(heights, default=frame.height), max(heights, default=0)
    for line in frame.lines:
        if line in repeated and not top + SAME_PLACE < line.baseline < bottom - SAME_PLACE:
            line.label = Label.FURNITURE
