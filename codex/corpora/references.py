"""Reference strings with labelled fields, from the GROBID and AnyStyle training corpora."""

import gzip
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from codex.errors import InputError

Piece = tuple[str, str | None]
"""Some text, and the field that it is part of."""

GROBID_FIELDS = {
    "author": "author",
    "editor": "editor",
    "date": "date",
    "title a": "title",
    "title j": "journal",
    "title m": "book",
    "biblScope vol": "volume",
    "biblScope volume": "volume",
    "biblScope issue": "issue",
    "biblScope pp": "pages",
    "biblScope page": "pages",
    "orgName collaboration": "author",
}
ANYSTYLE_FIELDS = {
    "author": "author",
    "editor": "editor",
    "translator": "editor",
    "date": "date",
    "title": "title",
    "journal": "journal",
    "container-title": "book",
    "volume": "volume",
    "pages": "pages",
}
# Part of the GROBID corpus has its spaces on the wrong side of the punctuation: "Lett ,2016 .".
SPACE_BEFORE_MARK = re.compile(r" [,.;:]")
SEVERAL_FIELDS = re.compile(r"\d\)?[;:]\s?\w?\d|\),\s?\d+[-–]\d")
VOLUME_AND_ISSUE = re.compile(r"(\D*\d+\W*?)((?:\(|\b[Nn]|\b[Ii]ss).*|$)")


class LabelledReference(NamedTuple):
    pieces: list[Piece]

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.pieces)


def read_reference_corpora(folder: Path) -> list[LabelledReference]:
    """Every `grobid-citation.jsonl.gz` and `anystyle-*.xml.gz` of a folder, without repeats."""
    references = [
        *(ref for path in folder.glob("grobid-citation.jsonl.gz") for ref in _grobid(path)),
        *(ref for path in sorted(folder.glob("anystyle-*.xml.gz")) for ref in _anystyle(path)),
    ]
    if not references:
        raise InputError(
            f"{folder} has no labelled references",
            "give a folder with grobid-citation.jsonl.gz or anystyle-*.xml.gz",
        )
    unique = {re.sub(r"\W", "", reference.text): reference for reference in references}
    return [reference for reference in unique.values() if len(reference.pieces) > 1]


def _grobid(path: Path) -> Iterator[LabelledReference]:
    parser = etree.XMLParser(recover=True, collect_ids=False, resolve_entities=False)
    for line in gzip.decompress(path.read_bytes()).splitlines():
        root = etree.fromstring(json.loads(line)["xml"].encode(), parser)
        for entry in root.iter("{*}bibl"):
            pieces: list[Piece] = [(entry.text or "", None)]
            for child in entry.iterchildren("{*}*"):
                kind = child.get("level") or child.get("unit") or child.get("type") or ""
                field = GROBID_FIELDS.get(f"{etree.QName(child).localname} {kind}".strip())
                pieces += [(str(child.xpath("string()")), field), (child.tail or "", None)]
            reference = _tidy(pieces)
            if len(SPACE_BEFORE_MARK.findall(reference.text)) < 2:
                yield reference


def _anystyle(path: Path) -> Iterator[LabelledReference]:
    parser = etree.XMLParser(resolve_entities=False)
    for sequence in etree.fromstring(gzip.decompress(path.read_bytes()), parser).iter("sequence"):
        pieces: list[Piece] = []
        for child in sequence.iterchildren("{*}*"):
            text, field = f"{child.text or ''} ", ANYSTYLE_FIELDS.get(str(child.tag))
            if field == "volume" and (parts := VOLUME_AND_ISSUE.fullmatch(text)):
                pieces += [(parts[1], "volume"), (parts[2], "issue")]
            elif child.tag != "citation-number":
                pieces.append((text, field))
        # AnyStyle labels whole words, so "2010;12:33-45" is one field there.
        numbers = (text for text, field in pieces if field in ("date", "volume", "issue"))
        if not any(map(SEVERAL_FIELDS.search, numbers)):
            yield _tidy(pieces)


def _tidy(pieces: Iterable[Piece]) -> LabelledReference:
    """Single spaces; and a book that holds no cited part is itself the title."""
    tidy: list[Piece] = []
    for text, field in pieces:
        text = re.sub(r"\s+", " ", text)
        if text := text.lstrip() if not tidy or tidy[-1][0].endswith(" ") else text:
            tidy.append((text, field))
    if all(field != "title" for _, field in tidy):
        tidy = [(text, "title" if field == "book" else field) for text, field in tidy]
    return LabelledReference(tidy)
