"""Display equations as a line of text."""

from operator import attrgetter

from codex.article.units import Unit
from codex.document import Equation
from codex.geometry import Box, Boxes, enclose
from codex.layout.cues import EQUATION_NUMBER

Part = tuple[Box, str]

# In ems.
FRACTION_REACH = 1.5
OVERHANG = 0.3
ROW_GAP = 1.05


def read_equation(unit: Unit, name: str, after: str | None) -> Equation:
    frame, lines = unit.blocks[0].frame, unit.lines
    box = enclose(line.box for line in lines)
    parts = [(line.box, line.text) for line in lines]
    number = None
    for line in sorted(lines, key=lambda line: line.box.x1, reverse=True)[:1] + lines[:1]:
        body, _, last = line.text.rpartition(" ")
        if number is None and (match := EQUATION_NUMBER.fullmatch(last)):
            number = match[1]
            parts[lines.index(line)] = line.box, body
    em = max(map(attrgetter("size"), lines))
    for bar in _bars(frame.graphics.rules, box, em):
        parts = _fold_fraction(parts, bar, em)
    text = _linear([part for part in parts if part[1]], em)
    bbox = frame.on_page(box)
    return Equation(id=name, number=number, text=text, page=frame.page, bbox=bbox, after=after)


def _bars(rules: Boxes, area: Box, em: float) -> list[Box]:
    """Level rules inside the equation, shortest first so that inner fractions fold first."""
    x0, top, x1, bottom = rules.T
    inside = (x0 > area.x0 - em) & (x1 < area.x1 + em) & (top > area.top) & (bottom < area.bottom)
    bars = [Box(*rule) for rule in rules[inside & (x1 - x0 > bottom - top)].tolist()]
    return sorted(bars, key=attrgetter("width"))


def _fold_fraction(parts: list[Part], bar: Box, em: float) -> list[Part]:
    over: list[Part] = []
    under: list[Part] = []
    rest = []
    for box, text in parts:
        drop = (box.top + box.bottom) / 2 - bar.top
        within = box.x0 > bar.x0 - OVERHANG * em and box.x1 < bar.x1 + OVERHANG * em
        if within and abs(drop) < FRACTION_REACH * em:
            (under if drop > 0 else over).append((box, text))
        else:
            rest.append((box, text))
    if not over or not under:
        return parts
    sides = (" ".join(text for _, text in sorted(side)) for side in (over, under))
    fraction = "/".join(side if side.isalnum() else f"({side})" for side in sides)
    return [*rest, (Box(bar.x0, bar.top - em / 2, bar.x1, bar.top + em / 2), fraction)]


def _linear(parts: list[Part], em: float) -> str:
    """Row after row, each from left to right; limits and exponents stay with their row."""
    rows: list[list[Part]] = []
    middle = float("-inf")
    for box, text in sorted(parts, key=lambda part: part[0].top + part[0].bottom):
        if (box.top + box.bottom) / 2 - middle > ROW_GAP * em:
            rows.append([])
        rows[-1].append((box, text))
        middle = (box.top + box.bottom) / 2
    return " ".join(text for row in rows for _, text in sorted(row))
