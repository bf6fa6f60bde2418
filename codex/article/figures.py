"""Figures: a caption, and the drawing that it stands beside."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from codex.article.drawings import figure_region
from codex.article.units import Unit
from codex.document import Figure, Label
from codex.layout.captions import caption_label
from codex.layout.types import Frame, Layout, Line, TextBlock

CREDIT = re.compile(r"(?i:doi: ?|https?://(dx\.)?doi\.org/)\S+$|(Source|Fonte|Fuente): ")
SHORTEST_UNLABELLED = 40  # characters


def read_figures(units: list[Unit], blocks: list[TextBlock], layout: Layout) -> list[Figure]:
    on_frame: defaultdict[Frame, list[TextBlock]] = defaultdict(list)
    for block in blocks:
        on_frame[block.frame].append(block)
    captions = [unit for unit in units if unit.label is Label.CAPTION]
    figures: list[Figure] = []
    for _, on_page in groupby(captions, attrgetter("page")):
        for label, caption, block in _figure_captions(list(on_page), layout):
            region = figure_region(block, on_frame[block.frame])
            again = label and figures and figures[-1].label == label
            if (again and "contin" in caption[:30].lower()) or not (label or region):
                continue
            figures.append(
                Figure(
                    id=f"f{len(figures)}",
                    label=label,
                    caption=caption or None,
                    page=block.frame.page,
                    bbox=block.frame.on_page(region or block.box),
                )
            )
    return figures


def _figure_captions(
    units: list[Unit], layout: Layout
) -> Iterator[tuple[str | None, str, TextBlock]]:
    """The label, text and first block of each, from the captions of one page."""
    texts = [_caption(unit.lines, layout) for unit in units]
    labels = [
        caption_label(text) or caption_label(unit.lines[0].text)
        for unit, text in zip(units, texts, strict=True)
    ]
    for number, (unit, text, label) in enumerate(zip(units, texts, labels, strict=True)):
        block = unit.blocks[0]
        if not label:
            pictured = len(block.frame.graphics.images) and len(text) > SHORTEST_UNLABELLED
            if pictured and not any(labels):
                yield None, text, block
        elif label.kind == "figure":
            # A label may stand alone over the figure, with the caption under it.
            if label.end == len(text) and labels[number + 1 : number + 2] == [None]:
                yield label.label, texts[number + 1], units[number + 1].blocks[0]
            else:
                yield label.label, text[label.end :].lstrip(), block


def _caption(lines: list[Line], layout: Layout) -> str:
    """Without the line under it that gives the figure's own address or its source."""
    end = next((i for i, line in enumerate(lines) if i and CREDIT.match(line.text)), len(lines))
    return layout.text(lines[:end])
