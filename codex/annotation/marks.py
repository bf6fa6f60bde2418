"""Marking and rejecting spans, and the statements that relate two marks.

Marks never overlap, as a tagger gives each word one label. A rejection says that some words are
not a concept, or that two marks are not in a relation, and keeps that from being suggested again.
"""

import sqlite3

from codex.annotation.anchoring import Place, quote, whole_words
from codex.annotation.errors import LOOK_AGAIN, Conflict
from codex.annotation.history import action
from codex.annotation.store import Project, insert, row_of
from codex.annotation.wording import quoted
from codex.errors import UsageError

SAME_SPAN = "passage = ? AND start = ? AND end = ? AND concept = ?"


def mark(project: Project, place: Place, concept: int, replaces: int | None = None) -> int:
    """A mark that `replaces` another takes over its statements."""
    with action(project) as step:
        name = row_of(project, "concepts", concept)["name"]
        passage = row_of(project, "passages", place.passage)
        place = _in_words(passage, place)
        if replaces is not None and row_of(project, "marks", replaces)["paper"] != passage["paper"]:
            raise UsageError("that mark belongs to another paper", "place it in its own")
        for other in overlapping(project, place):
            if (other["start"], other["end"], other["concept"]) == (*place[1:], concept) and (
                replaces in (None, other["id"])
            ):
                return int(other["id"])
            if other["id"] != replaces:
                raise Conflict(
                    f"{quoted(other['text'])} is marked already", "change or remove that mark"
                )
        number = write_span(project, passage, place, concept, rejected=False)
        for end in ("head", "tail"):
            project.execute(f"UPDATE statements SET {end} = ? WHERE {end} = ?", (number, replaces))
        project.execute("DELETE FROM spans WHERE id = ?", (replaces,))
        step.label = f"Mark {quoted(passage['text'][place.start : place.end])} as {name}"
    return number


def reject(project: Project, place: Place, concept: int) -> None:
    with action(project) as step:
        name = row_of(project, "concepts", concept)["name"]
        passage = row_of(project, "passages", place.passage)
        place = _in_words(passage, place)
        words = quoted(passage["text"][place.start : place.end])
        if project.execute(f"SELECT 1 FROM marks WHERE {SAME_SPAN}", (*place, concept)).fetchone():
            raise Conflict(f"{words} is marked as {name}", LOOK_AGAIN)
        write_span(project, passage, place, concept, rejected=True)
        step.label = f"Reject {words} as {name}"


def remove_span(project: Project, span: int) -> None:
    """A mark goes with its statements."""
    with action(project) as step:
        found = row_of(project, "spans", span)
        kind = "rejection" if found["rejected"] else "mark"
        step.label = f"Remove the {kind} of {quoted(found['text'])}"
        project.execute("DELETE FROM spans WHERE id = ?", (span,))


def relate(project: Project, relation: int, head: int, tail: int, rejected: bool = False) -> None:
    with action(project) as step:
        kind = row_of(project, "relations", relation)
        ends = {"head": row_of(project, "marks", head), "tail": row_of(project, "marks", tail)}
        passages = {span["passage"] for span in ends.values()}
        if head == tail or len(passages) > 1 or None in passages:
            raise UsageError("a relation joins two marks of one passage", "choose two such marks")
        for end, span in ends.items():
            if not rejected and kind[end] not in (None, span["concept"]):
                wanted = row_of(project, "concepts", kind[end])["name"]
                raise UsageError(
                    f"{kind['name']} leads {'from' if end == 'head' else 'to'} {wanted}",
                    "choose another relation, or change this one's concepts",
                )
        query = "SELECT id, rejected FROM statements WHERE (relation, head, tail) = (?, ?, ?)"
        known = project.execute(query, (relation, head, tail)).fetchone()
        if known and known["rejected"] == rejected:
            return
        if known and rejected:
            raise Conflict("these two are related already", LOOK_AGAIN)
        if known:
            project.execute("DELETE FROM statements WHERE id = ?", (known["id"],))
        insert(project, "statements", relation=relation, head=head, tail=tail, rejected=rejected)
        first, second = (quoted(span["text"]) for span in ends.values())
        step.label = f"{'Reject' if rejected else 'Relate'} {first} {kind['name']} {second}"


def remove_statement(project: Project, statement: int) -> None:
    with action(project) as step:
        relation = row_of(project, "statements", statement)["relation"]
        step.label = f"Remove a relation {quoted(row_of(project, 'relations', relation)['name'])}"
        project.execute("DELETE FROM statements WHERE id = ?", (statement,))


def overlapping(project: Project, place: Place) -> list[sqlite3.Row]:
    query = "SELECT * FROM marks WHERE passage = ? AND end > ? AND start < ?"
    return project.execute(query, place).fetchall()


def write_span(
    project: Project, passage: sqlite3.Row, place: Place, concept: int, *, rejected: bool
) -> int:
    """It overrules a rejection of the same words as the same concept."""
    project.execute(f"DELETE FROM spans WHERE {SAME_SPAN} AND rejected", (*place, concept))
    words = quote(passage["text"], place.start, place.end)
    columns = {"paper": passage["paper"], **place._asdict(), **words._asdict()}
    return insert(project, "spans", concept=concept, rejected=rejected, **columns)


def _in_words(passage: sqlite3.Row, place: Place) -> Place:
    text = passage["text"]
    inside = place.start >= 0 and place.end <= len(text)
    if not (inside and (span := whole_words(text, place.start, place.end))):
        raise UsageError(f"{place.start}-{place.end} holds no word of the passage", "select some")
    return Place(place.passage, *span)
