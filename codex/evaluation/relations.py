"""Score the relations that the shipped models find."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from codex.corpora.annotated import Annotation, Statement, Text, arguments_of
from codex.corpora.renumbered import renumbered
from codex.evaluation.entities import Rows, Tally, entity_spans
from codex.kg.catalog import open_graph
from codex.pipeline.options import Options
from codex.pipeline.stages import extract
from codex.relations import shipped_classifier
from codex.resources import BUILTIN


def score_facts(texts: Iterable[Text], advance: Callable[[], None]) -> Rows:
    """Between linked concepts: by today's MeSH identifiers, and by those that the corpus has."""
    current, printed, graph = Tally(), Tally(), open_graph(BUILTIN)
    for text in texts:
        document = extract(text.text.encode(), "text.txt", Options())
        links = {entity.id: entity.link.id for entity in document.entities if entity.link}
        found = {
            (relation.type, links[relation.head], links[relation.tail])
            for relation in document.relations
            if relation.head in links and relation.tail in links
        }
        current.add(set(renumbered(text, graph).facts), found)
        printed.add(set(text.facts), found)
        advance()
    old = {f"{name}, identifiers as printed": row for name, row in printed.rows().items()}
    return current.rows() | old


def score_statements(texts: Iterable[Text], advance: Callable[[], None]) -> Rows:
    """Between mentions: from the bare text, and then with the annotated mentions given."""
    bare, given = Tally(), Tally()
    for text in texts:
        bare.add(set(text.statements), set(_extracted(text)))
        findings = shipped_classifier().find([text.text], arguments_of(text))
        listed = text.annotations
        given.add(
            set(text.statements), {(f.type, listed[f.head], listed[f.tail]) for f in findings}
        )
        advance()
    return bare.rows() | {f"{name}, both given": row for name, row in given.rows().items()}


def _extracted(text: Text) -> Iterator[Statement]:
    document = extract(text.text.encode(), "text.txt", Options())
    spans = entity_spans(document, text.text)
    for relation in document.relations:
        head, tail = (
            _annotated(spans[end], text.annotations) for end in (relation.head, relation.tail)
        )
        yield Statement(relation.type, head, tail)


def _annotated(found: tuple[str, int, int], annotations: Sequence[Annotation]) -> Annotation:
    """The annotation of its type that it overlaps, as corpora differ on where a name ends."""
    kind, start, end = found
    fitting = (a for a in annotations if a.type == kind and a.start < end and start < a.end)
    return next(fitting, Annotation(start, end, kind))
