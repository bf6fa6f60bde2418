"""Importers: each turns an open file into a stream of nodes. The file's ending chooses one."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from pyoxigraph import RdfFormat

from codex.errors import InputError
from codex.kg.formats.obo import read_obo
from codex.kg.formats.rdf import read_rdf
from codex.kg.formats.records import read_json
from codex.kg.formats.tabular import read_terms
from codex.kg.nodes import Node

Reader = Callable[[IO[bytes], str], Iterator[Node]]
OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def _read_owl(file: IO[bytes], language: str) -> Iterator[Node]:
    """Editors save `.owl` files as RDF/XML or as Turtle."""
    here = file.tell()
    start = file.read(4096).lstrip()
    file.seek(here)
    if b"<Ontology" in start or start.startswith((b"Prefix(", b"Prefix:")):
        raise InputError("this syntax of OWL is not read", "save it as RDF/XML or Turtle")
    xml = start.startswith((b"<?xml", b"<rdf:", b"<!"))
    return read_rdf(file, language, RdfFormat.RDF_XML if xml else RdfFormat.TURTLE)


READERS: dict[str, Reader] = {
    ".nt": partial(read_rdf, syntax=RdfFormat.N_TRIPLES),
    ".nq": partial(read_rdf, syntax=RdfFormat.N_QUADS),
    ".ttl": partial(read_rdf, syntax=RdfFormat.TURTLE),
    ".trig": partial(read_rdf, syntax=RdfFormat.TRIG),
    **dict.fromkeys((".owl", ".rdf", ".skos", ".xml"), _read_owl),
    ".obo": read_obo,
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), read_json),
    **dict.fromkeys((".csv", ".tsv"), read_terms),
}


def open_packed(path: Path) -> IO[bytes]:
    """A file's bytes, unpacked if its ending says so."""
    file: IO[bytes] = OPENERS.get(path.suffix.lower(), open)(path, "rb")
    return file


def plain_ending(path: Path) -> str:
    """`.nt` for `graph.nt.gz`."""
    return (Path(path.stem) if path.suffix.lower() in OPENERS else path).suffix.lower()


def reader_for(path: Path) -> Reader:
    if plain_ending(path) not in READERS:
        raise InputError(
            f"{path}: its ending names no graph format",
            f"use {' '.join(READERS)}, alone or with {' '.join(OPENERS)}",
        )
    return READERS[plain_ending(path)]


def read_nodes(path: Path, language: str = "en") -> Iterator[Node]:
    read = reader_for(path)
    with reading(path), open_packed(path) as file:
        if file.read(len(BYTE_ORDER_MARK)) != BYTE_ORDER_MARK:
            file.seek(0)
        yield from read(file, language)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Names the file in what goes wrong."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error.cause}", error.remedy) from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path} cannot be read ({cause})", "check that it is whole") from error
