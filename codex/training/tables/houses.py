"""House styles of tables, drawn at random: spacing, alignment, rules and shading."""

from dataclasses import dataclass
from random import Random

import numpy as np

from codex.geometry import Floats, Mask
from codex.tables.rulings import Ruling, join_collinear
from codex.training.tables.inventing import Content, Entry

EM = 10.0  # points; every other length is in ems
LEFT, CENTRE, RIGHT = TOP, MIDDLE, BOTTOM = 0.0, 0.5, 1.0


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
    scripts: float  # the share of cells that have some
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
        scripts=pick((0,) * 14 + (0.05, 0.3)),
        level=level,
        plumb=pick(("all", "all", "none") if level == "all" else ("none",) * 4 + ("groups", "all")),
        shading=pick(("none",) * 7 + ("head", "stripes", "cells")),
        bold=random.random() < 0.5,
        order="cells" if tex else pick(("cells",) * 5 + ("lines", "lines", "columns")),
    )


def alignments(entries: list[Entry], header: int, house: House, random: Random) -> list[float]:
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


def rulings(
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
    drawn: Mask, at: Floats, along: Floats, extra: list[tuple[float, float, float]]
) -> Floats:
    line, piece = np.nonzero(drawn)
    pieces = np.column_stack([at[line], along[piece], along[piece + 1]])
    return join_collinear(EM * np.vstack([pieces, np.reshape(extra, (-1, 3))]))
