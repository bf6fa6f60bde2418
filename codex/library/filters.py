"""What a search may be narrowed to, as terms of the index or as conditions on papers."""

import json
import re
from collections.abc import Sequence

from codex.errors import UsageError
from codex.library.parts import COLUMNS, PARTS, part_of
from codex.library.query import any_of, quoted, within
from codex.library.store import Store
from codex.library.terms import phrase, terms
from codex.resources import BUILTIN

YEARS = re.compile(r"\s*(\d{4})?\s*(?:(-|–|\.\.|:)\s*(\d{4})?)?\s*")
MESH_NUMBER = re.compile(r"(?:MESH:)?([CD]\d{6,9})", re.IGNORECASE)
MESH = "http://id.nlm.nih.gov/mesh/"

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

    known = store.execute("SELECT DISTINCT name FROM labels WHERE kind = ?", (kind,))
    return (
        "SELECT paper FROM labels JOIN listings USING (entry)"
        " WHERE kind = ? AND name IN (SELECT value FROM json_each(?))",
        (kind, json.dumps([label for (label,) in known if fits(label)])),
    )
