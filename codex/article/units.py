"""Blocks into whole paragraphs, headings and captions, across columns, pages and floats."""

from dataclasses import dataclass
from statistics import fmean

from codex.document import Label
from codex.layout.captions import caption_label
from codex.layout.types import Line, TextBlock

PROSE = frozenset({Label.PARAGRAPH, Label.LIST_ITEM})
FLOW = PROSE | {Label.HEADING, Label.EQUATION}
CAPTION_GAP = 2.5  # ems


@dataclass(slots=True, eq=False)
class Unit:
    blocks: list[TextBlock]

    @property
    def label(self) -> Label:
        return self.blocks[0].label

    @property
    def page(self) -> int:
        return self.blocks[0].frame.page

    @property
    def lines(self) -> list[Line]:
        return [line for block in self.blocks for line in block.lines]

    @property
    def back_odds(self) -> float:
        return fmean([line.back for line in self.lines])


def gather_units(blocks: list[TextBlock]) -> list[Unit]:
    """Each unit stands where its first block does."""
    units: list[Unit] = []
    last: dict[Label, Unit] = {}
    for block in blocks:
        # Prose goes on past floats and furniture, but not past a heading or an equation.
        stream = Label.PARAGRAPH if block.label in FLOW else block.label
        unit = last.get(stream)
        if unit and (_goes_on(unit, block) or _adds_to_caption(unit, block)):
            unit.blocks.append(block)
        else:
            last[stream] = Unit([block])
            units.append(last[stream])
    return units


def _goes_on(unit: Unit, block: TextBlock) -> bool:
    if block.opens:
        return False
    if unit.label in PROSE:
        return block.label in PROSE
    pages_on = block.frame.page - unit.blocks[-1].frame.page
    return unit.label is block.label and pages_on <= (block.label is Label.FOOTNOTE)


def _adds_to_caption(unit: Unit, block: TextBlock) -> bool:
    """A caption's second paragraph stands right under its first, and has no label."""
    above, line = unit.blocks[-1], block.lines[0]
    return (
        block.label is Label.CAPTION
        and above.frame is block.frame
        and 0 < line.baseline - above.lines[-1].baseline < CAPTION_GAP * line.size
        and not caption_label(line.text)
    )
