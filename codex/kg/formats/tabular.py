"""A list of terms as CSV or TSV, with a header that names the columns."""

import re
from collections.abc import Iterator
from typing import IO
from urllib.parse import quote

from codex.delimited import read_rows
from codex.errors import InputError
from codex.kg.nodes import Node
from codex.kg.terms import DESCRIPTION, SUBCLASS, TYPE

LOCAL = "urn:codex:local:"
ROLES = {
    "id": "id|identifier|iri|uri|curie|class id",
    "label": "label|name|pref(erred)? ?(label|name|term)|term|title",
    "synonyms": "synonyms?|alias(es)?|alt ?labels?",
    TYPE: "types?|class|category",
    SUBCLASS: "parents?|parent ids?|broader",
    DESCRIPTION: "description|definitions?|comment",
}
MAX_TITLE_ROWS = 10


def read_terms(file: IO[bytes], _language: str) -> Iterator[Node]:
    """Columns with no role are facts, or edges where their values are identifiers of the file."""
    rows = read_rows(file.read())
    first = next(
        (n for n, row in enumerate(rows[:MAX_TITLE_ROWS]) if "label" in map(_role, row)), None
    )
    if first is None:
        raise InputError("no column is headed label or name", "start with a header, like id,label")
    roles = [_role(heading) for heading in rows[first]]
    label = roles.index("label")
    key = roles.index("id") if "id" in roles else label
    body = [(n, row) for n, row in enumerate(rows[first + 1 :], first + 2) if any(row)]
    for number, row in body:
        if any(row[len(roles) :]) or len(row) <= max(key, label) or not row[key]:
            raise InputError(
                f"line {number} does not fit the header", "give it one value for each column"
            )
    prefix = "" if "id" in roles else LOCAL
    ids = {row[key]: prefix + (quote(row[key]) if prefix else row[key]) for _, row in body}
    for _, row in body:
        node = Node(ids[row[key]], row[label])
        for position, (role, text) in enumerate(zip(roles, row, strict=False)):
            if text and position not in (key, label):
                yield from _add_field(node, role, text, ids)
        yield node


def _role(heading: str) -> str:
    words = heading.replace("_", " ")
    fitting = (role for role, pattern in ROLES.items() if re.fullmatch(pattern, words, re.I))
    return next(fitting, LOCAL + quote(heading))


def _add_field(node: Node, role: str, text: str, ids: dict[str, str]) -> Iterator[Node]:
    if role == DESCRIPTION:
        node.facts.append((role, text))
        return
    for value in filter(None, map(str.strip, text.split("|" if "|" in text else ";"))):
        if role in ("label", "synonyms"):
            node.synonyms.append(value)
        elif role in (TYPE, SUBCLASS):
            known = value in ids or ":" in value
            node.edges.append((role, ids.get(value, value) if known else LOCAL + quote(value)))
            if not known:
                yield Node(LOCAL + quote(value), value, linkable=False)
        elif value in ids and not value.isdigit():  # a bare number is more likely a measure
            node.edges.append((role, ids[value]))
        else:
            node.facts.append((role, value))
