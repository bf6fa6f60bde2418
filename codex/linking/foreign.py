"""Radar Station alone, on the candidates and scores of another system."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isfinite
from typing import NamedTuple

from codex.delimited import read_rows
from codex.errors import InputError
from codex.kg.store import Graph
from codex.kg.vectors import Vectors
from codex.linking.radar import bonuses
from codex.linking.settings import Radar

COLUMNS = ("table", "row", "col", "id", "score")


class Offer(NamedTuple):
    table: str
    row: str
    col: str
    id: str
    score: float


def read_offers(data: bytes) -> list[Offer]:
    """One candidate a line, with the `COLUMNS` in that order, under a header or none."""
    offers = []
    for number, fields in enumerate(read_rows(data), 1):
        if any(fields) and not (number == 1 and fields[-1].isalpha()):
            try:
                table, row, col, id, score = fields
                if not (isfinite(float(score)) and float(score) >= 0):
                    raise ValueError(score)
            except ValueError as error:
                raise InputError(
                    f"line {number} is no candidate",
                    f"give {','.join(COLUMNS)}, with scores from 0",
                ) from error
            offers.append(Offer(table, row, col, id, float(score)))
    return offers


def choose(
    offers: Sequence[Offer], graph: Graph, vectors: Vectors, radar: Radar
) -> Iterator[Offer]:
    """Each cell's winner, with the paper's g as its score if the cell was ambiguous."""
    columns: defaultdict[tuple[str, str], dict[str, list[Offer]]] = defaultdict(dict)
    for offer in offers:
        columns[offer.table, offer.col].setdefault(offer.row, []).append(offer)

    def number(id: str) -> int:
        return len(graph) if (entity := graph.entity(id)) is None else entity  # has no vector

    for rows in columns.values():
        scored = [[(number(offer.id), offer.score) for offer in cell] for cell in rows.values()]
        for cell, gains in zip(rows.values(), bonuses(scored, vectors.of, radar), strict=True):
            totals = (o._replace(score=o.score + gains.get(n, 0)) for n, o in enumerate(cell))
            yield max(totals, key=lambda offer: offer.score)
