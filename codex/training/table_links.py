"""Train the rankers that link cells and type columns."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from codex.corpora.semtab import GoldTable
from codex.kg.embedding import Floats
from codex.kg.store import Graph
from codex.linking.ranker import Rankers
from codex.linking.settings import Linking
from codex.linking.tables.grid import grid_of
from codex.linking.tables.properties import property_features
from codex.linking.tables.scoring import Scoring
from codex.linking.tables.types import type_features
from codex.linking.target import Target, thesaurus_for
from codex.training.invented_tables import invent_tables
from codex.training.ranker import Choice, fit, listwise, pairwise
from codex.training.small_graphs import small_graphs

INVENTED = 600
INVENTED_FROM_OTHERS = 220
SMALL_GRAPHS, INVENTED_FROM_SMALL = 70, 6
UNANNOTATED = 0.2  # the weight of such a column
UNITS = 32
STEPS = 2500


class Example(NamedTuple):
    gold: GoldTable
    scoring: Scoring
    first: Floats


def _prepare(gold: GoldTable, target: Target) -> Example | None:
    scoring = Scoring(grid_of(gold.table(), target.graph), target)
    return Example(gold, scoring, scoring.first_features()) if scoring.slots else None


def train_table_rankers(golds: Sequence[GoldTable], graphs: Sequence[Graph]) -> Rankers:
    """The gold tables are of the first graph. More are invented from each, most from the first."""
    tables = [(gold, Target(graphs[0], thesaurus=thesaurus_for(graphs[0]))) for gold in golds]
    for number, graph in enumerate(graphs):
        tables += invent_tables(graph, INVENTED_FROM_OTHERS if number else INVENTED)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for seed, small in enumerate(small_graphs(graphs, SMALL_GRAPHS, Path(folder))):
            tables += invent_tables(small, INVENTED_FROM_SMALL, seed)
        return _train([example for table in tables if (example := _prepare(*table))])


def _train(examples: Sequence[Example]) -> Rankers:
    first = fit([c for e in examples for c in _choices(e, e.first)], listwise, UNITS, STEPS)
    choices: list[Choice] = []
    for example in examples:
        example.scoring.score(first, example.first)
        choices += _choices(example, example.scoring.second_features(example.first))
    second = fit(choices, listwise, UNITS, STEPS)
    examples = [example for example in examples if example.gold.types or example.gold.properties]
    for example in examples:
        example.scoring.run({"first": first, "second": second})
    types = [choice for example in examples for choice in _type_choices(example)]
    return {
        "first": first,
        "second": second,
        "types": fit(types, pairwise, 0),
        "properties": fit([c for e in examples for c in _property_choices(e)], listwise, 0),
    }


def _choices(example: Example, features: Floats) -> Iterator[Choice]:
    """A long table counts for less than its length, and a repeated text once."""
    gold, scoring, _ = example
    ends = np.cumsum([len(slot.name.candidates) for slot in scoring.slots])
    weight = (len(gold.cells) + 10) ** -0.5
    for slot, rows in zip(scoring.slots, np.split(features, ends[:-1]), strict=True):
        accepted = gold.cells.get((slot.cell.row, slot.cell.col))
        if accepted is not None:
            right = [scoring.graph.identifier(c.entity) in accepted for c in slot.name.candidates]
            yield Choice(rows, right, weight / len(slot.name.slots))


def _type_choices(example: Example) -> Iterator[Choice]:
    gold, scoring, _ = example
    linked, grid = scoring.linked(Linking.min_score), scoring.grid
    for col in sorted(gold.types.keys() & dict(scoring.columns()).keys()):
        column = {slot.row: slot.entity for slot in linked.get(col, ())}
        kinds, features = type_features(
            column, scoring.names[col].values(), grid.headers[col], grid.caption, scoring.target
        )
        if kinds:
            right = [scoring.graph.identifier(kind) in gold.types[col] for kind in kinds]
            yield Choice(features, right, len(gold.cells) ** 0.5)


def _property_choices(example: Example) -> Iterator[Choice]:
    """A column that the gold leaves out mostly has no property."""
    gold, scoring, _ = example
    linked = scoring.linked(Linking.min_score)
    for subject in sorted({subject for subject, _ in gold.properties}):
        for col, predicates, features in property_features(
            subject, linked.get(subject, ()), scoring
        ):
            accepted = gold.properties.get((subject, col), set())
            right = [scoring.graph.predicates[predicate] in accepted for predicate in predicates]
            yield Choice(features, right, 1 if accepted else UNANNOTATED)
