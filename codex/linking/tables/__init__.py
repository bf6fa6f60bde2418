"""Link a table's cells to graphs, and give its columns types and properties."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from codex.document import Column, Concept, Link, Row, Table
from codex.kg.terms import TYPE_PREFIX
from codex.linking.radar import bonuses, settled
from codex.linking.ranker import Rankers, shipped_rankers
from codex.linking.settings import Linking, Radar
from codex.linking.tables.caution import promising
from codex.linking.tables.columns import mean_scores
from codex.linking.tables.explanation import Explanation
from codex.linking.tables.general import judge_column
from codex.linking.tables.grid import Grid, Slot, grid_of
from codex.linking.tables.properties import find_properties, subject_column
from codex.linking.tables.scoring import Scoring
from codex.linking.tables.types import majority_type, ranked_types
from codex.linking.target import Target

MODEL = "table-links"


class Opinion(NamedTuple):
    """What one graph makes of one column."""

    col: int
    turned: bool
    links: dict[str, Link]  # by the id of the cell
    type: Concept | None
    property: Concept | None
    subject: int

    def weight(self) -> float:
        return sum(link.score for link in self.links.values())


def link_table(
    table: Table, targets: Sequence[Target], linking: Linking, typeset: bool = False
) -> None:
    """Fill the `link` of cells, and `columns` or `rows`. A `typeset` table has few typos."""
    given = []
    for target in targets:
        grid = grid_of(table, target.graph)
        grid = promising(grid, target) if typeset and target.graph.is_general else grid
        given += opinions(grid, target, linking)
    apply(table, given)


def apply(table: Table, given: Sequence[Opinion]) -> None:
    """Where graphs differ, the one that fits a column best has it; others fill its gaps."""
    links: dict[str, Link] = {}
    described: dict[tuple[bool, int], Opinion] = {}
    for opinion in sorted(given, key=Opinion.weight, reverse=True):
        links = opinion.links | links
        if opinion.type or opinion.property:
            described.setdefault((opinion.turned, opinion.col), opinion)
    for cell in table.cells:
        cell.link = links.get(cell.id)
    table.columns, table.rows = [], []
    for (turned, col), (*_, kind, predicate, subject) in sorted(described.items()):
        source = subject if predicate else None
        if turned:
            table.rows.append(Row(row=col, type=kind, property=predicate, subject=source))
        else:
            table.columns.append(Column(col=col, type=kind, property=predicate, subject=source))


def opinions(grid: Grid, target: Target, linking: Linking) -> list[Opinion]:
    rankers, graph = shipped_rankers(MODEL), target.graph
    scoring = Scoring(grid, target)
    if not scoring.slots:
        return []
    features = scoring.run(rankers)
    explanation = Explanation(scoring, rankers["second"], features) if linking.explain else None
    if linking.radar:
        settle(scoring, linking.radar)
    linked = scoring.linked(linking.min_score)
    links: defaultdict[int, dict[str, Link]] = defaultdict(dict)
    types: Mapping[int, int | None]
    if graph.is_general:
        verdicts = {
            col: judge_column(col, linked.get(col, ()), scoring, linking) for col in scoring.names
        }
        linked = {col: each.slots for col, each in verdicts.items() if each.slots}
        links |= {col: each.links for col, each in verdicts.items()}
        types = {col: graph.entity(TYPE_PREFIX + v.type) for col, v in verdicts.items() if v.type}
    else:
        types = _types(scoring, linked, linking, rankers)
    if not (linked or any(kind is not None for kind in types.values())):
        return []
    for slot in chain(*linked.values()):
        if link := target.link(slot.ranked(), linking.min_score):
            link.reasons = explanation.reasons(slot) if explanation else []
            links[slot.col][slot.cell.id] = link
    subject = subject_column(scoring.names, linked)
    properties = find_properties(subject, linked.get(subject, ()), scoring, rankers["properties"])
    return [
        Opinion(
            col,
            scoring.grid.turned,
            links[col],
            None if (kind := types.get(col)) is None else graph.concept(kind),
            graph.predicate_concept(properties[col]) if col in properties else None,
            subject,
        )
        for col in sorted({*linked, *properties, *types})
    ]


Linked = dict[int, list[Slot]]


def _types(
    scoring: Scoring, linked: Linked, linking: Linking, rankers: Rankers
) -> Mapping[int, int | None]:
    entities = {
        col: {slot.row: slot.entity for slot in linked.get(col, ())} for col, _ in scoring.columns()
    }
    if linking.types == "ranked":
        return ranked_types(entities, scoring, rankers["types"])
    return {col: majority_type(column, scoring.graph) for col, column in entities.items()}


def settle(scoring: Scoring, radar: Radar) -> None:
    """Radar Station on each column. A text that repeats sends once, and never to itself."""
    if not (vectors := scoring.target.vectors):
        return
    for _, names in scoring.columns():
        scored = [
            list(zip((c.entity for c in name.candidates), mean_scores(name), strict=True))
            for name in names
        ]
        for name, gains in zip(names, bonuses(scored, vectors.of, radar), strict=True):
            for slot in name.slots if gains else ():
                least = radar.tolerance * max(slot.scores)
                close = {
                    place: gain for place, gain in gains.items() if slot.scores[place] >= least
                }
                slot.scores = settled(slot.scores, close)
