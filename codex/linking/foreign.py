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
ADVICE = f"give {','.join(COLUMNS)}, with scores from 0"


class Offer(NamedTuple):
    table: str
    row: str
    col: str
    id: str
    score: float


def read_offers(data: bytes) -> list[Offer]:
    """One candidate a line: under a header with the `COLUMNS`, or else in their order."""
    offers, places = [], list(range(len(COLUMNS)))
    for number, fields in enumerate(read_rows(data), 1):
        headings = [field.strip().lower() for field in fields]
        if number == 1 and set(COLUMNS) <= set(headings):
            places = list(map(headings.index, COLUMNS))
        elif any(fields) and not (number == 1 and fields[-1].isalpha()):
            offers.append(_offer(fields, places, number))
    if not offers:
        raise InputError("the file holds no candidate", ADVICE)
    return offers


def _offer(fields: Sequence[str], places: Sequence[int], line: int) -> Offer:
    try:
        table, row, col, id, written = (fields[place] for place in places)
        score = float(written.replace(",", "."))
    except (IndexError, ValueError):
        score = -1
    if not (isfinite(score) and score >= 0):
        raise InputError(f"line {line} is no candidate", ADVICE)
    return Offer(table, row, col, id, score)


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
