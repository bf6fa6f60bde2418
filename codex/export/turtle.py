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
PREFIXES = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in _PREFIXES.items())
_PAPER = "<#paper>"
_IN_IRI = r"(?:[\w.~!$&'()*+,;=:@/?\xa1-\ud7ff-]|%[0-9A-Fa-f]{2})*"
_IRI = re.compile(
    rf"[A-Za-z][A-Za-z0-9+.-]*:(?://[\w.-]+(?::[0-9]+)?(?![^/?#])|(?!//)){_IN_IRI}(?:#{_IN_IRI})?"
)
_PLAIN_ID = re.compile(r"[\w.-]*", re.ASCII)
_quoted = json.JSONEncoder(ensure_ascii=False).encode  # a JSON string is a Turtle string

Term = str | int | float | None
"""A string here is Turtle already; a paper's own text goes through `literal`."""


def to_turtle(document: Document) -> str:
    parts = (_paper, _references, _body, _floats, _entities, _findings)
    return "\n".join(
        [
            f"@base <urn:sha256:{quote(document.source.sha256)}> .\n{PREFIXES}",
            *(statement for part in parts for statement in part(document)),
        ]
    )


def literal(text: str | None) -> str | None:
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


def about(subject: str, properties: dict[str, Term]) -> str:
    return subject + " " + _pairs(properties, " ;\n  ") + " .\n"


def blank(properties: dict[str, Term]) -> str:
    return f"[ {_pairs(properties, ' ; ')} ]"


def _value(value: Decimal | float | None) -> str | None:
    return None if value is None else str(value)


def of_person(person: Person, position: int) -> dict[str, Term]:
    return {
        "a": "schema:Person",
        "schema:name": literal(full_name(person)),
        "schema:givenName": literal(person.given),
        "schema:familyName": literal(person.family),
        "schema:position": position + 1,
    }


def of_work(work: Metadata | Reference) -> dict[str, Term]:
    journal = blank({"a": "schema:Periodical", "schema:name": literal(work.journal)})
    return {
        "a": "schema:ScholarlyArticle" if work.journal else "schema:CreativeWork",
        "schema:name": literal(work.title),
        "schema:isPartOf": work.journal and journal,
        "schema:datePublished": literal(str(work.year or "")),
        "schema:volumeNumber": literal(work.volume),
        "schema:issueNumber": literal(work.issue),
        "schema:pageStart": literal(work.first_page),
        "schema:pageEnd": literal(work.last_page),
        "schema:sameAs": work.doi and f"<{doi_url(work.doi)}>",
    }


def _paper(document: Document) -> Iterator[str]:
    metadata = document.metadata
    authors = (
        of_person(author, position)
        | {
            "schema:email": literal(author.email),
            "schema:identifier": literal(author.orcid),
            "schema:affiliation": ", ".join(f"<#aff{i}>" for i in author.affiliations),
        }
        for position, author in enumerate(metadata.authors)
    )
    pdf = {
        "a": "schema:MediaObject",
        "schema:name": literal(document.source.name),
        "schema:sha256": literal(document.source.sha256),
    }
    own: dict[str, Term] = {
        "a": "schema:ScholarlyArticle",
        "schema:abstract": literal(metadata.abstract),
        "schema:keywords": ", ".join(map(_quoted, metadata.keywords)),
        "schema:author": ",\n    ".join(map(blank, authors)),
        "schema:encoding": blank(dict(pdf)),
        "cito:cites": ", ".join(f"<#b{i}>" for i in range(len(document.references))),
    }
    yield about(_PAPER, of_work(metadata) | own)
    for position, affiliation in enumerate(metadata.affiliations):
        name = literal(affiliation.text)
        yield about(f"<#aff{position}>", {"a": "schema:Organization", "schema:name": name})


def _references(document: Document) -> Iterator[str]:
    for position, reference in enumerate(document.references):
        authors = (blank(of_person(person, i)) for i, person in enumerate(reference.authors))
        own: dict[str, Term] = {
            "schema:author": ",\n    ".join(authors),
            "rdfs:label": literal(reference.raw),
            "codex:page": reference.page,
        }
        yield about(f"<#b{position}>", of_work(reference) | own)


def _part(kind: str, text: str | None, page: int | None, whole: str = _PAPER) -> dict[str, Term]:
    return {"a": kind, "schema:isPartOf": whole, "schema:text": literal(text), "codex:page": page}


def _body(document: Document) -> Iterator[str]:
    for passage in document.passages():
        if passage.id not in ("title", "abstract"):
            break
        kind = "doco:Title" if passage.id == "title" else "doco:TextChunk"
        yield about(_node(passage.id), _part(kind, passage.text, passage.page))
    for position, section in enumerate(document.sections):
        own: dict[str, Term] = {
            "schema:name": literal(section.title),
            "schema:position": position + 1,
            "codex:level": section.level,
            "codex:role": literal(section.role),
        }
        yield about(f"<#s{position}>", _part("doco:Section", None, section.page) | own)
        for paragraph in section.paragraphs:
            page = paragraph.regions[0].page if paragraph.regions else None
            cited = sorted({i for citation in paragraph.citations for i in citation.references})
            yield about(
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
        yield about(_node(figure.id), described | {"schema:name": literal(figure.label)})
    for table in document.tables:
        yield from _table(table)


def _table(table: Table) -> Iterator[str]:
    names, body = flat(table)
    columns = [_node(f"{table.id}.c{col}") for col in range(len(names))]
    rows = (
        blank({"a": "csvw:Row", "csvw:rownum": position, "csvw:describes": _record(columns, row)})
        for position, row in enumerate(body, start=1)
    )
    own: dict[str, Term] = {
        "schema:name": literal(table.label),
        "csvw:note": ", ".join(map(_quoted, table.notes)),
        "csvw:tableSchema": blank({"csvw:column": f"( {' '.join(columns)} )"}),
        "csvw:row": ",\n    ".join(rows),
    }
    yield about(_node(table.id), _part("csvw:Table", table.caption, table.page) | own)
    for column, name in zip(columns, names, strict=True):
        yield about(column, {"a": "csvw:Column", "csvw:title": literal(name)})
    for meaning in table.columns:
        if meaning.type or meaning.property:
            yield about(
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
            yield about(_node(cell.id), _part("csvw:Cell", cell.text, cell.page) | own)


def _record(columns: list[str], row: list[Cell | None]) -> str:
    """A row as CSVW maps it: each column is a property."""
    filled = ((column, cell) for column, cell in zip(columns, row, strict=True) if cell)
    return blank({column: _value(number(cell)) or literal(cell.text) for column, cell in filled})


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
    return about(
        _node(entity.id),
        {
            "a": "oa:Annotation",
            "oa:motivatedBy": "oa:identifying" if entity.link else "oa:highlighting",
            "oa:hasBody": _concept(entity.link),
            "oa:hasTarget": f"[ oa:hasSource {_node(entity.passage)} ; oa:hasSelector {position} ]",
            "rdfs:label": literal(entity.text),
            "codex:entityType": literal(entity.type),
            "codex:score": entity.score,
            "codex:page": entity.page,
        },
    )


def _findings(document: Document) -> Iterator[str]:
    """Relations are reified, not asserted: they are what a model read on a page."""
    entities = {entity.id: entity for entity in document.entities}
    for position, relation in enumerate(document.relations):
        head = entities[relation.head]
        yield about(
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
        yield about(
            f"<#result{position}>",
            {
                "a": "codex:Result",
                "codex:method": literal(result.method),
                "codex:task": literal(result.task),
                "codex:dataset": literal(result.dataset),
                "codex:split": literal(result.split),
                "codex:metric": literal(result.metric),
                "rdf:value": result.value,
                "prov:wasDerivedFrom": _node(result.passage),
                "codex:page": passages[result.passage].page_at(0),
            },
        )
