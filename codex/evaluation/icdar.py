"""Tables against the truth of the ICDAR 2013 Table Competition.

Regions are scored by the characters in them and cells by their text, as Klampfl, Jack and Kern
do. Adjacency is the competition's own measure. Each figure is a mean over documents.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from codex.corpora.icdar import Area, Truth
from codex.document import Cell, Table, height_of
from codex.evaluation.neighbours import neighbours
from codex.geometry import Box, centred_in, enclose
from codex.layout import lay_out
from codex.pdf import read_pdf
from codex.pdf.types import Page
from codex.pipeline.options import Options
from codex.pipeline.stages import read_tables

SYMBOL = re.compile(r"[^A-Za-z0-9]")
BANDS = {"from 0.95": (0.95, 2), "0.85 to 0.95": (0.85, 0.95), "under 0.85": (0, 0.85)}

Measure = Callable[[list[Cell]], Counter[Hashable]]


class Score(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


class Outcome(NamedTuple):
    scores: dict[str, Score]
    rated: list[tuple[float, float]]  # each table's confidence, and its adjacency F1


def score_document(path: Path, truths: list[Truth], options: Options) -> Outcome:
    """Where a document has two truths, the better one counts."""
    data = path.read_bytes()
    pdf = read_pdf(data)
    tables = read_tables(lay_out(pdf, options.labeller), data, options)
    parts = [part for table in tables for part in page_parts(table)]
    choices = {
        "region": [region_score(t.areas, tables, pdf.pages) for t in truths if t.areas is not None],
        "cell": [paired_score(truth.tables, parts, cell_texts) for truth in truths],
        "adjacency": [paired_score(truth.tables, parts, adjacencies) for truth in truths],
    }
    best = {name: max(scores, key=lambda s: s.f1) for name, scores in choices.items() if scores}
    true_tables = [table for truth in truths for table in truth.tables]
    rated = [
        (part.confidence, _best_f1(part, true_tables))
        for part in parts
        if part.confidence is not None
    ]
    return Outcome(best, rated)


def summarise(outcomes: Sequence[Outcome]) -> dict[str, float]:
    figures: dict[str, float] = {}
    for name in ("region", "cell", "adjacency"):
        if scores := [outcome.scores[name] for outcome in outcomes if name in outcome.scores]:
            mean = Score(*map(fmean, zip(*scores, strict=True)))
            figures |= {f"{name} precision": mean.precision, f"{name} recall": mean.recall}
    figures["adjacency F1"] = mean.f1
    rated = [table for outcome in outcomes for table in outcome.rated]
    for band, (low, high) in BANDS.items():
        if inside := [table for table in rated if low <= table[0] < high]:
            confidence, accuracy = map(fmean, zip(*inside, strict=True))
            figures[f"confidence {band}: tables"] = len(inside)
            figures[f"confidence {band}: mean"] = confidence
            figures[f"confidence {band}: F1"] = accuracy
    return figures


def _best_f1(table: Table, truth: list[Table]) -> float:
    rivals = (other for other in truth if other.page == table.page)
    return max((paired_score([other], [table], adjacencies).f1 for other in rivals), default=0.0)


def page_parts(table: Table) -> Iterator[Table]:
    """The truth has one table a page, each with the header that it prints again."""
    header = [cell for cell in table.cells if cell.header]
    depth = height_of(header)
    for page, cells in _by_page(table).items():
        if page != table.page:
            lift = min(cell.row for cell in cells) - depth
            cells = header + [cell.model_copy(update={"row": cell.row - lift}) for cell in cells]
        yield Table(id=table.id, page=page, cells=cells, confidence=table.confidence)


def cell_texts(cells: list[Cell]) -> Counter[Hashable]:
    return Counter(text for cell in cells if (text := _key(cell.text)))


def adjacencies(cells: list[Cell]) -> Counter[Hashable]:
    """Each filled cell with its nearest filled neighbours, and the empty places between."""
    return Counter(neighbours(cells, _key))


def paired_score(truth: list[Table], found: list[Table], measure: Measure) -> Score:
    """Tables on one page are paired one to one, those that share most first."""
    wanted, got = ([measure(table.cells) for table in tables] for tables in (truth, found))
    pairs = [
        ((wanted[i] & got[j]).total(), i, j)
        for i, a in enumerate(truth)
        for j, b in enumerate(found)
        if a.page == b.page
    ]
    right = 0
    while pairs:
        shared, i, j = max(pairs)
        right += shared
        pairs = [pair for pair in pairs if pair[1] != i and pair[2] != j]
    return _score(right, sum(map(Counter.total, got)), sum(map(Counter.total, wanted)))


def region_score(areas: list[Area], tables: list[Table], pages: list[Page]) -> Score:
    printed = [part for table in tables for part in _by_page(table).items()]
    right = got = wanted = 0
    for page in pages:
        true = _covered(
            page,
            (
                Box(area.x0, page.height - area.y1, area.x1, page.height - area.y0)
                for area in areas
                if area.page == page.number
            ),
        )
        found = _covered(
            page,
            (
                enclose(Box(*cell.bbox) for cell in cells if cell.bbox)
                for number, cells in printed
                if number == page.number
            ),
        )
        right, got, wanted = right + len(true & found), got + len(found), wanted + len(true)
    return _score(right, got, wanted)


def _covered(page: Page, boxes: Iterable[Box]) -> set[int]:
    return {int(n) for box in boxes for n in np.flatnonzero(centred_in(page.glyphs.box, box))}


def _by_page(table: Table) -> dict[int | None, list[Cell]]:
    pages = defaultdict(list)
    for cell in table.cells:
        pages[cell.page].append(cell)
    return pages


def _score(right: int, got: int, wanted: int) -> Score:
    return Score(right / (got or 1), right / (wanted or 1))


def _key(text: str) -> str:
    """Spaces and case do not count, and every symbol matches every other."""
    return SYMBOL.sub("_", "".join(unicodedata.normalize("NFKC", text).split())).upper()
