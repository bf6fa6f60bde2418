"""Headings, paragraphs and equations into sections."""

from dataclasses import dataclass, field
from itertools import accumulate

from codex.article.equations import read_equation
from codex.article.headings import Heading, read_heading, read_run_in
from codex.article.roles import BACK_TITLES, role_of
from codex.article.toc import heading_levels
from codex.article.units import PROSE, Unit
from codex.document import Equation, Label, Paragraph, Region, Section
from codex.layout.types import Layout


@dataclass(slots=True)
class Draft:
    heading: Heading | None
    paragraphs: list[Paragraph] = field(default_factory=list)


def read_sections(units: list[Unit], layout: Layout) -> tuple[list[Section], list[Equation]]:
    drafts = [Draft(None)]
    equations: list[Equation] = []
    count = 0
    for unit in units:
        if unit.label is Label.HEADING:
            drafts.append(Draft(read_heading(unit, layout)))
        elif unit.label is Label.EQUATION:
            after = f"p{count - 1}" if count else None
            equations.append(read_equation(unit, f"eq{len(equations)}", after))
        elif unit.label in PROSE:
            start = 0
            if unit.blocks[0].lines[0].run_in and (run_in := read_run_in(unit, layout)):
                heading, start = run_in
                drafts.append(Draft(heading))
            if paragraph := _paragraph(unit, layout, f"p{count}", start):
                drafts[-1].paragraphs.append(paragraph)
                count += 1
    return _sections(drafts, layout), equations


def _paragraph(unit: Unit, layout: Layout, name: str, start: int) -> Paragraph | None:
    """The unit's text from `start` on, with the offset at which each of its blocks begins."""
    texts = [layout.text(block.lines) for block in unit.blocks]
    pieces = [*map(layout.joiner.ending, texts, texts[1:]), texts[-1]]
    regions = [
        Region(page=block.frame.page, bbox=block.bbox, start=max(offset - start, 0))
        for block, offset in zip(unit.blocks, accumulate(map(len, pieces), initial=0), strict=False)
    ]
    if not (text := "".join(pieces)[start:]):
        return None
    listed = unit.label is Label.LIST_ITEM
    return Paragraph(id=name, text=text, kind="list_item" if listed else "text", regions=regions)


def _sections(drafts: list[Draft], layout: Layout) -> list[Section]:
    headings = [draft.heading for draft in drafts if draft.heading]
    levels = heading_levels(headings, layout.pdf.bookmarks)
    sections = []
    if opening := drafts[0].paragraphs:
        sections.append(Section(title="", page=opening[0].regions[0].page, paragraphs=opening))
    path: list[Section] = []
    for heading, level, draft in zip(headings, levels, drafts[1:], strict=True):
        role = role_of(heading.title)
        del path[level - 1 :]
        parent = path[-1] if path else None
        back = role in BACK_TITLES or heading.first_line.back or (parent and parent.part == "back")
        section = Section(
            title=heading.title,
            level=level,
            part="back" if back else "body",
            role=role if not parent or role in BACK_TITLES else parent.role,
            page=heading.page,
            bbox=heading.bbox,
            paragraphs=draft.paragraphs,
        )
        path.append(section)
        sections.append(section)
    return sections
