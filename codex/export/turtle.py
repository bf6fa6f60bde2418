"""RDF as Turtle, in schema.org, CiTO, Web Annotation and CSVW.

Nodes are fragments of an IRI made from the PDF's checksum, so many papers load into one store.
"""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from urllib.parse import quote

from codex.document import Cell, Concept, Document, Entity, Metadata, Person, Reference, Table
from codex.export.grid import flat
from codex.export.numbers import number
from codex.export.wording import doi_url, full_name

_PREFIXES = {
    "cito": "http://purl.org/spar/cito/",
    "codex": "urn:codex-sci:",
    "csvw": "http://www.w3.org/ns/csvw#",
    "doco": "http://purl.org/spar/doco/",
    "oa": "http://www.w3.org/ns/oa#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "https://schema.org/",
}
_PAPER = "<#paper>"
_IN_IRI = r"(?:[\w.~!$&'()*+,;=:@/?\xa1-\ud7ff-]|%[0-9A-Fa-f]{2})*"
_IRI = re.compile(
    rf"[A-Za-z][A-Za-z0-9+.-]*:(?://[\w.-]+(?::[0-9]+)?(?![^/?#])|(?!//)){_IN_IRI}(?:#{_IN_IRI})?"
)
_PLAIN_ID = re.compile(r"[\w.-]*", re.ASCII)
_quoted = json.JSONEncoder(ensure_ascii=False).encode  # a JSON string is a Turtle string

Term = str | int | float | None
"""A string here is Turtle already; a paper's own text goes through `_text`."""


def to_turtle(document: Document) -> str:
    prefixes = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in _PREFIXES.items())
    parts = (_paper, _references, _body, _floats, _entities, _findings)
    return "\n".join(
        [
            f"@base <urn:sha256:{quote(document.source.sha256)}> .\n{prefixes}",
            *(statement for part in parts for statement in part(document)),
        ]
    )


def _text(text: str | None) -> str | None:
    return _quoted(text) if text else None


def _node(local_id: str) -> str:
    return f"<#{local_id if _PLAIN_ID.fullmatch(local_id) else quote(local_id, safe='')}>"


def _concept(concept: Concept | None) -> str | None:
    if concept is None:
        return None
    if _IRI.fullmatch(concept.id):
        return f"<{concept.id}>"
    return f"<urn:codex-sci:id:{quote(concept.id, safe='')}>"


def _pairs(properties: dict[str, Term], separator: str) -> str:
    return separator.join([f"{k} {v}" for k, v in properties.items() if v is not None and v != ""])


def _about(subject: str, properties: dict[str, Term]) -> str:
    return subject + " " + _pairs(properties, " ;\n  ") + " .\n"


def _blank(properties: dict[str, Term]) -> str:
    return f"[ {_pairs(properties, ' ; ')} ]"


def _value(value: Decimal | float | None) -> str | None:
    return None if value is None else str(value)


def _person(person: Person, position: int) -> dict[str, Term]:
    return {
        "a": "schema:Person",
        "schema:name": _text(full_name(person)),
        "schema:givenName": _text(person.given),
        "schema:familyName": _text(person.family),
        "schema:position": position + 1,
    }


def _work(work: Metadata | Reference) -> dict[str, Term]:
    journal = _blank({"a": "schema:Periodical", "schema:name": _text(work.journal)})
    return {
        "a": "schema:ScholarlyArticle" if work.journal else "schema:CreativeWork",
        "schema:name": _text(work.title),
        "schema:isPartOf": work.journal and journal,
        "schema:datePublished": _text(str(work.year or "")),
        "schema:volumeNumber": _text(work.volume),
        "schema:issueNumber": _text(work.issue),
        "schema:pageStart": _text(work.first_page),
        "schema:pageEnd": _text(work.last_page),
        "schema:sameAs": work.doi and f"<{doi_url(work.doi)}>",
    }


def _paper(document: Document) -> Iterator[str]:
    metadata = document.metadata
    authors = (
        _person(author, position)
        | {
            "schema:email": _text(author.email),
            "schema:identifier": _text(author.orcid),
            "schema:affiliation": ", ".join(f"<#aff{i}>" for i in author.affiliations),
        }
        for position, author in enumerate(metadata.authors)
    )
    pdf = {
        "a": "schema:MediaObject",
        "schema:name": _text(document.source.name),
        "schema:sha256": _text(document.source.sha256),
    }
    own: dict[str, Term] = {
        "a": "schema:ScholarlyArticle",
        "schema:abstract": _text(metadata.abstract),
        "schema:keywords": ", ".join(map(_quoted, metadata.keywords)),
        "schema:author": ",\n    ".join(map(_blank, authors)),
        "schema:encoding": _blank(dict(pdf)),
        "cito:cites": ", ".join(f"<#b{i}>" for i in range(len(document.references))),
    }
    yield _about(_PAPER, _work(metadata) | own)
    for position, affiliation in enumerate(metadata.affiliations):
        name = _text(affiliation.text)
        yield _about(f"<#aff{position}>", {"a": "schema:Organization", "schema:name": name})


def _references(document: Document) -> Iterator[str]:
    for position, reference in enumerate(document.references):
        authors = (_blank(_person(person, i)) for i, person in enumerate(reference.authors))
        own: dict[str, Term] = {
            "schema:author": ",\n    ".join(authors),
            "rdfs:label": _text(reference.raw),
            "codex:page": reference.page,
        }
        yield _about(f"<#b{position}>", _work(reference) | own)


def _part(kind: str, text: str | None, page: int | None, whole: str = _PAPER) -> dict[str, Term]:
    return {"a": kind, "schema:isPartOf": whole, "schema:text": _text(text), "codex:page": page}


def _body(document: Document) -> Iterator[str]:
    for passage in document.passages():
        if passage.id not in ("title", "abstract"):
            break
        kind = "doco:Title" if passage.id == "title" else "doco:TextChunk"
        yield _about(_node(passage.id), _part(kind, passage.text, passage.page))
    for position, section in enumerate(document.sections):
        own: dict[str, Term] = {
            "schema:name": _text(section.title),
            "schema:position": position + 1,
            "codex:level": section.level,
            "codex:role": _text(section.role),
        }
        yield _about(f"<#s{position}>", _part("doco:Section", None, section.page) | own)
        for paragraph in section.paragraphs:
            page = paragraph.regions[0].page if paragraph.regions else None
            cited = sorted({i for citation in paragraph.citations for i in citation.references})
            yield _about(
                _node(paragraph.id),
                _part("doco:Paragraph", paragraph.text, page)
                | {
                    "codex:section": f"<#s{position}>",
                    "cito:cites": ", ".join(f"<#b{i}>" for i in cited),
                },
            )


def _floats(document: Document) -> Iterator[str]:
    for figure in document.figures:
        described = _part("doco:Figure", figure.caption, figure.page)
        yield _about(_node(figure.id), described | {"schema:name": _text(figure.label)})
    for table in document.tables:
        yield from _table(table)


def _table(table: Table) -> Iterator[str]:
    names, body = flat(table)
    columns = [_node(f"{table.id}.c{col}") for col in range(len(names))]
    rows = (
        _blank({"a": "csvw:Row", "csvw:rownum": position, "csvw:describes": _record(columns, row)})
        for position, row in enumerate(body, start=1)
    )
    own: dict[str, Term] = {
        "schema:name": _text(table.label),
        "csvw:note": ", ".join(map(_quoted, table.notes)),
        "csvw:tableSchema": _blank({"csvw:column": f"( {' '.join(columns)} )"}),
        "csvw:row": ",\n    ".join(rows),
    }
    yield _about(_node(table.id), _part("csvw:Table", table.caption, table.page) | own)
    for column, name in zip(columns, names, strict=True):
        yield _about(column, {"a": "csvw:Column", "csvw:title": _text(name)})
    for meaning in table.columns:
        if meaning.type or meaning.property:
            yield _about(
                _node(f"{table.id}.c{meaning.col}"),
                {
                    "codex:type": _concept(meaning.type),
                    "codex:property": _concept(meaning.property),
                },
            )
    for cell in table.cells:
        if cell.text:
            own = {
                "codex:table": _node(table.id),
                "codex:row": cell.row,
                "codex:column": columns[cell.col],
                "rdf:value": _value(number(cell)),
                "schema:about": _concept(cell.link),
            }
            yield _about(_node(cell.id), _part("csvw:Cell", cell.text, cell.page) | own)


def _record(columns: list[str], row: list[Cell | None]) -> str:
    """A row as CSVW maps it: each column is a property."""
    filled = ((column, cell) for column, cell in zip(columns, row, strict=True) if cell)
    return _blank({column: _value(number(cell)) or _text(cell.text) for column, cell in filled})


def _entities(document: Document) -> Iterator[str]:
    yield from map(_annotation, document.entities)
    links = [entity.link for entity in document.entities]
    concepts: list[Concept | None] = [*links]
    for table in document.tables:
        concepts += [cell.link for cell in table.cells]
        concepts += [concept for c in table.columns for concept in (c.type, c.property)]
    for concept in {concept.id: concept for concept in concepts if concept}.values():
        yield f"{_concept(concept)} rdfs:label {_quoted(concept.label)} .\n"


def _annotation(entity: Entity) -> str:
    position = f"[ a oa:TextPositionSelector ; oa:start {entity.start} ; oa:end {entity.end} ]"
    return _about(
        _node(entity.id),
        {
            "a": "oa:Annotation",
            "oa:motivatedBy": "oa:identifying" if entity.link else "oa:highlighting",
            "oa:hasBody": _concept(entity.link),
            "oa:hasTarget": f"[ oa:hasSource {_node(entity.passage)} ; oa:hasSelector {position} ]",
            "rdfs:label": _text(entity.text),
            "codex:entityType": _text(entity.type),
            "codex:score": entity.score,
            "codex:page": entity.page,
        },
    )


def _findings(document: Document) -> Iterator[str]:
    """Relations are reified, not asserted: they are what a model read on a page."""
    entities = {entity.id: entity for entity in document.entities}
    for position, relation in enumerate(document.relations):
        head = entities[relation.head]
        yield _about(
            f"<#r{position}>",
            {
                "a": "rdf:Statement",
                "rdf:subject": _node(relation.head),
                "rdf:predicate": f"<urn:codex-sci:{quote(relation.type, safe='')}>",
                "rdf:object": _node(relation.tail),
                "prov:wasDerivedFrom": _node(head.passage),
                "codex:score": relation.score,
                "codex:page": head.page,
            },
        )
    passages = {passage.id: passage for passage in document.passages()} if document.results else {}
    for position, result in enumerate(document.results):
        yield _about(
            f"<#result{position}>",
            {
                "a": "codex:Result",
                "codex:method": _text(result.method),
                "codex:task": _text(result.task),
                "codex:dataset": _text(result.dataset),
                "codex:metric": _text(result.metric),
                "rdf:value": result.value,
                "prov:wasDerivedFrom": _node(result.passage),
                "codex:page": passages[result.passage].page_at(0),
            },
        )
