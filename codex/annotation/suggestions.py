"""What the last model found in the development papers, and the user has not yet decided on.

Validation papers get none: a score on the model's own proposals would flatter it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from codex.annotation.anchoring import Place
from codex.annotation.examples import Types
from codex.annotation.passages import Excerpt, Passage, Suggestion, excerpt, passages_of
from codex.annotation.scoring import document_of, marked_entities
from codex.annotation.store import Project, count
from codex.entities.reading import read
from codex.entities.tagger import load_tagger
from codex.relations import find_relations

# Below what extraction takes: a model that knows few examples is too modest about new names.
LEAST_SCORE = 0.1

Row = tuple[int, int, int, float, int | None, int | None, int | None, int | None]


@dataclass
class Queue:
    total: int
    suggestions: list[Suggestion]
    excerpts: list[Excerpt]
    passages: list[Passage]


def least_certain(project: Project, limit: int, concept: int | None = None) -> Queue:
    """Those nearest to an even chance come first, as their answers teach the most."""
    rows = "undecided WHERE ?1 ISNULL OR concept = ?1"
    found = project.execute(
        f"SELECT * FROM {rows} ORDER BY abs(score - 0.5), id LIMIT ?2", (concept, limit)
    )
    suggestions = [Suggestion(**row) for row in found]
    passages = {each.id: each for each in passages_of(project, (s.passage for s in suggestions))}
    excerpts = [
        excerpt(passages[each.passage].text, Place(each.passage, each.start, each.end))
        for each in suggestions
    ]
    return Queue(count(project, rows, concept), suggestions, excerpts, list(passages.values()))


def suggest(passages: Sequence[Passage], model: Path, types: Types) -> Iterator[Row]:
    """For one paper: mentions, and relations between the marks that it has."""
    concepts = {name: number for number, name in types.concepts.items()}
    readings, _ = read([passage.text for passage in passages])
    for reading, mentions in zip(
        readings, load_tagger(model).tag(readings, LEAST_SCORE), strict=True
    ):
        for mention in mentions:
            place = passages[reading.passage].id, *reading.sentence.span(*mention[:2])
            yield *place, mention.score, concepts[mention.type], None, None, None
    relations = {name: number for number, name in types.relations.items()}
    document = document_of(passages)
    document.entities = marked_entities(passages, types)
    marks = {entity.id: entity for entity in document.entities}
    for relation in find_relations(document, [model]):
        head, tail = marks[relation.head], marks[relation.tail]
        place = int(head.passage), min(head.start, tail.start), max(head.end, tail.end)
        yield *place, relation.score, None, relations[relation.type], int(head.id), int(tail.id)


def replace_suggestions(project: Project, rows: Iterable[Row]) -> None:
    """Without those of which the user has removed some part while they were made."""
    project.execute("DELETE FROM suggestions")
    project.executemany(
        """INSERT INTO suggestions SELECT NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8
        WHERE ?1 IN (SELECT id FROM passages) AND (
            ?5 IN (SELECT id FROM concepts) OR ?6 IN (SELECT id FROM relations)
            AND ?7 IN (SELECT id FROM spans) AND ?8 IN (SELECT id FROM spans))""",
        rows,
    )
