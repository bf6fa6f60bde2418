"""Pages into frames of clustered lines in reading order."""

from collections import defaultdict
from operator import attrgetter

import numpy as np

from codex.document import Label
from codex.layout.clusters import Stack, cluster_lines, stack_lines, usual_leading
from codex.layout.furniture import mark_furniture
from codex.layout.order import reading_order
from codex.layout.styles import StyleBook
from codex.layout.types import Frame, Line
from codex.layout.upright import upright
from codex.layout.words import read_lines, word_gap
from codex.pdf.types import Page


def read_frames(pages: list[Page], book: StyleBook) -> list[Frame]:
    space = word_gap(pages)
    frames = [frame for page in pages for frame in _page_frames(page, book, space)]
    mark_furniture(frames)
    texts = [[line for line in f.lines if line.label is not Label.FURNITURE] for f in frames]
    stacks = [stack_lines(lines) for lines in texts]
    leading = usual_leading(stacks) if stacks else 0
    for frame, lines, stack in zip(frames, texts, stacks, strict=True):
        _put_in_order(frame, _clusters(lines, stack, leading))
    return frames


def _page_frames(page: Page, book: StyleBook, space: float) -> list[Frame]:
    """A frame for each direction of writing, the fullest first."""
    counts = np.bincount(page.glyphs.turn)
    frames = []
    for turn in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
        turned = upright(page, turn)
        words, lines = read_lines(turned.glyphs, book.number(turned.glyphs), space)
        size = turned.width, turned.height
        frames.append(Frame(page.number, turn, *size, words, lines, turned.graphics))
    return frames


def _clusters(lines: list[Line], stack: Stack, leading: float) -> list[list[Line]]:
    clusters: defaultdict[int, list[Line]] = defaultdict(list)
    for line, number in zip(lines, cluster_lines(stack, leading).tolist(), strict=True):
        clusters[number].append(line)
    return [sorted(cluster, key=attrgetter("baseline")) for cluster in clusters.values()]


def _put_in_order(frame: Frame, clusters: list[list[Line]]) -> None:
    """Running heads come first and other furniture last, so that neither splits the text."""
    furniture = [[line] for line in frame.lines if line.label is Label.FURNITURE]
    furniture.sort(key=lambda lines: (round(lines[0].baseline), lines[0].box.x0))
    top = min((cluster[0].box.top for cluster in clusters), default=frame.height)
    heads = sum(lines[0].baseline < top for lines in furniture)
    frame.lines.clear()
    for number, lines in enumerate(furniture[:heads] + reading_order(clusters) + furniture[heads:]):
        for line in lines:
            line.cluster = number
        frame.lines.extend(lines)
