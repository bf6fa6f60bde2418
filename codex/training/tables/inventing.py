"""Tables of results and statistics, made up from the wording of real ones.

Journals' JATS holds few of the shapes that conference papers and reports favour: stubs that
span groups of rows, headers three deep, and dense blocks of bare numbers.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from codex.document import Table

BULLETS = frozenset(("•", "▪", "►", "1.", "2.", "3."))


class Entry(NamedTuple):
    text: str
    col: int
    row: int
    across: int = 1
    down: int = 1
    indent: int = 0
    turned: bool = False


class Content(NamedTuple):
    entries: list[Entry]
    header: int  # rows
    invented: bool


class Stock(NamedTuple):
    """Real cells' texts."""

    headings: list[str]
    names: list[str]
    sentences: list[str]
    values: list[list[str]]  # of whole columns


def take_stock(tables: list[Table]) -> Stock:
    cells = [cell for table in tables for cell in table.cells if cell.text]
    columns: dict[tuple[int, int], list[str]] = {}
    for number, table in enumerate(tables):
        for cell in table.cells:
            if cell.col and not cell.header and 0 < len(cell.text) < 25:
                columns.setdefault((number, cell.col), []).append(cell.text)
    return Stock(
        sorted({cell.text for cell in cells if cell.header and len(cell.text) < 60}),
        sorted({cell.text for cell in cells if not cell.col and len(cell.text) < 50}),
        sorted({cell.text for cell in cells if 40 < len(cell.text) < 300}),
        list(columns.values()),
    )


def invent(stock: Stock, random: Random) -> Content:
    stubs = random.choice((1, 1, 1, 1, 2, 2, 3))
    entries, depth, width = _header(stock, random, stubs)
    usual = _values(stock, random)
    varied = random.choice((0, 0, 0.3, 1))
    makers = [_values(stock, random) if random.random() < varied else usual for _ in range(width)]
    if width < 6 and random.random() < 0.3:
        for col in random.sample(range(width), random.randint(1, 2)):
            makers[col] = _prose(stock, random)
    blanks, banded = random.choice((0, 0, 0, 0, 0.05, 0.2, 0.5)), random.random() < 0.25
    indent, longest = int(banded and random.random() < 0.5), random.choice((12, 20, 50))
    spanning, size, row = random.random() < 0.85, random.choice((0, 0, 2, 3, 4)), depth
    banner = stubs * (not indent and random.random() < 0.3)
    paired = random.choice((0,) * 12 + (0.2, 0.6))
    sideways = spanning and random.random() < 0.25
    shared = stubs > 1 and random.random() < 0.3
    for _ in range(random.randint(1, 5)):
        rows = size or random.randint(1, 6)
        if banded:
            entries.append(
                Entry(_pick(stock.names, random, 50), banner, row, 1 if indent else width - banner)
            )
            row += 1
        grouped = [col for col in range(stubs - 1) if not col or shared]
        for col in range(width):
            if col in grouped or (shared and col >= stubs and random.random() < 0.1):
                text = _pick(stock.names, random, 25) if col < stubs else makers[col]()
                down, aside = rows if spanning else 1, sideways and not col and 2 * rows > len(text)
                entries.append(Entry(text, col, row, down=down, turned=aside))
                continue
            for line in range(row, row + rows):
                if col < stubs:
                    name = _pick(stock.names, random, longest)
                    entries.append(Entry(name, col, line, indent=indent * (col == 0)))
                elif random.random() >= blanks:
                    entries.append(Entry(makers[col](), col, line))
        row += rows
    return Content(_with_shared_values(entries, depth, stubs, paired, random), depth, invented=True)


def _with_shared_values(
    entries: list[Entry], depth: int, stubs: int, share: float, random: Random
) -> list[Entry]:
    """In some rows, each value stands for two columns."""
    rows = {row for row in range(depth, entries[-1].row + 1) if random.random() < share}
    plain = {
        (e.col, e.row)
        for e in entries
        if e.row in rows and e.col >= stubs and e.down == e.across == 1
    }
    firsts = {
        (col, row) for col, row in plain if (col - stubs) % 2 == 0 and (col + 1, row) in plain
    }
    return [
        e._replace(across=2) if (e.col, e.row) in firsts else e
        for e in entries
        if (e.col - 1, e.row) not in firsts
    ]


def _header(stock: Stock, random: Random, stubs: int) -> tuple[list[Entry], int, int]:
    depth = random.choice((1, 1, 1, 1, 2, 2, 2, 2, 3))
    longest, spanning = random.choice((6, 10, 14, 25, 60)), random.random() < 0.7
    low, fan = random.random() < 0.7, random.choice((0, 0, 2, 2, 3, 4))
    years, upended = random.random() < 0.12, random.random() < 0.06
    entries: list[Entry] = []

    def leaf(col: int, row: int) -> None:
        text = _pick(stock.headings, random, longest)
        if years and col >= stubs and row == depth - 1:
            text = str(random.choice((random.randint(1990, 2025), 2 ** random.randint(0, 9))))
        if spanning:
            entries.append(Entry(text, col, row, down=depth - row, turned=upended and col >= stubs))
        else:
            entries.append(Entry(text, col, depth - 1 if low else row))

    def branch(col: int, row: int) -> int:
        if row == depth - 1 or random.random() < 0.18:
            leaf(col, row)
            return col + 1
        end = col
        for _ in range(2 if row < depth - 2 else fan or random.randint(2, 5)):
            end = branch(end, row + 1)
        entries.append(Entry(_pick(stock.headings, random, longest + 8), col, row, end - col))
        return end

    for col in range(stubs):
        if random.random() < 0.8:
            leaf(col, 0)
    width = stubs
    for _ in range(random.randint(1, (8, 4, 2)[depth - 1])):
        width = branch(width, 0)
    return entries, depth, width


def _pick(texts: list[str], random: Random, longest: int) -> str:
    choices = random.choices(texts, k=12)
    return next((text for text in choices if len(text) <= longest), min(choices, key=len))


def _prose(stock: Stock, random: Random) -> Callable[[], str]:
    """Sentences, lists, or several short lines in one cell."""
    bullet = random.choice(("", "", "", "", "", "", "•", "▪", "►", "{}."))
    most = 3 if bullet else random.choice((1, 1, 1, 3))
    texts = random.choice((stock.sentences, stock.sentences, stock.names))
    joint = random.choice(("\n", "\n", "\n\n"))

    def text() -> str:
        count = random.randint(1, most)
        items = (
            f"{bullet.format(n + 1)} {_pick(texts, random, 300 // count)}".strip()
            for n in range(count)
        )
        return joint.join(items)

    return text


def _values(stock: Stock, random: Random) -> Callable[[], str]:
    if random.random() < 0.25:
        column = random.choice(stock.values)
        return lambda: random.choice(column)
    places, scale = random.choice((0, 1, 1, 2, 2, 3, 4)), random.choice((0, 1, 2, 2, 2, 4, 6))
    spread, missing = random.choice((0, 0, 1, 3)), random.choice((0, 0, 0.05, 0.3))
    thousands = random.choice(",,, ")
    shape = random.choice(
        ["{}"] * 14
        + [
            "{} ± {}",
            "{} ± {}",
            "{}±{}",
            "{} ±{}",
            "{} ({})",
            "{} / {}",
            "{}%",
            "{} %",
            "${}",
            "$ {}",
        ]
        + [
            "{} (+{})",
            "{} M",
            "{} [{}, {}]",
            "{} × {}",
            "{} - {}",
            "−{}",
            "✓",
            "{} ↑",
            "{}\n({})",
            "{} years",
        ]
    )

    def number() -> str:
        value = random.random() * 10 ** (scale - random.uniform(0, spread))
        return f"{value:,.{places * (scale < 4)}f}".replace(",", thousands)

    def value() -> str:
        if random.random() < missing:
            return random.choice(("-", "–", "–", "—", "N/A", "×"))
        return shape.format(number(), number(), number())

    return value
