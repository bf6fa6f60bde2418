"""SemTab's tasks: cells' entities (CEA), and columns' types (CTA) and properties (CPA)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from time import process_time
from typing import TypeVar

from codex.corpora.semtab import GoldTable
from codex.document import Table
from codex.linking.settings import Linking
from codex.linking.tables import link_table
from codex.linking.target import Target
from codex.pipeline.limits import collecting_seldom

Place = TypeVar("Place")
Scores = dict[str, dict[str, float | None]]
BANDS = ((0.9, 1.01), (0.7, 0.9), (0.0, 0.7))


def score_tables(golds: Sequence[GoldTable], targets: Sequence[Target], linking: Linking) -> Scores:
    """Only what the gold speaks of is scored. A link where the gold has none is wrong."""
    tables = [gold.table() for gold in golds]
    started = process_time()
    with collecting_seldom():  # as `codex link` does
        for table in tables:
            link_table(table, targets, linking)
    seconds = process_time() - started
    cells = sum(bool(cell.text) and not cell.header for table in tables for cell in table.cells)
    rate = round(cells / max(seconds, 1e-3))
    return {**score_linked(golds, tables), "filled cells a CPU second": {"count": rate}}


def score_linked(golds: Sequence[GoldTable], tables: Sequence[Table]) -> Scores:
    tasks: dict[str, Counter[str]] = {name: Counter() for name in ("CEA", "CTA", "CPA")}
    scored: list[tuple[float, bool]] = []
    for gold, table in zip(golds, tables, strict=True):
        links = {(cell.row, cell.col): cell.link for cell in table.cells if cell.link}
        types = {column.col: column.type.id for column in table.columns if column.type}
        properties = {(c.subject or 0, c.col): c.property.id for c in table.columns if c.property}
        tasks["CEA"] += _count({place: link.id for place, link in links.items()}, gold.cells)
        tasks["CTA"] += _count(types, gold.types)
        tasks["CPA"] += _count(properties, gold.properties)
        scored += [
            (link.score, link.id in gold.cells[place])
            for place, link in links.items()
            if place in gold.cells
        ]
    return {name: _row(count) for name, count in tasks.items() if count["gold"]} | by_score(scored)


def by_score(scored: Sequence[tuple[float, bool]]) -> Scores:
    """Whether scores are calibrated: in each band, their mean beside the share that is right."""
    rows: Scores = {}
    for low, high in BANDS:
        if band := [pair for pair in scored if low <= pair[0] < high]:
            mean, right = (sum(values) / len(band) for values in zip(*band, strict=True))
            rows[f"links scored {low} to {min(high, 1)}"] = {
                "count": len(band),
                "precision": right,
                "mean score": mean,
            }
    return rows


def _count(given: Mapping[Place, str], gold: Mapping[Place, set[str]]) -> Counter[str]:
    return Counter(
        gold=sum(map(bool, gold.values())),
        given=len(given.keys() & gold.keys()),
        right=sum(given.get(place) in accepted for place, accepted in gold.items()),
    )


def _row(count: Counter[str]) -> dict[str, float | None]:
    return {
        "count": count["gold"],
        "precision": count["right"] / count["given"] if count["given"] else None,
        "recall": count["right"] / count["gold"],
        "f1": 2 * count["right"] / (count["given"] + count["gold"]),
    }
