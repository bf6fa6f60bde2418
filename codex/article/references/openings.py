"""Where the entries of a list without numbers start: by indents, else spacing, else wording."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from codex.article.rows import Row
from codex.geometry import x_overlap

OPENS_WITH_A_NAME = re.compile(
    r"(?:[a-z]{1,3}\s){0,2}[^\W\da-z][\w'’-]+(?:\s[\w'’-]+)?(?:,\s?[A-Z]|\s[A-Z]{1,3}\b)"
    r"|[A-Z]\.[\s-]?[A-Z]|[—_―]"
)
CLOSED = re.compile(r"(?:[.\])]|\d|(?:https?:|doi)\S+)$")
MOST_ROWS = 12  # that an entry has on average
INDENTS = (2.5, 60.0)  # the least and the most, in points
ALIGNED = 1.5  # points
WIDE_SPACING = 1.12  # times the usual distance between baselines


def openings(rows: list[Row]) -> list[bool]:
    columns = _columns(rows)
    by_text = [opens for column in columns for opens in _by_text(rows, column)]
    by_layout = _by_indent(rows, columns, by_text) or _by_spacing(rows, columns)
    opens = [a if a is not None else b for a, b in zip(by_layout, by_text, strict=True)]
    return [True, *opens[1:]] if rows else []


def _columns(rows: list[Row]) -> list[range]:
    breaks = [
        i + 1
        for i, (above, row) in enumerate(pairwise(rows))
        if row.frame is not above.frame
        or row.baseline < above.baseline
        or x_overlap(row.box, above.box) < -INDENTS[1]
    ]
    return [range(a, b) for a, b in pairwise([0, *breaks, len(rows)]) if a < b]


def _by_text(rows: list[Row], column: range) -> list[bool]:
    """A row opens an entry if the last one looks finished and this one like a beginning."""
    right = max(rows[i].box.x1 for i in column)
    opens = []
    for i in column:
        row, above = rows[i], rows[i - 1]
        first_word = row.box.width * (row.text + " ").index(" ") / len(row.text)
        had_room = i > column.start and above.box.x1 + first_word + 2 * row.size < right
        clues = (had_room, CLOSED.search(above.text[-80:]), OPENS_WITH_A_NAME.match(row.text))
        opens.append(sum(map(bool, clues)) + row.lines[0].opens >= 3 - (i == column.start) / 2)
    return opens


def _by_indent(rows: list[Row], columns: list[range], hints: list[bool]) -> list[bool | None]:
    """Hanging or first-line indents; empty if the list has neither."""
    steps = [(rows[i].box.x0 - rows[i - 1].box.x0, i) for column in columns for i in column[1:]]
    sizes = Counter(round(abs(step)) for step, _ in steps if INDENTS[0] < abs(step) < INDENTS[1])
    indent = max(sizes, key=lambda size: (sizes[size] + sizes[size + 1], sizes[size]), default=0)
    turns = [(step, i) for step, i in steps if indent and abs(abs(step) - indent) < ALIGNED]
    if len(turns) * MOST_ROWS < len(rows):
        return []
    hanging = sum((1 if step < 0 else -1) * hints[i] for step, i in turns) >= 0
    # Each left edge at which a turn starts or ends is that of first rows, or of the others.
    edges: list[dict[float, bool]] = []
    stepped = {i: step for step, i in turns}
    for column in columns:
        edges.append({})
        for i in filter(stepped.__contains__, column):
            opens = (stepped[i] < 0) == hanging
            edges[-1] |= {round(rows[i].box.x0): opens, round(rows[i - 1].box.x0): not opens}
    anywhere = {x: opens for own in edges for x, opens in own.items()}
    return [
        _at_edge(rows[i].box.x0, own or anywhere)
        for column, own in zip(columns, edges, strict=True)
        for i in column
    ]


def _at_edge(x: float, edges: dict[float, bool]) -> bool | None:
    nearest = min(edges, key=lambda edge: abs(edge - x))
    return edges[nearest] if abs(nearest - x) < INDENTS[0] else None


def _by_spacing(rows: list[Row], columns: list[range]) -> list[bool | None]:
    """Extra space between entries; None where it cannot tell, as at the top of a column."""
    drops = {i: rows[i].baseline - rows[i - 1].baseline for column in columns for i in column[1:]}
    ordered = sorted(drops.values())
    usual = median(ordered[: len(ordered) // 2 + 1]) if ordered else 0
    wide = {i for i, drop in drops.items() if drop > WIDE_SPACING * usual}
    spaced = len(wide) * MOST_ROWS >= len(rows)
    return [i in wide if spaced and i in drops else None for i in range(len(rows))]
