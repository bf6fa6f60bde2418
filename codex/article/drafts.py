"""Units into a flat run of headings, each with its paragraphs."""

from dataclasses import dataclass, field
from itertools import accumulate

from codex.article.equations import read_equation
from codex.article.headings import Heading, read_heading, read_run_in, read_statement
from codex.article.roles import role_of
from codex.article.units import PROSE, Unit
from codex.document import Equation, Label, Paragraph, Region, Role
from codex.layout.types import Layout

SMALL_PRINT = frozenset({Label.METADATA, Label.FOOTNOTE})
STATEMENTS = ("acknowledgements", "funding", "conflicts", "contributions", "availability", "ethics")


@dataclass(slots=True, eq=False)
class Draft:
    heading: Heading | None
    paragraphs: list[Paragraph] = field(default_factory=list)
    back_odds: list[float] = field(default_factory=list)  # of the heading and each paragraph

    @property
    def role(self) -> Role | None:
        return role_of(self.heading.title) if self.heading else None


def read_drafts(units: list[Unit], layout: Layout) -> tuple[list[Draft], list[Equation]]:
    """The running text. Paragraphs are numbered in reading order."""
    drafts = [Draft(None)]
    equations: list[Equation] = []
    count = 0
    for unit in units:
        if unit.label is Label.HEADING:
            drafts.append(Draft(read_heading(unit, layout), back_odds=[unit.back_odds]))
        elif unit.label is Label.EQUATION:
            after = f"p{count - 1}" if count else None
            equations.append(read_equation(unit, f"eq{len(equations)}", after))
        elif unit.label in PROSE:
            start = 0
            run_in = read_run_in(unit, layout) if unit.blocks[0].lines[0].run_in else None
            if run_in := run_in or read_statement(unit, layout):
                heading, start = run_in
                drafts.append(Draft(heading))
            drafts[-1].back_odds.append(unit.back_odds)
            if paragraph := _paragraph(unit, layout, f"p{count}", start):
                drafts[-1].paragraphs.append(paragraph)
                count += 1
    return drafts, equations


def read_small_print(units: list[Unit], layout: Layout, count: int) -> list[Draft]:
    """Statements in a side bar or footnote, numbered on from the `count` paragraphs before."""
    drafts: list[Draft] = []
    for unit in units:
        if unit.label in SMALL_PRINT and (found := read_statement(unit, layout)):
            heading, start = found
            paragraph = _paragraph(unit, layout, f"p{count + len(drafts)}", start)
            if paragraph and role_of(heading.title) in STATEMENTS:
                drafts.append(Draft(heading, [paragraph]))
    return drafts


def _paragraph(unit: Unit, layout: Layout, name: str, start: int) -> Paragraph | None:
    """The unit's text from `start` on, with the offset at which each of its blocks begins."""
    texts = [layout.text(block.lines) for block in unit.blocks]
    pieces = [*map(layout.joiner.ending, texts, texts[1:]), texts[-1]]
    whole = "".join(pieces)
    if not (text := whole[start:].lstrip()):
        return None
    start = len(whole) - len(text)
    regions = [
        Region(page=block.frame.page, bbox=block.bbox, start=max(offset - start, 0))
        for block, offset in zip(unit.blocks, accumulate(map(len, pieces), initial=0), strict=False)
    ]
    listed = unit.label is Label.LIST_ITEM
    return Paragraph(id=name, text=text, kind="list_item" if listed else "text", regions=regions)
