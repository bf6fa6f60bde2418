"""JSON: Wikidata's dumps, ROR's records and OBO Graphs. What a record holds says which it is."""

import json
import re
from collections.abc import Iterator, Mapping
from io import TextIOWrapper
from typing import IO, Any

from codex.errors import InputError
from codex.kg.formats.obo import obo_graph_nodes
from codex.kg.formats.rdf import SAME_PREDICATE, in_language
from codex.kg.nodes import Node
from codex.kg.terms import DESCRIPTION, TYPE, TYPE_PREFIX, WIKIDATA, WIKIDATA_PROPERTY

Record = Mapping[str, Any]
BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")
PIECE = 2**20
ROR = "urn:codex:ror:"
GEONAMES = "https://sws.geonames.org/{}/"
COUNTRY = "urn:codex:country:"
VALUE_FIELDS = {"quantity": "amount", "time": "time", "monolingualtext": "text"}


def read_json(file: IO[bytes], language: str) -> Iterator[Node]:
    for line, record in _records(file):
        try:
            if "graphs" in record:
                for graph in record["graphs"]:
                    yield from obo_graph_nodes(graph)
            elif "ror.org/" in record["id"]:
                yield from _ror_nodes(record)
            else:
                yield from wikidata_nodes(record, language)
        except (KeyError, TypeError, AttributeError) as error:
            raise InputError(
                f"line {line} starts no record of Wikidata, ROR schema 2 or OBO Graphs",
                "correct it, or save the graph as CSV or RDF",
            ) from error


def _records(file: IO[bytes]) -> Iterator[tuple[int, Any]]:
    """The items of an array or of JSON Lines, one at a time, each with its first line."""
    stream, decode = TextIOWrapper(file, "utf-8", "replace"), json.JSONDecoder().raw_decode
    text, position, line = "", 0, 1
    while True:
        start = BETWEEN_RECORDS.match(text, position).end()  # type: ignore[union-attr]
        line += text.count("\n", position, start)
        try:
            record, position = decode(text, start)
        except json.JSONDecodeError as error:
            cut_short = "\n" not in text[error.pos :]
            if cut_short and (more := stream.read(max(PIECE, len(text) - start))):
                text, position = text[start:] + more, 0
                continue
            if start == len(text):
                return
            line += text.count("\n", start, error.pos)
            raise InputError(f"line {line} is not JSON ({error.msg})", "correct it") from error
        yield line, record
        line += text.count("\n", start, position)


def wikidata_nodes(record: Record, language: str) -> Iterator[Node]:
    """Old dumps write an empty map as `[]`."""
    labels, aliases, descriptions, claims = (
        record.get(part) or {} for part in ("labels", "aliases", "descriptions", "claims")
    )
    item = record["type"] == "item"
    node = Node((WIKIDATA if item else WIKIDATA_PROPERTY) + record["id"], linkable=item)
    tags = sorted((tag for tag in labels if in_language(tag, language)), key=language.__ne__)
    node.label, *node.synonyms = [labels[tag]["value"] for tag in tags] or [""]
    node.foreign = next((label["value"] for label in labels.values()), "")
    for tag in filter(lambda tag: in_language(tag, language), aliases):
        node.synonyms += (alias["value"] for alias in aliases[tag])
    if language in descriptions:
        node.facts.append((DESCRIPTION, descriptions[language]["value"]))
    for name, statements in claims.items():
        predicate = SAME_PREDICATE.get(WIKIDATA_PROPERTY + name, WIKIDATA_PROPERTY + name)
        for statement in statements:
            if statement.get("rank") != "deprecated" and "datavalue" in statement["mainsnak"]:
                _add_value(node, predicate, statement["mainsnak"]["datavalue"])
    yield node


def _add_value(node: Node, predicate: str, datum: Record) -> None:
    kind, value = datum["type"], datum["value"]
    if kind == "wikibase-entityid" and value["entity-type"] == "item":
        node.edges.append((predicate, f"{WIKIDATA}Q{value['numeric-id']}"))
    elif kind == "string":
        node.facts.append((predicate, value))
    elif kind in VALUE_FIELDS:
        node.facts.append(
            (predicate, re.sub(r"^\+(?:0+(?=\d{4}-))?", "", value[VALUE_FIELDS[kind]]))
        )


def _ror_nodes(record: Record) -> Iterator[Node]:
    node = Node(record["id"], linkable=record["status"] != "withdrawn")
    for name in record["names"]:
        if "ror_display" in name["types"]:
            node.label = name["value"]
        else:
            (node.borrowed if "acronym" in name["types"] else node.synonyms).append(name["value"])
    if record.get("established"):
        node.facts.append((ROR + "established", str(record["established"])))
    node.edges += [(ROR + other["type"], other["id"]) for other in record.get("relationships", ())]
    kinds = [TYPE_PREFIX + "organisation", *(ROR + kind for kind in record["types"])]
    node.edges += [(TYPE, kind) for kind in kinds]
    located = [(TYPE, TYPE_PREFIX + "location")]
    for location in record["locations"]:
        place = location["geonames_details"]
        city, country = GEONAMES.format(location["geonames_id"]), COUNTRY + place["country_code"]
        node.edges += [(ROR + "city", city), (ROR + "country", country)]
        yield Node(city, place["name"], edges=[*located, (ROR + "country", country)])
        yield Node(country, place["country_name"], edges=located)
    yield node
