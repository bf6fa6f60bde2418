"""A model's scores and mistakes on the validation papers, as `codex extract` would make them.

It reads whole papers, and is judged only where the user has decided something.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from codex.annotation.anchoring import Place, quote
from codex.annotation.examples import Name, Types, decided, name_of, related
from codex.annotation.passages import Passage
from codex.document import Document, Entity, Paragraph, Section, Source
from codex.entities import find_entities
from codex.evaluation.entities import Tally
from codex.relations import find_relations

MISTAKES_KEPT = 50  # for each class
Fault = Literal["missed", "not marked", "other bounds", "other class"]


class Finding(NamedTuple):
    """A mention, or a relation with the place that covers both its ends."""

    type: str
    place: Place
    ends: tuple[Place, ...] = ()


@dataclass
class Mistake:
    fault: Fault
    paper: int
    passage: int
    start: int
    end: int
    before: str
    text: str
    after: str
    instead: str | None = None  # the words or the class that the model gave


@dataclass
class Score:
    """A figure is None where there was nothing to divide by. `type` is None for the sum."""

    type: str | None
    learned: int  # examples in the development set
    count: int = 0  # and in the validation set
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None
    new: int = 0  # of `count`, the mentions whose words no development paper has marked
    new_found: int = 0
    errors: int = 0
    mistakes: list[Mistake] = field(default_factory=list)


class Marker:
    """Compares the mentions, or the relations, of one paper after another."""

    def __init__(self, judged: Callable[[Passage], list[Place]], known: set[Name]) -> None:
        self._judged, self._known = judged, known
        self._tally = Tally()
        self._new: defaultdict[str, list[bool]] = defaultdict(list)
        self._mistakes: defaultdict[str, list[Mistake]] = defaultdict(list)

    def add(self, passages: Sequence[Passage], marked: set[Finding], found: set[Finding]) -> None:
        numbered = {passage.id: passage for passage in passages}
        judged = {passage.id: self._judged(passage) for passage in passages}
        found = {f for f in found if any(_meet(f.place, p) for p in judged[f.place.passage])}
        self._tally.add(marked, found)
        for finding in marked:
            words = _words(numbered[finding.place.passage], finding)
            if not finding.ends and name_of(words) not in self._known:
                self._new[finding.type].append(finding in found)
        extra = found - marked
        for missed in sorted(marked - found):
            passage = numbered[missed.place.passage]
            rival = min((each for each in extra if _rivals(each, missed)), default=None)
            if rival is None:
                self._note("missed", passage, missed)
            elif rival.type == missed.type:
                self._note("other bounds", passage, missed, _words(passage, rival))
            else:
                self._note("other class", passage, missed, rival.type)
            extra -= {rival}
        for finding in sorted(extra):
            self._note("not marked", numbered[finding.place.passage], finding)

    def scores(self, types: Iterable[str], learned: Counter[str]) -> list[Score]:
        rows = self._tally.rows(whole="")
        scores = []
        for name in types:
            mistakes, new = self._mistakes[name], self._new[name]
            score = _score(name, learned[name], rows.get(name, {}))
            score.new, score.new_found = len(new), sum(new)
            score.errors, score.mistakes = len(mistakes), mistakes[:MISTAKES_KEPT]
            scores.append(score)
        if rows:
            total = _score(None, learned.total(), rows.get("") or next(iter(rows.values())))
            total.new, total.new_found = (
                sum(s.new for s in scores),
                sum(s.new_found for s in scores),
            )
            scores.append(total)
        return scores

    def _note(
        self, fault: Fault, passage: Passage, finding: Finding, instead: str | None = None
    ) -> None:
        _, start, end = finding.place
        before, text, after = quote(passage.text, start, end)
        if len(before) < start:
            before = "…" + before.partition(" ")[2]
        if end + len(after) < len(passage.text):
            after = after.rpartition(" ")[0] + "…"
        mistake = Mistake(fault, passage.paper, *finding.place, before, text, after, instead)
        self._mistakes[finding.type].append(mistake)


def mark_papers(
    papers: Iterable[Sequence[Passage]], model: Path, types: Types, known: set[Name]
) -> tuple[Marker, Marker]:
    """For mentions, and for the relations between the mentions that the model itself found."""
    mentions, relations = Marker(decided, known), Marker(related, known)
    for passages in papers:
        if not any(map(decided, passages)):
            continue
        document = document_of(passages)
        document.entities = find_entities(document, [model])
        marked, found = _mentions(marked_entities(passages, types)), _mentions(document.entities)
        mentions.add(passages, set(marked.values()), set(found.values()))
        stated = {
            _relation(
                types.relations[each.relation], marked[str(each.head)], marked[str(each.tail)]
            )
            for passage in passages
            for each in passage.statements
            if not each.rejected and any(span.id == each.tail for span in passage.spans)
        }
        read = find_relations(document, [model])
        relations.add(
            passages, stated, {_relation(r.type, found[r.head], found[r.tail]) for r in read}
        )
    return mentions, relations


def document_of(passages: Sequence[Passage]) -> Document:
    paragraphs = [Paragraph(id=str(passage.id), text=passage.text) for passage in passages]
    sections = [Section(title="", paragraphs=paragraphs)]
    return Document(source=Source(name="", sha256=""), sections=sections)


def marked_entities(passages: Sequence[Passage], types: Types) -> list[Entity]:
    return [
        Entity(
            id=str(span.id),
            type=types.concepts[span.concept],
            text=span.text,
            passage=str(passage.id),
            start=span.start,
            end=span.end,
            score=1,
        )
        for passage in passages
        for span in passage.spans
        if not span.rejected
    ]


def _mentions(entities: Iterable[Entity]) -> dict[str, Finding]:
    return {e.id: Finding(e.type, Place(int(e.passage), e.start, e.end)) for e in entities}


def _relation(name: str, head: Finding, tail: Finding) -> Finding:
    first, second = sorted((head.place, tail.place))
    return Finding(name, first._replace(end=second.end), (head.place, tail.place))


def _meet(one: Place, other: Place) -> bool:
    return one.passage == other.passage and one.start < other.end and other.start < one.end


def _rivals(found: Finding, marked: Finding) -> bool:
    """Whether the two are of the same words, more or less."""
    return _meet(found.place, marked.place) and all(map(_meet, found.ends, marked.ends))


def _words(passage: Passage, finding: Finding) -> str:
    return passage.text[finding.place.start : finding.place.end]


def _score(name: str | None, learned: int, row: Mapping[str, float | None]) -> Score:
    figures = row.get("precision"), row.get("recall"), row.get("f1")
    return Score(name, learned, int(row.get("count") or 0), *figures)
