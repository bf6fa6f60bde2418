"""Figures: a caption, and the drawing that it stands beside."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from codex.article.drawings import figure_region
from codex.article.units import Unit
from codex.document import Figure, Label
from codex.layout.captions import ELSEWHERE, caption_label
from codex.layout.types import Frame, Layout, Line, TextBlock

# What follows a caption: the figure's own address, its source, or a list of its supplements.
APPENDED = re.compile(
    r"(?i:doi: ?|https?://(dx\.)?doi\.org/)\S+$|(Source|Fonte|Fuente): |Full-size .{0,3}DOI"
    r"|The (following|online version) .{0,70}(supplement|source data)"
)
# What says that a caption and its figure, or two parts of one, are on different pages.
CROSS_PAGE = re.compile(
    r"(?i)[(\[]?(?:(?:fig(?:ure|\.)? ?\d+\W{0,3})?cont(?:inued\b|'d|\.)"
    r"(?: (?:on|from) .{0,16}page)?"
    r"|see (?:(?:legend|caption|figure) on )?(?:next|previous) page(?: for \w+)?)\.?[)\]]?[.:]? ?"
)
SHORTEST_UNLABELLED = 40  # characters


def read_figures(units: list[Unit], blocks: list[TextBlock], layout: Layout) -> list[Figure]:
    on_frame: defaultdict[Frame, list[TextBlock]] = defaultdict(list)
    for block in blocks:
        on_frame[block.frame].append(block)
    captions = [unit for unit in units if unit.label is Label.CAPTION]
    figures: list[Figure] = []
    for page, on_page in groupby(captions, attrgetter("page")):
        for label, caption, block in _figure_captions(list(on_page), layout):
            region = figure_region(block, on_frame[block.frame])
            if not region and (not label or ELSEWHERE.search(label)):
                continue
            last = figures[-1] if label and figures and figures[-1].label == label else None
            remark = CROSS_PAGE.match(caption) if last else CROSS_PAGE.fullmatch(caption)
            caption = caption[remark.end() :] if remark else caption
            if last and (remark or last.caption in (None, caption)):
                if caption not in (last.caption or ""):
                    last.caption = f"{last.caption or ''} {caption}".strip()
                continue
            bbox = block.frame.on_page(region or block.box)
            name = f"f{len(figures)}"
            figures.append(
                Figure(id=name, label=label, caption=caption or None, page=page, bbox=bbox)
            )
    return figures


def _figure_captions(
    units: list[Unit], layout: Layout
) -> Iterator[tuple[str | None, str, TextBlock]]:
    """The label, text and first block of each, from the captions of one page."""
    printed = [_own_lines(unit.lines) for unit in units]
    texts = list(map(layout.text, printed))
    labels = [
        caption_label(text) or caption_label(lines[0].text)
        for lines, text in zip(printed, texts, strict=True)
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


def _own_lines(lines: list[Line]) -> list[Line]:
    end = next((i for i, line in enumerate(lines) if i and APPENDED.match(line.text)), len(lines))
    own = [
        line
        for i, line in enumerate(lines[:end])
        if not CROSS_PAGE.fullmatch(line.text) or (i == 0 and caption_label(line.text))
    ]
    return own or lines[:1]
