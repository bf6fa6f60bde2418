"""Training the networks that cut tables into cells."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

import numpy as np

from codex.corpora.jats import read_jats
from codex.corpora.pairs import Pair
from codex.document import Table
from codex.errors import UsageError
from codex.geometry import Floats
from codex.layout import lay_out
from codex.layout.types import Layout
from codex.learn.modelfile import Model
from codex.pdf import read_pdf
from codex.tables import parts_by_frame
from codex.tables.learned import KIND, Question, Stage, decide
from codex.tables.learned.network import Weights, chances
from codex.tables.methods import partition
from codex.tables.parts import find_parts
from codex.training.tables.answers import Example, answer
from codex.training.tables.fitting import Lesson, fit
from codex.training.tables.houses import random_house
from codex.training.tables.inventing import Content, Entry, invent, take_stock
from codex.training.tables.matching import header_rows, match_sheet
from codex.training.tables.typesetting import typeset

# The later networks learn from what the earlier ones really answer, mistakes and all.
TERMS: tuple[tuple[Stage, ...], ...] = (("gaps", "wraps"), ("valleys", "borders", "across", "down"))
STAGES = sum(map(len, TERMS))
INVENTED_SHARE = 0.6  # of the typeset tables; the rest hold the cells of real ones
MOST_ROWS = 14
MOST_LETTERS = 400  # in a cell


def train_tables(pairs: list[Pair], count: int, steps: int, advance: Callable[[], None]) -> Model:
    printed: list[Example] = []
    tables: list[Table] = []
    for pair in pairs:
        if truth := [table for table in read_jats(pair.truth).tables if table.cells]:
            printed += printed_examples(lay_out(read_pdf(pair.pdf.read_bytes())), truth)
            tables += truth
        advance()
    if not printed:
        raise UsageError(
            "no freely licensed train article has a table that its PDF prints",
            "check the columns split and licence of index.tsv",
        )
    weights = train_networks([*printed, *typeset_examples(tables, count)], steps, advance)
    arrays = {name: array.astype(np.float16) for name, array in weights.items()}
    return Model(KIND, arrays, {"printed": len(printed), "typeset": count, "steps": steps})


def printed_examples(layout: Layout, truth: list[Table]) -> Iterator[Example]:
    for _, parts in parts_by_frame(layout, partial(find_parts, method=partition.cut)):
        yield from filter(None, (match_sheet(part.sheet, truth) for part in parts))


def typeset_examples(tables: list[Table], count: int) -> Iterator[Example]:
    random, stock = Random(0), take_stock(tables)
    tables = [table for table in tables if sum(bool(cell.text) for cell in table.cells) > 3]
    for _ in range(count):
        invented = random.random() < INVENTED_SHARE
        content = invent(stock, random) if invented else _excerpt(random.choice(tables), random)
        if content.entries:
            yield typeset(content, random_house(random, content), random)


def train_networks(
    examples: list[Example], steps: int, advance: Callable[[], None]
) -> dict[str, Floats]:
    weights: dict[str, Floats] = {}
    for stages in TERMS:
        lessons: defaultdict[Stage, list[Lesson]] = defaultdict(list)
        for example in examples:
            decide(example.sheet, partial(_tutor, example, weights, stages, lessons))
        for stage in stages:
            weights |= fit(stage, lessons.pop(stage), steps)
            advance()
    return weights


def _tutor(
    example: Example,
    weights: Weights,
    stages: tuple[Stage, ...],
    lessons: dict[Stage, list[Lesson]],
    question: Question,
) -> Floats:
    """Answer from a network where there is one. Otherwise give the truth, and note it."""
    if f"{question.stage}.in" in weights:
        return chances(weights, question.stage, question.items)
    answers = answer(example, question)
    if question.stage in stages and not np.isnan(answers).all():
        lessons[question.stage].append(Lesson(question.items, answers, example.printed))
    return np.nan_to_num(answers, nan=0.5)


def _excerpt(table: Table, random: Random) -> Content:
    """The header and a stretch of rows from the body."""
    cells = [cell for cell in table.cells if cell.text]
    header, height = header_rows(cells), cells[-1].row + 1
    first = random.randint(header, max(header, height - MOST_ROWS))
    entries = [
        Entry(
            cell.text[:MOST_LETTERS],
            cell.col,
            row,
            cell.col_span,
            max(min(cell.row_span, header + min(MOST_ROWS, height - first) - row), 1),
        )
        for cell in cells
        if cell.row < header or first <= cell.row < first + MOST_ROWS
        for row in [cell.row if cell.row < header else cell.row - first + header]
    ]
    return Content(entries, header, invented=False)
