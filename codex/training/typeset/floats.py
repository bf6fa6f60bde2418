"""Figures with text inside, tables and algorithms."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from codex import document
from codex.training.typeset.formulas import inline_formula
from codex.training.typeset.paper import Algorithm, Figure, Mark, Run, Table, Text
from codex.training.typeset.stock import Stock, sentences_of

MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 16, 8, 45
COLUMN_WIDTH = 55  # characters of a table that fit a column of a two-column page
PAGE_WIDTH = 110


def make_floats(
    source: document.Document, stock: Stock, count: int, random: Random
) -> list[Figure | Table]:
    captions = [figure.caption for figure in source.figures]
    tables = [(table.caption, rows) for table in source.tables if (rows := _rows(table))]
    floats: list[Figure | Table] = []
    for _ in range(count):
        if random.random() < 0.55:
            caption = _caption(captions.pop() if captions else None, stock, random)
            panels = random.choice([1, 1, 2, 3])
            floats.append(Figure(caption, list(_panels(panels, stock, random)), panels > 1))
        elif random.random() < 0.25:
            rows = _wordy_rows(stock, random)
            floats.append(Table(_caption(None, stock, random), rows, "", len(rows[0]) > 2, True))
        else:
            title, rows = tables.pop() if tables else (None, _results(stock, random))
            note = stock.sentence() if random.random() < 0.35 else ""
            wide = _width(rows) > COLUMN_WIDTH
            floats.append(Table(_caption(title, stock, random), rows, note, wide))
    return floats


def make_algorithm(stock: Stock, random: Random) -> Algorithm:
    is_code = random.random() < 0.4

    def step(keyword: str, closing: str = "") -> Text:
        if is_code:
            call = f"{stock.term().lower()} = {stock.term().lower()}({stock.term().lower()}, 1)"
            return [Run(f"{keyword.rstrip(':').lower()} {call} {closing}".strip(), "mono")]
        formula = inline_formula(random)
        maths = Run(formula.plain, "maths", formula=formula)
        words = Run(f" {stock.term(random.randint(1, 3)).lower()} ")
        return [Run(keyword, "bold"), words, maths, Run(f" {closing}", "bold")]

    steps = [(0, step("Input:")), (0, step("Output:"))]
    for keyword, closing in random.choices([("for", "do"), ("while", "do"), ("if", "then")], k=2):
        inner = [(1, step("")) for _ in range(random.randint(1, 4))]
        steps += [(0, step(keyword, closing)), *inner, (0, [Run(f"end {keyword}", "bold")])]
    return Algorithm([Run(stock.term(3))], [*steps, (0, step("return"))])


def _caption(text: str | None, stock: Stock, random: Random) -> Text:
    first, *rest = sentences_of(text or f"{stock.term(random.randint(2, 7))}. {stock.sentence()}")
    rest = rest[: random.choice([0, 0, 1, 2, 5])]
    return [Run(first, "bold" if random.random() < 0.2 else "plain"), Run(" ".join(["", *rest]))]


def _rows(table: document.Table) -> list[list[str]]:
    """The top left of a table, or nothing if that is too small or too wide to print."""
    texts = {(cell.row, cell.col): cell.text for cell in table.cells}
    height = min(max((row + 1 for row, _ in texts), default=0), MOST_ROWS)
    width = min(max((col + 1 for _, col in texts), default=0), MOST_COLUMNS)
    rows = [[texts.get((r, c), "")[:LONGEST_CELL] for c in range(width)] for r in range(height)]
    return rows if height > 2 and width > 1 and _width(rows) < PAGE_WIDTH else []


def _width(rows: list[list[str]]) -> int:
    return sum(max(map(len, column)) + 2 for column in zip(*rows, strict=True))


def _results(stock: Stock, random: Random) -> list[list[str]]:
    columns, digits = random.randint(2, 6), random.randint(0, 2)
    return [[stock.term() for _ in range(columns + 1)]] + [
        [stock.term(random.randint(1, 2))]
        + [f"{random.uniform(0, 99):.{digits}f}" for _ in range(columns)]
        for _ in range(random.randint(3, 9))
    ]


def _wordy_rows(stock: Stock, random: Random) -> list[list[str]]:
    columns = random.randint(2, 4)
    return [[stock.term(2) for _ in range(columns)]] + [
        [stock.term(2), *(stock.sentence()[: random.randint(30, 200)] for _ in range(1, columns))]
        for _ in range(random.randint(2, 5))
    ]


def _panels(count: int, stock: Stock, random: Random) -> Iterator[Mark]:
    draw = random.choice([_plot, _plot, _diagram, _picture])
    for position in range(count):
        letter = [Mark("text", 0.5, 0.97, text=f"({'abc'[position]})")] if count > 1 else []
        for mark in [*draw(stock, random), *letter]:
            yield replace(mark, x=(position + mark.x) / count, width=mark.width / count)


def _plot(stock: Stock, random: Random) -> Iterator[Mark]:
    yield from (Mark("line", 0.16, 0.76, 0.8), Mark("line", 0.16, 0.1, 0, 0.66))
    yield Mark("text", 0.56, 0.89, text=stock.term(2))
    yield Mark("turned text", 0.03, 0.43, text=stock.term(2))
    yield Mark("text", 0.56, 0.04, text=stock.term(random.randint(0, 3)))
    step = random.choice([0.2, 5, 10, 250])
    for tick in range(5):
        yield Mark("text", 0.11, 0.75 - 0.155 * tick, text=f"{tick * step:g}")
        yield Mark("text", 0.2 + 0.18 * tick, 0.81, text=str(2 * tick + 1))
    bars = random.random() < 0.3
    for series in range(1 if bars else random.randint(1, 3)):
        yield Mark("text", 0.82, 0.13 + 0.07 * series, text=stock.term())
        points = [(0.2 + 0.09 * i, random.uniform(0.32, 0.7)) for i in range(9)]
        for (x, y), (next_x, next_y) in itertools.pairwise(points):
            if bars:
                yield Mark("box", x, y, 0.05, 0.76 - y)
            else:
                yield from (Mark("dot", x, y), Mark("line", x, y, next_x - x, next_y - y))


def _diagram(stock: Stock, random: Random) -> Iterator[Mark]:
    columns, rows = random.randint(1, 2), random.randint(2, 4)
    for column, row in itertools.product(range(columns), range(rows)):
        x, y, height = (column + 0.5) / columns, 0.9 * row / rows, 0.6 / rows
        yield Mark("box", x - 0.44 / columns, y, 0.88 / columns, height)
        yield Mark("text", x, y + height / 2, text=stock.term(random.randint(1, 4 // columns**2)))
        if row:
            yield Mark("line", x, y - height / 2, 0, height / 2)


def _picture(stock: Stock, random: Random) -> Iterator[Mark]:
    yield Mark("picture", 0.04, 0, 0.92, 0.9)
    if random.random() < 0.3:
        yield Mark("text", 0.3, 0.1, text=stock.term())
