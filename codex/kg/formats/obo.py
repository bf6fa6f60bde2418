"""Ontologies in the OBO flat format, and in its JSON form, OBO Graphs."""

import re
from collections.abc import Iterator, Mapping
from typing import IO, Any

from codex.errors import InputError
from codex.kg.nodes import Node
from codex.kg.terms import DESCRIPTION, OBO, SUBCLASS, TYPE

CLAUSE = re.compile(r"([\w-]+):\s*(.*)")
QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')
TRAILER = re.compile(r"(?:\s+\{\w+=.*\})?(?:\s+!(?:\s.*)?)?$")  # qualifiers, then a comment
ESCAPE = re.compile(r"\\(.)")
SPACES = dict.fromkeys("nWt", " ")
PARENTS = {"is_a": SUBCLASS, "instance_of": TYPE, "type": TYPE}


def read_obo(file: IO[bytes], _language: str) -> Iterator[Node]:
    """Reads only the clauses that linking needs, so slips in the others do not stop an import."""
    node, stanza = None, ""
    spaces: dict[str, str] = {}
    for number, raw in enumerate(file, 1):
        try:
            line = raw.decode().strip()
            if line.startswith("["):
                yield from filter(None, [node])
                node, stanza = None, line
            elif line and not line.startswith("!"):
                tag, value = _parts(CLAUSE, line)
                if tag == "idspace":
                    prefix, spaces[prefix], *_ = value.split()
                elif tag == "id" and stanza:
                    node = Node(_iri(value.split()[0], spaces), linkable=stanza != "[Typedef]")
                elif node:
                    _add_clause(node, tag, value, spaces)
        except (ValueError, IndexError) as error:
            raise InputError(f"line {number} is no OBO clause in UTF-8", "correct it") from error
    yield from filter(None, [node])


def _add_clause(node: Node, tag: str, value: str, spaces: Mapping[str, str]) -> None:
    if tag == "name":
        node.label = _unescaped(TRAILER.sub("", value))
    elif tag == "def":
        node.facts.append((DESCRIPTION, _unescaped(_parts(QUOTED, value)[0])))
    elif tag in ("synonym", "exact_synonym", "related_synonym"):
        name, scope = _parts(QUOTED, value)
        exact = scope == "EXACT" or tag == "exact_synonym"
        (node.synonyms if exact else node.borrowed).append(_unescaped(name))
    elif tag in PARENTS:
        node.edges.append((PARENTS[tag], _iri(value.split()[0], spaces)))
    elif tag == "relationship":
        relation, target, *_ = value.split()
        node.edges.append((_iri(relation, spaces), _iri(target, spaces)))
    elif tag == "is_obsolete" and value.startswith("true"):
        node.linkable = False


def _parts(pattern: re.Pattern[str], text: str) -> tuple[str, str]:
    if not (match := pattern.match(text)):
        raise ValueError(text)
    return match[1], match[2]


def _unescaped(text: str) -> str:
    return ESCAPE.sub(lambda match: SPACES.get(match[1], match[1]), text)


def _iri(identifier: str, spaces: Mapping[str, str]) -> str:
    """As the ontology's OWL form has it: `GO:0008150` is `.../obo/GO_0008150`."""
    prefix, _, local = identifier.partition(":")
    if local.startswith("//"):
        return identifier
    return spaces[prefix] + local if prefix in spaces else OBO + identifier.replace(":", "_", 1)


def obo_graph_nodes(graph: Mapping[str, Any]) -> Iterator[Node]:
    for term in graph.get("nodes", ()):
        meta = term.get("meta", {})
        linkable = term.get("type") != "PROPERTY" and not meta.get("deprecated")
        node = Node(term["id"], term.get("lbl", ""), linkable=linkable)
        for synonym in meta.get("synonyms", ()):
            exact = synonym["pred"] == "hasExactSynonym"
            (node.synonyms if exact else node.borrowed).append(synonym["val"])
        if definition := meta.get("definition", {}).get("val"):
            node.facts.append((DESCRIPTION, definition))
        yield node
    for edge in graph.get("edges", ()):
        yield Node(edge["sub"], edges=[(PARENTS.get(edge["pred"], edge["pred"]), edge["obj"])])
