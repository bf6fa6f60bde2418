"""Concepts and relations from a mind map: FreeMind or Freeplane XML, or MindMeister's map.json.

The centre is the map's title, every other node a concept, and an arrow between two a relation.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from lxml import etree

from codex.annotation.scheme import MAX_NOTE_LENGTH, Proposal
from codex.annotation.store import named
from codex.errors import InputError, LimitError, UsageError
from codex.pipeline.limits import MEGABYTE

MAX_MAP_BYTES = 10 * MEGABYTE  # of the XML or JSON itself, without the pictures of a zip
MAX_NODES, MAX_DEPTH = 2000, 30
# Branches of the centre that only sort the others.
CONCEPT_BRANCHES = frozenset(["concepts", "entities"])
RELATION_BRANCHES = frozenset(["relations", "relationships"])
FORMATS = "give a FreeMind .mm file, a MindMeister .mind file, or a zip with map.json"
SMALLER = "copy the branch with your concepts to a map of its own"


class Node(NamedTuple):
    id: str | None
    depth: int
    text: str
    note: str


class Arrow(NamedTuple):
    head: str | None
    tail: str | None
    label: str


@dataclass
class Outline:
    concepts: list[Proposal] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)  # of each concept, below the centre
    relations: list[Proposal] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # texts that cannot be names


def read_mind_map(data: bytes) -> Outline:
    if data.startswith(b"PK"):
        data = _unzipped(data)
    if len(data) > MAX_MAP_BYTES:
        raise LimitError(f"the map is larger than {MAX_MAP_BYTES // MEGABYTE} MB", SMALLER)
    is_json = data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")
    try:
        nodes, arrows = _mindmeister(data) if is_json else _freemind(data)
    except RecursionError:
        raise _too_deep() from None
    except (etree.XMLSyntaxError, ValueError, LookupError, TypeError, AttributeError) as error:
        where = f" (at line {line})" if (line := getattr(error, "lineno", 0)) > 1 else ""
        raise InputError(f"this is no mind map, or a damaged one{where}", FORMATS) from error
    if len(nodes) > MAX_NODES or len(arrows) > MAX_NODES:
        raise LimitError(f"the map has more than {MAX_NODES:,} nodes or arrows", SMALLER)
    outline = _outline(nodes, arrows)
    if not (outline.concepts or outline.relations):
        raise InputError("the map has no named node but its centre", "add one for each concept")
    return outline


def _unzipped(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            maps = [name for name in archive.namelist() if PurePosixPath(name).name == "map.json"]
            if len(maps) != 1:
                raise InputError(f"the zip holds {len(maps) or 'no'} map.json", FORMATS)
            if archive.getinfo(maps[0]).compress_type > zipfile.ZIP_DEFLATED:
                raise NotImplementedError  # only deflated data is unpacked a part at a time
            with archive.open(maps[0]) as file:
                return file.read(MAX_MAP_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError("the zip cannot be unpacked", "export the map again") from error


def _too_deep() -> LimitError:
    return LimitError(f"the map is more than {MAX_DEPTH} levels deep", SMALLER)


def _mindmeister(data: bytes) -> tuple[list[Node], list[Arrow]]:
    def walk(idea: dict[str, Any], depth: int) -> Iterator[Node]:
        if depth > MAX_DEPTH:
            raise _too_deep()
        yield Node(str(idea.get("id")), depth, plain(idea.get("title")), plain(idea.get("note")))
        for child in idea.get("children") or ():
            yield from walk(child, depth + 1)

    def plain(text: str | None) -> str:
        return (text or "").encode(errors="replace").decode()  # JSON may hold half a character

    content = json.loads(data)
    arrows = [
        Arrow(str(line["from_id"]), str(line["to_id"]), plain(line.get("label")))
        for line in content.get("connections") or ()
    ]
    return list(walk(content["root"], 0)), arrows


def _freemind(data: bytes) -> tuple[list[Node], list[Arrow]]:
    def walk(parent: etree._Element, depth: int) -> Iterator[Node]:
        for node in parent.iterfind("{*}node"):
            if depth > MAX_DEPTH:
                raise _too_deep()
            text = node.get("TEXT") or rich(node, "NODE")
            yield Node(node.get("ID"), depth, text, rich(node, "NOTE") or rich(node, "DETAILS"))
            yield from walk(node, depth + 1)

    def rich(node: etree._Element, kind: str) -> str:
        return "".join(node.xpath(f"richcontent[@TYPE='{kind}']//text()[not(ancestor::head)]"))

    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    # FreeMind writes this entity of HTML without declaring it.
    root = etree.fromstring(data.lstrip().replace(b"&nbsp;", b"&#160;"), parser)
    if etree.QName(root).localname != "map":
        raise ValueError(root.tag)
    arrows = []
    for node in root.iter("{*}node"):
        for link in node.iterfind("{*}arrowlink"):
            ends = [node.get("ID"), link.get("DESTINATION")]
            if link.get("ENDARROW", "").lower() == "none" != link.get("STARTARROW", "none").lower():
                ends.reverse()
            labels = (link.get(f"{part}_LABEL") for part in ("MIDDLE", "SOURCE", "TARGET"))
            arrows.append(Arrow(ends[0], ends[1], next(filter(None, labels), "")))
    return list(walk(root, 0)), arrows


def _outline(nodes: list[Node], arrows: list[Arrow]) -> Outline:
    outline = Outline()
    joined = {end for arrow in arrows for end in arrow[:2]} - {None}
    concepts: dict[str, Proposal] = {}
    relations: dict[str, Proposal] = {}
    names: dict[str | None, str] = {}  # of the concept that each node is
    branch = ""
    for node in nodes:
        if node.depth == 1:
            branch = node.text.strip().lower()
        sorts = node.depth == 1 and branch in CONCEPT_BRANCHES | RELATION_BRANCHES
        if ((sorts or not node.depth) and node.id not in joined) or not (
            found := _named(node.text, outline)
        ):
            continue
        name, key = found
        proposal = Proposal(name, " ".join(node.note.split())[:MAX_NOTE_LENGTH])
        if branch in RELATION_BRANCHES:
            relations.setdefault(key, proposal)
            continue
        if key not in concepts:
            outline.depths.append(max(0, node.depth - 1 - (branch in CONCEPT_BRANCHES)))
        names[node.id] = concepts.setdefault(key, proposal).name
    for key, drawn in _drawn(arrows, names, outline).items():
        relations[key] = replace(drawn, note=relations.get(key, drawn).note)
    outline.concepts, outline.relations = list(concepts.values()), list(relations.values())
    return outline


def _drawn(
    arrows: list[Arrow], names: dict[str | None, str], outline: Outline
) -> dict[str, Proposal]:
    """Arrows with one label are one relation, open at the ends where they differ."""
    relations: dict[str, Proposal] = {}
    for arrow in arrows:
        head, tail = names.get(arrow.head), names.get(arrow.tail)
        if head and tail and (found := _named(arrow.label or f"{head} to {tail}", outline)):
            first = relations.setdefault(found[1], Proposal(found[0], "", head, tail))
            relations[found[1]] = replace(
                first,
                head=head if head == first.head else None,
                tail=tail if tail == first.tail else None,
            )
    return relations


def _named(text: str, outline: Outline) -> tuple[str, str] | None:
    try:
        return named(text)
    except UsageError:
        if text.strip():
            outline.skipped.append(" ".join(text.split()))
        return None
