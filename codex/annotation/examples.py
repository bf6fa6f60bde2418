"""Which text counts as an example, when papers are only partly annotated.

Words that nobody has looked at say nothing, so they must not be learned as "no concept". A passage
that is done counts whole. Of any other, only the sentences in which the user decided something do.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from codex.annotation.anchoring import Place
from codex.annotation.passages import Passage, excerpt, passages_in
from codex.annotation.store import Project
from codex.corpora.annotated import Annotation, Statement, Text
from codex.entities.tokens import TOKEN

Name = tuple[str, ...]


class Types(NamedTuple):
    """What models and exports call each concept and relation."""

    concepts: Mapping[int, str]
    relations: Mapping[int, str]


def types_of(project: Project) -> Types:
    query = "SELECT id, type FROM {} ORDER BY id"
    return Types(*(dict(project.execute(query.format(table))) for table in Types._fields))


def name_of(text: str) -> Name:
    return tuple(TOKEN.findall(text.lower()))


def marked_names(project: Project) -> set[Name]:
    """Of the development papers."""
    query = "SELECT text FROM marks JOIN papers ON papers.id = paper WHERE role = 'development'"
    return {name_of(text) for (text,) in project.execute(query)}


def papers_in(project: Project, role: str) -> list[int]:
    return [row[0] for row in project.execute("SELECT id FROM papers WHERE role = ?", (role,))]


def development(project: Project) -> list[list[Passage]]:
    """The passages of each development paper that have something to learn from."""
    papers = (passages_in(project, paper) for paper in papers_in(project, "development"))
    return [kept for paper in papers if (kept := list(filter(decided, paper)))]


def whole(passage: Passage) -> list[Place]:
    return [Place(passage.id, 0, len(passage.text))]


def decided(passage: Passage) -> list[Place]:
    """The sentences with a mark or a rejection."""
    return _sentences(passage, ((span.start, span.end) for span in passage.spans))


def related(passage: Passage) -> list[Place]:
    """The sentences in which two marks that are not related can be taken to be unrelated."""
    ends = {end for each in passage.statements for end in (each.head, each.tail)}
    return _sentences(
        passage, ((span.start, span.end) for span in passage.spans if span.id in ends)
    )


def as_text(name: str, passages: Sequence[Passage], places: Iterable[Place], types: Types) -> Text:
    """A line for each place, with the marks and statements that lie in them."""
    numbered = {passage.id: passage for passage in passages}
    lines, offset = [], 0
    marks: dict[int, Annotation] = {}
    unfinished, rejections = [], []
    for number, start, end in places:
        passage, shift = numbered[number], offset - start
        for span in passage.spans:
            if start <= span.start and span.end <= end:
                moved = span.start + shift, span.end + shift
                if span.rejected:
                    rejections.append(moved)
                else:
                    marks[span.id] = Annotation(*moved, types.concepts[span.concept])
        if not passage.done:
            unfinished.append((offset, end + shift))
        lines.append(passage.text[start:end])
        offset += end - start + 1
    statements = [
        Statement(types.relations[each.relation], marks[each.head], marks[each.tail])
        for passage in passages
        for each in passage.statements
        if not each.rejected and each.head in marks and each.tail in marks
    ]
    text = Text(name, "\n".join(lines), list(marks.values()), statements)
    return replace(text, unfinished=unfinished, rejections=rejections)


def with_relations_judged(paper: Sequence[Passage], types: Types) -> Text:
    """What a relation classifier may learn from."""
    return as_text("", paper, [place for passage in paper for place in related(passage)], types)


def _sentences(passage: Passage, spans: Iterable[tuple[int, int]]) -> list[Place]:
    """Neighbours are joined, so that no mark is cut in two."""
    if passage.done:
        return whole(passage)
    places: list[Place] = []
    for span in sorted(spans):
        around = excerpt(passage.text, Place(passage.id, *span))
        if places and around.opening <= places[-1].end:
            places[-1] = places[-1]._replace(end=max(places[-1].end, around.closing))
        else:
            places.append(Place(passage.id, around.opening, around.closing))
    return places
