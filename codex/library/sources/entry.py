"""What a source says of one work."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from codex.errors import InputError
from codex.pipeline.inputs import read_path

YEAR = re.compile(r"(?<!\d)(?:1[0-9]|20)\d\d(?=(?:\d{4})?(?!\d))")
DOI = re.compile(r"10\.\d{4,9}/\S+")
PAGE_DASH = re.compile(r"\s*[-‐–—]+\s*")
# Zotero's rich text, and what publishers leave in the records that they hand out.
MARKUP = re.compile(r"</?(?:i|b|em|strong|sc|scp|su[bp]|span)(?: (?:class|style)=[^<>]*)?>")
SCRIPTED = re.compile(r"<(sub|sup)>([^<>]*)</\1>")
PLAIN = "0123456789+-−"
SCRIPTS = {
    "sup": str.maketrans(PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),
    "sub": str.maketrans(PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
}

Name = tuple[str | None, str]
"""Given and family. An organisation has only the second."""


@dataclass(frozen=True)
class Entry:
    key: str  # finds the entry again in its source
    files: Sequence[Path] = ()
    citation_key: str | None = None
    kind: str | None = None  # a BibTeX type
    metadata: dict[str, Any] = field(default_factory=dict)  # as in the document, but no unknowns
    fields: dict[str, Any] = field(default_factory=dict)  # everything, as the source has it
    collections: Sequence[str] = ()  # as paths, such as Thesis/Chapter 2
    tags: Sequence[str] = ()


def metadata_of(
    authors: Iterable[Name], *, date: str, doi: str, pages: str, **texts: str
) -> dict[str, Any]:
    year, found = YEAR.search(date), DOI.search(unquote(doi))
    first_page, *last_page = PAGE_DASH.split(tidy(pages), maxsplit=1)
    metadata = {
        **{name: tidy(text) for name, text in texts.items()},
        "authors": [
            {"given": tidy(given or "") or None, "family": tidy(family)}
            for given, family in authors
            if tidy(family)
        ],
        "year": year and int(year[0]),
        "doi": found and found[0].rstrip(".,;"),
        "first_page": first_page,
        "last_page": "".join(last_page),
    }
    return {name: value for name, value in metadata.items() if value}


def tidy(text: str) -> str:
    if "<" in text:
        text = MARKUP.sub("", SCRIPTED.sub(lambda m: m[2].translate(SCRIPTS[m[1]]), text))
    return " ".join(unicodedata.normalize("NFC", text).split())


def tidy_all(texts: Iterable[str]) -> list[str]:
    return sorted(set(filter(None, map(tidy, texts))))


def read_export(path: Path) -> str:
    data = read_path(path).data
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not UTF-8", "export it again as UTF-8") from error
    # Exports that were joined into one file keep their byte order marks.
    return re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").replace("\0", "")
