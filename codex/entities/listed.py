"""Mentions that the gazetteer finds by itself, of the types that no shipped CRF knows."""

import re
from collections.abc import Iterator

from codex.entities.gazetteer import Match
from codex.entities.reading import Mention, Reading

# The share of each type's mentions that overlap an annotated one in a public corpus: see
# docs/entities.md. Where a name has several types, the first one here counts.
SCORES = {"cell_line": 0.95, "cell_type": 0.75, "protein": 0.9, "species": 0.9, "location": 0.8}
# Without a digit, a gene's symbol is far more often some other acronym: CAT, SDS, NHS.
GENE_SYMBOL = re.compile(r"(?:CD|[A-Z]{2}\d|[A-Z]{3,})\d[A-Z\d]*")
NAME = re.compile(r"[^\W\d_]{3}|IL")  # with fewer letters, a match is chance: `F 2`, `al1`


def listed_mentions(reading: Reading) -> Iterator[Mention]:
    for match in reading.matches:
        if entity_type := _type_of(match, reading):
            yield Mention(match.first, match.stop, entity_type, SCORES[entity_type])


def _type_of(match: Match, reading: Reading) -> str | None:
    classes = match.classes
    if "protein.gene" in classes and GENE_SYMBOL.fullmatch(reading.text(match)):
        return "protein"
    if "species.supplement" in classes and match.stop - match.first > 1:
        return "species"
    if classes.isdisjoint(SCORES) or not NAME.search(text := reading.text(match)) or "=" in text:
        return None
    if "location" in classes and not text.islower():
        return "location"
    if "group" in classes:  # Plants, Stem Cells
        return None
    return next((name for name in SCORES if name in classes and name != "location"), None)
