"""Finding papers. A hit is a paper that has all the words, shown by its best passage.

The index has a row for each paper and not each passage, so a word that is on every page costs
one score a paper.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from codex.errors import UsageError
from codex.library import filters
from codex.library.catalogue import Paper, bare_name, paper_of
from codex.library.parts import COLUMNS, part_of
from codex.library.query import all_of, any_of, parse, quoted, within
from codex.library.snippets import Place, best_places
from codex.library.store import Store
from codex.library.terms import ENTITY, TYPE, tag

WEIGHTS = {"title": 5, "keywords": 5, "authors": 5, "abstract": 2, "caption": 2}
BM25 = f"bm25(words, {', '.join(str(WEIGHTS.get(part_of(name), 1)) for name in COLUMNS)})"
HITS_AT_ONCE = 500
NAMED = "(doi = ? COLLATE NOCASE OR citation_key = ? COLLATE NOCASE)"


@dataclass(frozen=True)
class Filters:
    """A paper must meet every one; of `parts`, any."""

    entities: Sequence[str] = ()
    types: Sequence[str] = ()
    parts: Sequence[str] = ()
    years: str | None = None
    authors: Sequence[str] = ()
    collections: Sequence[str] = ()
    tags: Sequence[str] = ()


@dataclass(frozen=True)
class Hit:
    paper: Paper
    score: float | None  # these two are None where nothing was asked of the text
    place: Place | None

    def as_dict(self) -> dict[str, Any]:
        place = vars(self.place) if self.place else dict.fromkeys(Place.__annotations__)
        return {**vars(self.paper), "score": self.score, **place}


def search(
    store: Store,
    text: str = "",
    only: Filters = Filters(),
    limit: int | None = 10,
) -> Iterator[Hit]:
    """The best papers first. With neither words nor entities, they come in the order added.

    A paper whose DOI or citation key is the whole text comes before all others.
    """
    conditions = paper_conditions(store, only)
    # The plus keeps SQLite from running the whole match again for each id.
    where = "".join(f" AND +rowid IN ({query})" for query, _ in conditions)
    values = [value for _, values in conditions for value in values]
    expression = expression_of(store, text, only)
    if expression is None:
        query = f"SELECT id FROM papers WHERE TRUE {where} ORDER BY id LIMIT ?"
        for (paper,) in store.execute(query, (*values, limit or -1)):
            yield Hit(paper_of(store, paper), None, None)
        return
    named = []
    if not (only.entities or only.types or only.parts):
        query = f"SELECT id FROM papers WHERE {NAMED} {where} ORDER BY id LIMIT ?"
        name = bare_name(text)
        named = [paper for (paper,) in store.execute(query, (name, name, *values, limit or -1))]
    yield from (Hit(paper_of(store, paper), None, None) for paper in named)
    if named:
        where += f" AND +rowid NOT IN ({', '.join(map(str, named))})"
    ranked = store.execute(
        f"SELECT rowid, {BM25} FROM words WHERE words MATCH ? {where} ORDER BY 2, 1 LIMIT ?",
        (expression.ranking, *values, limit - len(named) if limit else -1),
    )
    while scores := dict(ranked.fetchmany(HITS_AT_ONCE)):
        places = best_places(store, expression.marking, list(scores))
        for paper, score in scores.items():
            yield Hit(paper_of(store, paper), float(f"{-score:.4g}"), places.get(paper))


@dataclass(frozen=True)
class Expression:
    ranking: str
    marking: str  # only what a snippet should show


def expression_of(store: Store, text: str, only: Filters) -> Expression | None:
    columns = filters.columns_of(only.parts)
    if not (text.strip() or only.entities or only.types):
        if columns:
            raise UsageError("a part only says where to look", "give words or an entity too")
        return None
    words = parse(text)
    wanted = words.wanted or ([[quoted("")]] if text.strip() else [])  # signs alone match nothing
    entities = [
        [quoted(tag(ENTITY, entity)) for entity in filters.entities_named(store, name)]
        for name in only.entities
    ]
    types = [[quoted(tag(TYPE, filters.type_named(store, name)))] for name in only.types]
    if words.together:
        # Whatever has the phrase has each of its words, so this adds to scores and not to hits.
        wanted = [[*wanted[0], words.together], *wanted[1:]]
    ranking = within(columns, all_of([*wanted, *entities, *types]))
    if words.unwanted:
        ranking = f"({ranking}) NOT {any_of(words.unwanted)}"
    return Expression(ranking, within(columns, all_of(wanted + entities or types)))


def paper_conditions(store: Store, only: Filters) -> list[filters.Condition]:
    return [
        *([filters.in_years(only.years)] if only.years else []),
        *(filters.by_author(store, name) for name in only.authors),
        *(filters.labelled(store, "collection", name) for name in only.collections),
        *(filters.labelled(store, "tag", name) for name in only.tags),
    ]
