"""The measures of the Radar Station paper, on cells whose entity the graph has.

AP: the share of ambiguous cells with the right entity among their top candidates.
PA: the share of ambiguous cells that end up right.  GP: the share of all cells that do.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from math import log1p
from typing import NamedTuple

from codex.corpora.semtab import GoldTable
from codex.evaluation.semtab import Scores
from codex.kg.store import Graph
from codex.kg.vectors import Vectors
from codex.linking.candidates import find_candidates
from codex.linking.radar import Scored, ambiguous, bonuses
from codex.linking.ranker import shipped_rankers
from codex.linking.settings import Radar
from codex.linking.tables import MODEL
from codex.linking.tables.grid import grid_of, name_of
from codex.linking.tables.scoring import SIMILAR, Scoring
from codex.linking.target import Target, thesaurus_for
from codex.linking.wording import cell_wordings

PRIOR_WEIGHT = 0.005  # so that how well an entity is known decides among names that fit alike


class Scene(NamedTuple):
    """A column: its distinct candidate lists, and for each gold cell which it has and accepts."""

    names: list[Scored]
    golds: list[tuple[int, set[int | None]]]


def short_tables(golds: Sequence[GoldTable]) -> list[GoldTable]:
    """Each table cut into tables of two annotated rows, as the paper's ShortTables are."""
    tables = []
    for gold in golds:
        rows = sorted({row for (row, _), accepted in gold.cells.items() if accepted})
        by_row: dict[int, dict[int, set[str]]] = {}
        for (row, col), accepted in gold.cells.items():
            by_row.setdefault(row, {})[col] = accepted
        for pair in zip(rows[::2], rows[1::2], strict=False):
            cells = {(n, col): a for n, row in enumerate(pair, 1) for col, a in by_row[row].items()}
            kept = [gold.rows[row] for row in (0, *pair)]
            tables.append(GoldTable(f"{gold.id}-{pair[0]}", kept, gold.caption, cells))
    return tables


def scenes(golds: Sequence[GoldTable], graph: Graph, full: bool) -> Iterator[Scene]:
    """With the scores of the whole linker before Radar Station, or with names and priors alone."""
    for gold in golds:
        scored = _by_linker(gold, graph) if full else _by_name(gold, graph)
        for wanted in sorted({col for _, col in gold.cells}):
            column = {row: tuple(each) for (row, col), each in scored.items() if col == wanted}
            numbers = {each: n for n, each in enumerate(dict.fromkeys([(), *column.values()]))}
            answers = [
                (numbers[column.get(row, ())], set(map(graph.entity, accepted)))
                for (row, col), accepted in gold.cells.items()
                if col == wanted and accepted
            ]
            yield Scene(list(numbers), answers)


def _by_linker(gold: GoldTable, graph: Graph) -> dict[tuple[int, int], Scored]:
    scoring = Scoring(grid_of(gold.table(), graph), Target(graph, thesaurus=thesaurus_for(graph)))
    if scoring.slots:
        scoring.run(shipped_rankers(MODEL))
    return {(slot.cell.row, slot.cell.col): slot.ranked() for slot in scoring.slots}


def _by_name(gold: GoldTable, graph: Graph) -> dict[tuple[int, int], Scored]:
    wanted = {col for _, col in gold.cells}
    cells = (cell for cell in gold.table().cells if cell.col in wanted and not cell.header)
    names = {(cell.row, cell.col): name for cell in cells if (name := name_of(cell))}
    scored = {
        name: [
            (c.entity, c.fit + PRIOR_WEIGHT * log1p(graph.degree[c.entity]))
            for c in find_candidates(name, cell_wordings(name, "", graph), graph, SIMILAR)
        ]
        for name in set(names.values())
    }
    return {place: scored[name] for place, name in names.items()}


def answers(
    columns: Sequence[Scene], vectors: Vectors | None, radar: Radar
) -> list[tuple[int | None, bool]]:
    """For each gold cell, the entity chosen and whether it is right."""
    chosen = []
    for names, golds in columns:
        gains = bonuses(names, vectors.of, radar) if vectors else [{} for _ in names]
        best = [
            name[max(range(len(name)), key=lambda n: name[n][1] + gain.get(n, 0))][0]
            if name
            else None
            for name, gain in zip(names, gains, strict=True)
        ]
        chosen += [(best[n], best[n] is not None and best[n] in accepted) for n, accepted in golds]
    return chosen


def score_radar(
    columns: Sequence[Scene],
    embeddings: Mapping[str, Vectors],
    radar: Radar,
    tolerances: Sequence[float],
) -> Scores:
    """Kappa is of the choices in ambiguous cells, against those with each other embedding."""
    rows: Scores = {}
    for tolerance in tolerances:
        tops = [
            ({names[n][place][0] for place in ambiguous(names[n], tolerance)}, accepted)
            for names, golds in columns
            for n, accepted in golds
        ]
        doubtful = [place for place, (top, _) in enumerate(tops) if top]
        choices = {}
        for name, vectors in {"none": None, **embeddings}.items():
            given = answers(columns, vectors, replace(radar, tolerance=tolerance))
            choices[name] = [given[place] for place in doubtful]
            rows[f"t={tolerance:g} {name}"] = {
                "ambiguous": len(doubtful),
                "AP": _mean([not tops[place][0].isdisjoint(tops[place][1]) for place in doubtful]),
                "PA": _mean([right for _, right in choices[name]]),
                "GP": _mean([right for _, right in given]),
            }
        for first, second in combinations(choices, 2):
            rows[f"t={tolerance:g} {second}"][f"κ {first}"] = kappa(choices[first], choices[second])
    return rows


def kappa(first: Sequence[object], second: Sequence[object]) -> float | None:
    """Cohen's: how far two lists of choices agree beyond chance."""
    if not first:
        return None
    seen = Counter(second)
    chance = sum(seen[choice] for choice in first) / len(first) ** 2
    agreed = sum(a == b for a, b in zip(first, second, strict=True)) / len(first)
    return (agreed - chance) / (1 - chance) if chance < 1 else None


def _mean(values: Sequence[bool]) -> float | None:
    return sum(values) / len(values) if values else None
