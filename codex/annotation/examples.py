"""Which text counts as an example, when papers are only partly annotated.

Words that nobody has looked at say nothing, so they must not be learned as "no concept". A passage
that is done counts whole. Of any other, only the sentences count in which the user decided
something, and without the words that look like a mention that was passed over.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from codex.annotation.anchoring import Place
from codex.annotation.passages import Passage, excerpt, passages_in
from codex.annotation.store import Project
from codex.corpora.annotated import Annotation, Statement, Text
from codex.entities.tokens import TOKEN

MIN_DOUBT = 0.3  # the score of an unanswered suggestion whose words are not learned from
MAX_NAME_TOKENS = 8

Name = tuple[str, ...]


class Types(NamedTuple):
    """What models and exports call each concept and relation."""

    concepts: Mapping[int, str]
    relations: Mapping[int, str]


def types_of(project: Project) -> Types:
    return Types(*(dict(project.execute(f"SELECT id, type FROM {t}")) for t in Types._fields))


def name_of(text: str) -> Name:
    return tuple(TOKEN.findall(text.lower()))


def marked_names(project: Project) -> set[Name]:
    """Of the development papers."""
    query = "SELECT text FROM marks JOIN papers ON papers.id = paper WHERE role = 'development'"
    return {name_of(text) for (text,) in project.execute(query)}


def papers_in(project: Project, role: str) -> list[int]:
    return [row[0] for row in project.execute("SELECT id FROM papers WHERE role = ?", (role,))]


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


def certain(passage: Passage, names: set[Name]) -> Iterator[Place]:
    """What is `decided`, less unmarked words that are suggested, or are marked elsewhere."""
    suggested = [(s.start, s.end) for s in passage.suggestions if s.score >= MIN_DOUBT]
    for place in decided(passage):
        doubts = [] if passage.done else [*suggested, *_named(passage.text, place, names)]
        opening = place.start
        for start, end in sorted(doubts):
            inside = place.start <= start and end <= place.end
            if inside and not any(s.start < end and start < s.end for s in passage.spans):
                if opening < start:
                    yield Place(passage.id, opening, start)
                opening = max(opening, end)
        if opening < place.end:
            yield Place(passage.id, opening, place.end)


def as_text(name: str, passages: Sequence[Passage], places: Iterable[Place], types: Types) -> Text:
    """A line for each place, with the marks and statements that lie in them."""
    numbered = {passage.id: passage for passage in passages}
    lines, offset = [], 0
    marks: dict[int, Annotation] = {}
    for number, start, end in places:
        passage, shift = numbered[number], offset - start
        for span in passage.spans:
            if not span.rejected and start <= span.start and span.end <= end:
                kind = types.concepts[span.concept]
                marks[span.id] = Annotation(span.start + shift, span.end + shift, kind)
        lines.append(passage.text[start:end])
        offset += end - start + 1
    statements = [
        Statement(types.relations[each.relation], marks[each.head], marks[each.tail])
        for passage in passages
        for each in passage.statements
        if not each.rejected and each.head in marks and each.tail in marks
    ]
    return Text(name, "\n".join(lines), list(marks.values()), statements)


def lessons(project: Project) -> tuple[list[Text], list[Text]]:
    """Of the development papers: the texts for the tagger, and those for relations."""
    types, names = types_of(project), marked_names(project)
    tagged: list[Text] = []
    joined: list[Text] = []
    for paper in papers_in(project, "development"):
        passages = passages_in(project, paper)
        for texts, places in (
            (tagged, [place for passage in passages for place in certain(passage, names)]),
            (joined, [place for passage in passages for place in related(passage)]),
        ):
            if places:
                texts.append(as_text(str(paper), passages, places, types))
    return tagged, joined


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


def _named(text: str, place: Place, names: set[Name]) -> Iterator[tuple[int, int]]:
    tokens = list(TOKEN.finditer(text, place.start, place.end))
    words = tuple(token[0].lower() for token in tokens)
    for first in range(len(words)):
        for stop in range(first + 1, min(first + MAX_NAME_TOKENS, len(words)) + 1):
            if words[first:stop] in names:
                yield tokens[first].start(), tokens[stop - 1].end()
