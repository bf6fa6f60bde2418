"""Score mentions and relations on annotated texts. Spans and types must be exact."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from statistics import fmean

from codex.corpora.annotated import Text
from codex.document import Document, Entity
from codex.pipeline.options import Options
from codex.pipeline.stages import extract

ALL = "all"
BANDS = {"score ≥ 0.9": (0.9, 2), "score 0.7–0.9": (0.7, 0.9), "score < 0.7": (0, 0.7)}

Rows = dict[str, dict[str, float | None]]
Item = tuple[Hashable, ...]
"""A mention or a relation, with its type first."""


class Tally:
    def __init__(self) -> None:
        self._annotated, self._found, self._right = (Counter[Hashable]() for _ in range(3))

    def add(self, annotated: Set[Item], found: Set[Item]) -> None:
        self._annotated.update(item[0] for item in annotated)
        self._found.update(item[0] for item in found)
        self._right.update(item[0] for item in annotated & found)

    def rows(self, whole: str = ALL) -> Rows:
        """One for each annotated type, and one for the whole if there are several."""
        types = sorted(map(str, self._annotated))
        groups = {name: [name] for name in types} | ({whole: types} if len(types) > 1 else {})
        return {name: self._row(group) for name, group in groups.items()}

    def _row(self, types: Sequence[str]) -> dict[str, float | None]:
        annotated, found, right = (
            sum(counts[name] for name in types)
            for counts in (self._annotated, self._found, self._right)
        )
        return {
            "count": annotated,
            "precision": right / found if found else None,
            "recall": right / annotated,
            "f1": 2 * right / (found + annotated),
        }


def score_texts(
    texts: Iterable[Text], options: Options, advance: Callable[[], None] = lambda: None
) -> Rows:
    """What `codex extract` finds in each text as a .txt file: mentions, then relations."""
    mentions, relations = Tally(), Tally()
    verdicts: list[tuple[Entity, bool]] = []
    for text in texts:
        document = extract(text.text.encode(), "text.txt", options)
        spans = entity_spans(document, text.text)
        annotated = {(a.type, a.start, a.end) for a in text.annotations}
        mentions.add(annotated, set(spans.values()))
        verdicts += [(entity, spans[entity.id] in annotated) for entity in document.entities]
        relations.add(_annotated_relations(text), _found_relations(document, text, spans))
        advance()
    rows = mentions.rows()
    scored = [(entity.score, right) for entity, right in verdicts if entity.type in rows]
    return rows | relations.rows("all relations") | _calibration(scored)


def _calibration(scored: Sequence[tuple[float, bool]]) -> Rows:
    """How often the mentions in each band of scores are right."""
    return {
        name: {"count": len(band), "precision": fmean(band)}
        for name, (low, high) in BANDS.items()
        if (band := [right for score, right in scored if low <= score < high])
    }


def entity_spans(document: Document, text: str) -> dict[str, tuple[str, int, int]]:
    """Each entity's type and offsets in the whole text, by its id."""
    starts, position = {}, 0
    for paragraph in document.paragraphs():
        starts[paragraph.id] = text.index(paragraph.text, position)
        position = starts[paragraph.id] + len(paragraph.text)
    return {
        e.id: (e.type, starts[e.passage] + e.start, starts[e.passage] + e.end)
        for e in document.entities
    }


def _annotated_relations(text: Text) -> set[Item]:
    return {*text.facts, *((kind, head[:2], tail[:2]) for kind, head, tail in text.statements)}


def _found_relations(document: Document, text: Text, spans: Mapping[str, Item]) -> set[Item]:
    """Between concepts where the text has its relations so, and otherwise between spans."""
    if not text.facts:
        return {(r.type, spans[r.head][1:], spans[r.tail][1:]) for r in document.relations}
    entities = {entity.id: entity for entity in document.entities}

    def concepts(entity: Entity) -> set[str]:
        """Its link; or what is annotated there, if the graph lacks its type."""
        if entity.type in ("chemical", "disease"):
            return {entity.link.id} if entity.link else set()
        return {c for a in text.annotations if a[:2] == spans[entity.id][1:] for c in a.concepts}

    return {
        (relation.type, head, tail)
        for relation in document.relations
        for head in concepts(entities[relation.head])
        for tail in concepts(entities[relation.tail])
    }
