"""Known cells set as a table in a random house style, straight into words and rules.

No PDF is made: only where the words fall matters, and thousands of tables take seconds.
"""

from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np

from codex.geometry import Floats
from codex.tables.rulings import Ruling, join_collinear
from codex.tables.sheet import ASCENT, DESCENT, Sheet, text_rows
from codex.training.tables.answers import Example
from codex.training.tables.inventing import BULLETS, Content, Entry

EM = 10.0  # points; every other length here is in ems
LEFT, CENTRE, RIGHT = TOP, MIDDLE, BOTTOM = 0.0, 0.5, 1.0
NARROW, WIDE = frozenset("iljtfr.,:;()[]/-'!I*"), frozenset("mwMW%—±")


@dataclass(frozen=True)
class House:
    """A style of table."""

    letter: float
    space: float
    leading: float
    row_gap: float
    padding: float
    measure: float  # the widest that a column grows
    fitted: bool  # a heading wraps to its column's figures
    even: bool  # columns of values are equally wide
    values: float  # alignment
    headings: float
    upright: float  # where a short cell sits in a tall row
    heading_upright: float
    span_upright: float
    hanging: float
    tab: float  # after a bullet
    justified: bool
    level: str  # which level rules are drawn
    plumb: str
    shading: str
    bold: bool
    order: str  # of drawing


def random_house(random: Random, content: Content) -> House:
    pick, tex = random.choice, content.invented and random.random() < 0.55
    level = pick(
        ("all",) * (1 if tex else 3) + ("head", "head", "head", "groups", "groups", "none")
    )
    values = pick((LEFT, CENTRE, CENTRE, CENTRE, RIGHT))
    upright = pick((TOP, TOP, TOP, MIDDLE) if tex else (TOP, TOP, TOP, MIDDLE, MIDDLE, BOTTOM))
    return House(
        letter=random.uniform(0.88, 1.15),
        space=pick((0.22, 0.25, 0.25, 0.28, 0.33, 0.33, 0.33 if tex else 0.6)),
        leading=random.uniform(1.1, 1.35) if tex or random.random() < 0.9 else 1.7,
        row_gap=pick((0, 0, 0, 0.15, 0.3)) if tex else pick((0, 0.1, 0.2, 0.3, 0.45, 0.7, 1.2)),
        padding=pick((0.2, 0.35, 0.6, 0.6, 0.6, 0.7, 1, 2)),
        measure=pick((20, 30, 30)) if tex else random.uniform(7, 24),
        fitted=random.random() < (0.15 if tex else 0.7),
        even=random.random() < (0.05 if tex else 0.4),
        values=values,
        headings=values if tex else pick((values, values, values, CENTRE, CENTRE, LEFT)),
        upright=upright,
        heading_upright=MIDDLE if tex else pick((upright, BOTTOM, MIDDLE, TOP)),
        span_upright=MIDDLE if tex else pick((upright, MIDDLE, TOP)),
        hanging=0 if tex else pick((0, 0, 0, 0.6, 1)),
        tab=pick((0.3, 0.5, 0.8, 1.3)),
        justified=random.random() < (0.6 if tex else 0.3 if level == "all" else 0.07),
        level=level,
        plumb=pick(("all", "all", "none") if level == "all" else ("none",) * 4 + ("groups", "all")),
        shading=pick(("none",) * 7 + ("head", "stripes", "cells")),
        bold=random.random() < 0.5,
        order="cells" if tex else pick(("cells",) * 5 + ("lines", "lines", "columns")),
    )


def typeset(content: Content, house: House, random: Random) -> Example:
    entries = sorted(content.entries, key=lambda entry: (entry.row, entry.col))
    slots = np.array([(e.col, e.row, e.col + e.across, e.row + e.down) for e in entries])
    xs = _column_edges(entries, content.header, house, random)
    rooms = xs[slots[:, 2]] - xs[slots[:, 0]] - 2 * house.padding
    lines = [_wrap(e.text, room - e.indent, house) for e, room in zip(entries, rooms, strict=True)]
    groups = _group_rows(entries, content.header, random)
    ys = _row_edges(entries, lines, groups, house)
    aligns = _alignments(entries, content.header, house, random)
    words = []
    for cell, (entry, text) in enumerate(zip(entries, lines, strict=True)):
        upright = house.span_upright if entry.down > 1 else house.upright
        if entry.row < content.header and (entry.down == 1 or house.span_upright != MIDDLE):
            upright = house.heading_upright
        slack = ys[entry.row + entry.down, 0] - ys[entry.row, 1] - len(text) * house.leading
        top = ys[entry.row, 1] + upright * slack + (entry.down > 1) * random.gauss(0, 0.08)
        for number, line in enumerate(text):
            hangs = number > 0 and aligns[cell] == LEFT and not BULLETS.intersection(line[:1])
            inset = entry.indent + hangs * _hanging(entry.text, house)
            spare = rooms[cell] - inset - _width(line, house)
            spread = house.justified and aligns[cell] == LEFT and number < len(text) - 1
            space = house.space + spread * min(max(spare, 0) / max(len(line) - 1, 1), 7)
            x = xs[entry.col] + house.padding + inset + aligns[cell] * spare
            for word in line:
                end = x + _width([word], house)
                words.append((word, x, end, top + (number + 0.75) * house.leading, cell, number))
                x = end + (house.tab if word in BULLETS else space)
    rules, shading = _rulings(entries, content.header, xs, ys.mean(axis=1), groups, house, random)
    texts, *columns = zip(*words, strict=True)
    x0, x1, baseline, owner, line_number = map(np.array, columns)
    row = text_rows(baseline, 1.0)
    keys = {"cells": (line_number, owner), "lines": (owner, row)}.get(
        house.order, (line_number, owner, slots[owner, 0])
    )
    rank = np.lexsort(keys)
    drawn = np.empty(len(rank), int)
    drawn[rank] = np.cumsum(np.diff((owner * 1000 + line_number)[rank], prepend=-1) != 0)
    order = np.lexsort((x0, row))
    strong = np.array([random.random() < 0.06 * content.invented for _ in entries])
    bold = (house.bold & (strong | (slots[:, 1] < content.header)))[owner[order]]
    sheet = Sheet(
        text=[texts[word] for word in order],
        box=EM * np.column_stack([x0, baseline - ASCENT, x1, baseline + DESCENT])[order],
        row=row[order],
        style=bold.astype(int),
        bold=bold,
        drawn=drawn[order],
        turned=np.zeros(len(order), bool),
        em=EM,
        rules=rules,
        shading=shading,
        joints=EM * xs if random.random() < 0.3 else np.sort(rules.level[:, 1:].ravel()),
    )
    return Example(sheet, owner[order], slots, content.header or None, printed=False)


@cache
def _letters(word: str) -> float:
    return sum(
        0.3 if c in NARROW else 0.8 if c in WIDE else 0.68 if c.isupper() else 0.5 for c in word
    )


def _width(words: list[str], house: House) -> float:
    gaps = sum(house.tab if word in BULLETS else house.space for word in words[:-1])
    return house.letter * sum(map(_letters, words)) + gaps


def _hanging(text: str, house: House) -> float:
    return house.tab + house.letter * _letters(text[0]) if text[0] in BULLETS else house.hanging


def _wrap(text: str, room: float, house: House) -> list[list[str]]:
    lines: list[list[str]] = []
    for paragraph in text.split("\n"):
        used = np.inf
        lines += [] if paragraph else [[]]
        for word in paragraph.split():
            width = _width([word], house)
            used += house.space + width
            if used > room + 0.01:
                used = width + (
                    house.tab if word in BULLETS else _hanging(text, house) * bool(lines)
                )
                lines.append([])
            lines[-1].append(word)
    return lines


def _column_edges(entries: list[Entry], header: int, house: House, random: Random) -> Floats:
    widths = np.zeros(max(entry.col + entry.across for entry in entries))
    for entry in sorted(entries, key=lambda entry: entry.across):
        words = entry.text.split()
        natural = max(_width(line.split(), house) for line in entry.text.split("\n"))
        if house.fitted and entry.row < header:
            natural = min(natural, random.uniform(3, 8) * entry.across)
        least = house.letter * max(map(_letters, words)) + _hanging(entry.text, house) * (
            len(words) > 1
        )
        wanted = max(min(natural, house.measure * entry.across), least) + entry.indent
        span = widths[entry.col : entry.col + entry.across]
        short = max(wanted + 2 * house.padding - span.sum(), 0)
        # TeX gives all that a spanning cell lacks to its last column.
        span += (
            short / len(span) if house.fitted else short * (np.arange(len(span)) == len(span) - 1)
        )
    if house.even and len(widths) > 1:
        widths[1:] = np.maximum(widths[1:], np.quantile(widths[1:], 0.8))
    return np.append(0, np.cumsum(widths))


def _group_rows(entries: list[Entry], header: int, random: Random) -> set[int]:
    """The rows that open the body or a group in it."""
    last = max(entry.row for entry in entries)
    opening = {e.row for e in entries if not e.col and (e.down > 1 or e.across > 2)}
    opening |= {e.row + e.down for e in entries if not e.col and e.down > 1}
    chosen = {row for row in range(last + 1) if not opening and random.random() < 0.15}
    return {row for row in opening | chosen if header < row <= last} | {header}


def _row_edges(
    entries: list[Entry], lines: list[list[list[str]]], groups: set[int], house: House
) -> Floats:
    """For each border, where the text above it ends and the text below it starts."""
    heights = np.zeros(max(entry.row + entry.down for entry in entries))
    for entry, text in sorted(zip(entries, lines, strict=True), key=lambda pair: pair[0].down):
        span = heights[entry.row : entry.row + entry.down]
        span += max(len(text) * house.leading - span.sum(), 0) / entry.down
    gaps = np.full(len(heights) + 1, float(house.row_gap))
    if house.plumb == "none":
        gaps[sorted(groups) if house.level == "groups" else min(groups)] += 0.5
    starts = np.append(0, np.cumsum(heights)) + np.cumsum(gaps)
    return np.column_stack([starts - gaps, starts])


def _alignments(entries: list[Entry], header: int, house: House, random: Random) -> list[float]:
    columns = {e.col: LEFT for e in entries if len(e.text) > 35 and e.row >= header}
    columns[0] = CENTRE if house.values == CENTRE and random.random() < 0.3 else LEFT
    columns.setdefault(1, random.choice((house.values, house.values, LEFT)))
    banner = random.choice((LEFT, CENTRE))
    spanning = LEFT if house.headings == LEFT and random.random() < 0.5 else CENTRE
    stray = {
        col: random.choice((LEFT, CENTRE, RIGHT)) for col in range(2, 20) if random.random() < 0.06
    }
    columns = stray | columns

    def alignment(entry: Entry) -> float:
        if entry.across > 1:
            return spanning if entry.col else banner
        if entry.row < header and entry.col and house.headings != house.values:
            return house.headings
        return columns.get(entry.col, house.values)

    return list(map(alignment, entries))


def _rulings(
    entries: list[Entry],
    header: int,
    xs: Floats,
    ys: Floats,
    groups: set[int],
    house: House,
    random: Random,
) -> tuple[Ruling, Ruling]:
    rows, cols = len(ys) - 1, len(xs) - 1
    level, plumb = np.zeros((rows + 1, cols), bool), np.zeros((cols + 1, rows), bool)
    ruled = {"all": range(rows + 1), "head": (0, header, rows), "groups": (0, *groups, rows)}
    level[list(ruled.get(house.level, ()))] = True
    spanning = [e for e in entries if e.across > 1 and e.row + e.down < header]
    walls = {"all": range(cols + 1), "groups": (1, *(e.col for e in spanning))}
    plumb[list(walls.get(house.plumb, ()))] = True
    striped = {"head": (0, header), "stripes": range(header, rows + 1), "cells": range(rows + 1)}
    stripes, tiles = np.zeros_like(level), np.zeros_like(plumb)
    stripes[list(striped.get(house.shading, ()))], tiles[:] = True, house.shading == "cells"
    for e in entries:
        for across, down in ((level, plumb), (stripes, tiles)):
            across[e.row + 1 : e.row + e.down, e.col : e.col + e.across] = False
            down[e.col + 1 : e.col + e.across, e.row : e.row + e.down] = False
    trim = random.choice((0, 0.5, 0.5)) * min(house.padding / 0.5, 1)
    underlined = house.level in ("head", "groups") and random.random() < 0.7
    under = [
        (ys[e.row + e.down], xs[e.col] + trim, xs[e.col + e.across] - trim)
        for e in spanning * underlined
    ]
    return (
        Ruling(_segments(level, ys, xs, under), _segments(plumb, xs, ys, [])),
        Ruling(_segments(stripes, ys, xs, []), _segments(tiles, xs, ys, [])),
    )


def _segments(
    drawn: np.ndarray, at: Floats, along: Floats, extra: list[tuple[float, float, float]]
) -> Floats:
    line, piece = np.nonzero(drawn)
    pieces = np.column_stack([at[line], along[piece], along[piece + 1]])
    return join_collinear(EM * np.vstack([pieces, np.reshape(extra, (-1, 3))]))
