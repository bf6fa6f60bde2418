"""What a search may be narrowed to, as terms of the index or as conditions on papers."""

import json
import re
from collections.abc import Sequence
from difflib import get_close_matches

from codex.errors import UsageError
from codex.library.parts import COLUMNS, PARTS, part_of
from codex.library.query import any_of, quoted, within
from codex.library.store import Store
from codex.library.terms import TYPE, phrase, tag, terms
from codex.resources import BUILTIN

YEARS = re.compile(r"\s*(\d{4})?\s*(?:(-|–|\.\.|:)\s*(\d{4})?)?\s*")
MESH_NUMBER = re.compile(r"(?:MESH:)?([CD]\d{6,9})", re.IGNORECASE)
MESH = "http://id.nlm.nih.gov/mesh/"
TYPE_NAMES = {"corpus": "data set", "funding": "funder"}  # what people call them
MOST_CHOICES = 30

Condition = tuple[str, tuple[object, ...]]
"""A query for papers' ids, and its values."""


def snake_case(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def columns_of(parts: Sequence[str]) -> list[str]:
    known = {part.removesuffix("s"): part for part in PARTS}  # "tables" and "method" will do
    try:
        wanted = {known[snake_case(part).removesuffix("s")] for part in parts}
    except KeyError as error:
        raise UsageError(
            f"papers have no part {error}", f"choose from {', '.join(PARTS)}"
        ) from None
    return [column for column in COLUMNS if part_of(column) in wanted]


def type_named(store: Store, name: str) -> str:
    """A type that some paper mentions, by its own name or the one that `stats` prints."""
    called = {shown.replace(" ", ""): kind for kind, shown in TYPE_NAMES.items()}
    given = snake_case(name)
    singular = given.removesuffix("s")
    for kind in (given, called.get(singular.replace("_", ""), singular)):
        query = "SELECT 1 FROM words WHERE words MATCH ?"
        if store.execute(query, (quoted(tag(TYPE, kind)),)).fetchone():
            return kind
    known = [kind for (kind,) in store.execute("SELECT DISTINCT type FROM mentions")]
    raise unknown("entity type", name, known)


def unknown(what: str, name: str, known: Sequence[str]) -> UsageError:
    """A slip of the finger must not look like a search that found nothing."""
    if len(known) > MOST_CHOICES:
        remedy = f"the nearest are {', '.join(get_close_matches(name, known, cutoff=0))}"
    else:
        remedy = f"choose from {', '.join(sorted(known))}" if known else "it has none at all"
    return UsageError(f"the library has no {what} {name!r}", remedy)


def entities_named(store: Store, name: str) -> list[str]:
    """What the library's papers mean by a name, or else what the built-in graph does."""
    if number := MESH_NUMBER.fullmatch(name):
        return [MESH + number[1].upper()]
    if "://" in name or name.startswith("urn:"):
        return [name]
    key = phrase(name)
    printed = [e for (e,) in store.execute("SELECT entity FROM names WHERE name = ?", (key,))]
    linked = any(entity != key for entity in printed)
    return printed if linked else [key, name, *in_graph(name)]


def in_graph(name: str) -> list[str]:
    from codex.kg.catalog import open_graph
    from codex.kg.names import name_key

    graph = open_graph(BUILTIN)
    senses = graph.senses(name_key(name))
    firmest = max((sense.standing for sense in senses), default=None)
    return [graph.concept(sense.entity).id for sense in senses if sense.standing == firmest]


def in_years(text: str) -> Condition:
    span = YEARS.fullmatch(text)
    if span and (span[1] or span[3]):
        first, last = int(span[1] or 0), int((span[3] if span[2] else span[1]) or 9999)
        if first <= last:
            return "SELECT id FROM papers WHERE year BETWEEN ? AND ?", (first, last)
    raise UsageError(f"{text!r} is no choice of years", "write 2020, 2015-2020 or 2015-")


def by_author(store: Store, name: str) -> Condition:
    """A family name, with any given names or initials before or after it."""
    words = terms(name)
    telling = [quoted(word) for word in words if len(word) > 1] or [quoted(phrase(name))]
    candidates = store.execute(
        "SELECT paper, given, family FROM authors"
        " WHERE paper IN (SELECT rowid FROM words WHERE words MATCH ?)",
        (within(["authors"], any_of(telling)),),
    )
    papers = [paper for paper, given, family in candidates if is_called(words, given, family)]
    return "SELECT value FROM json_each(?)", (json.dumps(papers),)


def is_called(words: Sequence[str], given: str | None, family: str) -> bool:
    surnames = terms(family)
    others = [word for word in words if word not in surnames]
    if len(others) == len(words):
        return False
    forenames = terms(given or "")
    initials = "".join(name[0] for name in forenames)
    return all(
        initials.startswith(word) or any(name.startswith(word) for name in forenames)
        for word in others
    )


def labelled(store: Store, kind: str, name: str) -> Condition:
    """A collection is named by any run of its path, and takes in the collections under it."""

    def fits(label: str) -> bool:
        if kind == "tag":
            return label.casefold() == name.casefold()
        return f"/{name.strip('/').casefold()}/" in f"/{label.casefold()}/"

    query = "SELECT DISTINCT name FROM labels WHERE kind = ?"
    known = [label for (label,) in store.execute(query, (kind,))]
    if not (meant := list(filter(fits, known))):
        raise unknown(kind, name, known)
    return (
        "SELECT paper FROM labels JOIN listings USING (entry)"
        " WHERE kind = ? AND name IN (SELECT value FROM json_each(?))",
        (kind, json.dumps(meant)),
    )
