"""RDF in any syntax, with the ways in which RDFS, OWL, SKOS and Wikidata name things."""

from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any
from xml.parsers import expat

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from codex.errors import InputError
from codex.kg.nodes import Node
from codex.kg.terms import (
    DESCRIPTION,
    OBO,
    OWL,
    RDF,
    RDFS,
    SKOS,
    SUBCLASS,
    TYPE,
    WIKIDATA_PROPERTY,
)

IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
SCHEMAS = ("http://schema.org/", "https://schema.org/")
BASE = "urn:codex:local/"  # for relative IRIs, so that they do not depend on where the file is
PREFERRED = SKOS + "prefLabel"
LABELS = {
    PREFERRED,
    RDFS + "label",
    "http://xmlns.com/foaf/0.1/name",
    "http://purl.org/dc/terms/title",
    "http://purl.org/dc/elements/1.1/title",
    *(schema + "name" for schema in SCHEMAS),
}
SYNONYMS = {
    SKOS + "altLabel",
    SKOS + "hiddenLabel",
    IN_OWL + "hasExactSynonym",
    OBO + "IAO_0000118",  # alternative label
    *(schema + "alternateName" for schema in SCHEMAS),
}
BORROWED = {f"{IN_OWL}has{scope}Synonym" for scope in ("Related", "Narrow", "Broad")}
NAMES = LABELS | SYNONYMS | BORROWED
DEPRECATED = OWL + "deprecated"
SAME_PREDICATE = {
    SKOS + "broader": SUBCLASS,
    WIKIDATA_PROPERTY + "P279": SUBCLASS,
    WIKIDATA_PROPERTY + "P31": TYPE,
    SKOS + "definition": DESCRIPTION,
    OBO + "IAO_0000115": DESCRIPTION,
    "http://purl.org/dc/terms/description": DESCRIPTION,
    **{schema + "description": DESCRIPTION for schema in SCHEMAS},
}
# True of every term, so they say nothing about any.
EMPTY_TYPES = {
    OWL + "Class",
    OWL + "Thing",
    OWL + "NamedIndividual",
    RDFS + "Class",
    SKOS + "Concept",
}
UNLINKABLE_TYPES = {
    RDF + "Property",
    OWL + "Ontology",
    SKOS + "ConceptScheme",
    *(f"{OWL}{kind}Property" for kind in ("Object", "Datatype", "Annotation")),
}
RESTRICTION = {OWL + "onProperty": 0, OWL + "someValuesFrom": 1, OWL + "hasValue": 1}


def read_rdf(file: IO[bytes], language: str, syntax: RdfFormat) -> Iterator[Node]:
    """One node for each run of triples with one subject."""
    node = None
    restricted: list[tuple[str, str]] = []  # a class, and the blank node that it is a subclass of
    restrictions: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for subject, verb, value, _ in _quads(file, syntax):
        predicate = verb.value
        if type(subject) is not NamedNode:
            if predicate in RESTRICTION and type(value) is NamedNode:
                restrictions[str(subject)][RESTRICTION[predicate]] = value.value
            continue
        if node is None or node.id != subject.value:
            yield from filter(None, [node])
            node = Node(subject.value)
        if type(value) is Literal:
            _add_literal(node, predicate, value.value, in_language(value.language, language))
        elif type(value) is NamedNode:
            yield from _add_edge(node, predicate, value.value)
        elif type(value) is BlankNode and predicate == SUBCLASS:
            restricted.append((node.id, str(value)))
    if node:
        yield node
    for owner, blank in restricted:
        if len(parts := restrictions[blank]) == 2:
            yield Node(owner, edges=[(parts[0], parts[1])])


def _quads(file: IO[bytes], syntax: RdfFormat) -> Iterator[Any]:
    try:
        yield from parse(file, syntax, base_iri=BASE, lenient=True)
    except SyntaxError as error:
        cause = error.msg
        if syntax == RdfFormat.RDF_XML:  # whose parser gives no line
            file.seek(0)
            try:
                expat.ParserCreate().ParseFile(file)
            except expat.ExpatError as located:
                cause = str(located)
        raise InputError(cause, f"correct it to valid {syntax.name}") from error


def in_language(tag: str | None, language: str) -> bool:
    return tag is None or tag == language or tag.partition("-")[0] in (language, "mul")


def _add_literal(node: Node, predicate: str, text: str, understood: bool) -> None:
    if predicate not in NAMES:
        if predicate == DEPRECATED:
            node.linkable &= text not in ("true", "1")
        elif understood:
            node.facts.append((SAME_PREDICATE.get(predicate, predicate), text))
    elif not understood:
        if predicate in LABELS:
            node.foreign = node.foreign or text
    elif predicate in BORROWED:
        node.borrowed.append(text)
    elif predicate == PREFERRED or (predicate in LABELS and not node.label):
        node.synonyms += filter(None, [node.label])
        node.label = text
    else:
        node.synonyms.append(text)


def _add_edge(node: Node, predicate: str, target: str) -> tuple[Node, ...]:
    """Gives what the edge says about another node, if anything."""
    predicate = SAME_PREDICATE.get(predicate, predicate)
    if predicate == SKOS + "narrower":
        return (Node(target, edges=[(SUBCLASS, node.id)]),)
    if predicate == TYPE and target in UNLINKABLE_TYPES:
        node.linkable = False
    elif target not in EMPTY_TYPES:
        node.edges.append((predicate, target))
    return ()
