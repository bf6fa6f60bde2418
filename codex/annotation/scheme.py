"""What a project looks for: its concepts, and the relations between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from codex.annotation.errors import LOOK_AGAIN, Conflict
from codex.annotation.history import action
from codex.annotation.store import Project, count, insert, named, row_of
from codex.annotation.wording import counted, quoted
from codex.errors import LimitError, UsageError
from codex.library.papers import update

Table = Literal["concepts", "relations"]
MAX_TERMS = 50  # of each kind: a tagger's training time grows with the square of its concepts
MAX_NOTE_LENGTH = 1000
USES = {"concepts": ("spans", "concept"), "relations": ("statements", "relation")}


@dataclass(frozen=True)
class Definition:
    """Only a relation has a head and a tail: the concepts that it leads from and to."""

    name: str
    note: str = ""
    head: int | None = None
    tail: int | None = None


@dataclass
class Term:
    """A concept or a relation. `type` is its name in models and exports."""

    id: int
    name: str
    type: str
    note: str
    uses: int
    head: int | None = None
    tail: int | None = None


@dataclass(frozen=True)
class Proposal:
    """A term of a mind map, whose concepts have names but no ids yet."""

    name: str
    note: str = ""
    head: str | None = None
    tail: str | None = None


def list_terms(project: Project, table: Table) -> list[Term]:
    rows = project.execute(f"SELECT * FROM {table} ORDER BY id").fetchall()
    return [Term(**row, uses=_uses(project, table, row["id"])) for row in rows]


def define(project: Project, table: Table, definition: Definition) -> int:
    with action(project, f"Add {quoted(definition.name)}"):
        return _add(project, table, definition)


def redefine(project: Project, table: Table, term: int, new: Definition, old: Definition) -> None:
    """Its annotations stay. `old` is what the user saw, which must still be true."""
    with action(project, f"Change {quoted(old.name)}"):
        row = dict(row_of(project, table, term))
        if any(row.get(field) != value for field, value in vars(old).items()):
            raise Conflict(f"{quoted(old.name)} is not as it was", LOOK_AGAIN)
        update(project, table, term, _columns(project, table, new, term))


def remove_term(project: Project, table: Table, term: int, uses: int, into: int | None) -> None:
    """Its annotations go `into` another term, or are removed. The user was told of `uses`."""
    with action(project) as step:
        name = quoted(row_of(project, table, term)["name"])
        if (found := _uses(project, table, term)) != uses:
            raise Conflict(f"{name} has {counted(found, 'annotation')} by now", LOOK_AGAIN)
        step.label = f"Delete {name}"
        if into is not None:
            step.label = f"Merge {name} into {quoted(row_of(project, table, into)['name'])}"
            _merge(project, table, term, into)
        project.execute(f"DELETE FROM {table} WHERE id = ?", (term,))


def adopt(project: Project, concepts: Sequence[Proposal], relations: Sequence[Proposal]) -> None:
    """Add the terms that the project lacks. Those that it has stay as they are."""

    def known(table: Table, name: str | None) -> int | None:
        query = f"SELECT id FROM {table} WHERE type = ?"
        found = project.execute(query, (name and named(name)[1],)).fetchone()
        return found[0] if found else None

    with action(project, "Import a mind map"):
        for concept in concepts:
            if not known("concepts", concept.name):
                _add(project, "concepts", Definition(concept.name, concept.note))
        for relation in relations:
            if not known("relations", relation.name):
                ends = known("concepts", relation.head), known("concepts", relation.tail)
                _add(project, "relations", Definition(relation.name, relation.note, *ends))


def _uses(project: Project, table: Table, term: int) -> int:
    annotations, column = USES[table]
    return count(project, f"{annotations} WHERE {column} = ? AND rejected = 0", term)


def _add(project: Project, table: Table, definition: Definition) -> int:
    if count(project, table) >= MAX_TERMS:
        raise LimitError(f"a project has at most {MAX_TERMS} {table}", "share them among several")
    return insert(project, table, **_columns(project, table, definition, None))


def _columns(
    project: Project, table: Table, definition: Definition, term: int | None
) -> dict[str, object]:
    name, key = named(definition.name)
    query = f"SELECT name FROM {table} WHERE type = ? AND id IS NOT ?"
    if other := project.execute(query, (key, term)).fetchone():
        raise Conflict(f"there is {quoted(other[0])} already", "choose another name")
    if len(definition.note) > MAX_NOTE_LENGTH:
        raise LimitError("the note is too long", f"use at most {MAX_NOTE_LENGTH:,} characters")
    ends = {"head": definition.head, "tail": definition.tail} if table == "relations" else {}
    for concept in (end for end in ends.values() if end is not None):
        row_of(project, "concepts", concept)
    return {"name": name, "type": key, "note": definition.note.strip(), **ends}


def _merge(project: Project, table: Table, term: int, into: int) -> None:
    """Rejections are dropped, as what is not the one may well be the other."""
    if term == into:
        raise UsageError("nothing can be merged into itself", "choose another")
    annotations, column = USES[table]
    same = "passage, start, end" if table == "concepts" else "head, tail"
    project.execute(
        f"DELETE FROM {annotations} WHERE {column} = ? AND rejected"
        f" AND ({same}) IN (SELECT {same} FROM {annotations} WHERE {column} = ? AND NOT rejected)",
        (into, term),
    )
    project.execute(
        f"UPDATE OR IGNORE {annotations} SET {column} = ? WHERE {column} = ? AND NOT rejected",
        (into, term),
    )
    for end in ("head", "tail") if table == "concepts" else ():
        project.execute(f"UPDATE relations SET {end} = ? WHERE {end} = ?", (into, term))
