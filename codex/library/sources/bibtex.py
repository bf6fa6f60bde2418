"""BibTeX and BibLaTeX, as Zotero, Better BibTeX, Mendeley, JabRef, EndNote and BibDesk write it."""

import base64
import logging
import plistlib
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from bibtexparser import model
from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import (
    parse_single_name_into_parts,
    split_multiple_persons_names,
)

from codex.errors import InputError
from codex.library.sources import Complain, Source
from codex.library.sources.attachments import ENDNOTE, Finder
from codex.library.sources.entry import Entry, Name, metadata_of, read_export, tidy_all
from codex.library.sources.latex import decode, decode_commands

KEYLESS = re.compile(r"^([ \t]*@(?!string|comment)\w+\s*\{)(?=\s*[\w-]+\s*=)", re.I | re.M)
VALUE_TOKEN = re.compile(r'\\.|[{}"#]|[^\\{}"#]+|\\', re.DOTALL)
FILE_DIRECTORY = re.compile(r"jabref-meta:\s*fileDirectory[^:]*:(.*);", re.DOTALL)
BETWEEN_FILES = re.compile(rf"(?<!\\);|, (?=:)|(?<=\.pdf)\s+(?={ENDNOTE})")
ESCAPE = re.compile(r"\\([\\:;$_{}&%#])")
BACKSLASH = re.compile(r"\{?\\?\$\}?\\backslash\{?\\?\$\}?")  # Mendeley's
INHERITED = ("year", "date", "booktitle", "journal", "journaltitle", "volume", "publisher")
MONTHS = "January February March April May June July August September October November December"

Fields = dict[str, str]

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # its faults are reported here


def read(source: Source, complain: Complain) -> Iterator[Entry]:
    text = KEYLESS.sub(r"\1,", read_export(source.path))
    strings = {month[:3].lower(): month for month in MONTHS.split()}
    records, folders = [], []
    for parsed in parse_string(text, parse_stack=[]).blocks:
        # A repeated key or field is no reason to lose an entry.
        block = getattr(parsed, "ignore_error_block", None) or parsed
        try:
            if isinstance(block, model.ParsingFailedBlock):
                raise ValueError(block.error)
            if isinstance(block, model.String):
                strings[block.key.lower()] = value_of(block.value, strings)
            elif isinstance(block, model.Entry):
                records.append((block.key, block.entry_type.lower(), fields_of(block, strings)))
            elif directory := FILE_DIRECTORY.search(block.raw or ""):
                folders.append(source.path.parent / ESCAPE.sub(r"\1", directory[1]))
        except ValueError:
            cause = f"the entry at line {(block.start_line or 0) + 1} cannot be read"
            complain(InputError(cause, "check its braces, quotes and commas"))
    if not records:
        raise InputError("it holds no BibTeX entry", "export the library again")
    finder = Finder(source, *folders)
    by_key = {key.lower(): fields for key, _, fields in records if key}
    for key, kind, fields in records:
        parent = by_key.get(fields.get("crossref", "").lower(), {})
        inherited = {name: parent[name] for name in INHERITED if name in parent}
        if "title" in parent:
            inherited.setdefault("booktitle", parent["title"])
        yield entry_of(key, kind, inherited | fields, finder)


def fields_of(entry: model.Entry, strings: Mapping[str, str]) -> Fields:
    fields: Fields = {}
    for field in entry.fields:
        name = field.key.rpartition("\n")[2].strip().lower()  # a comment may come before it
        if name.startswith("%"):
            continue
        value = value_of(field.value, strings)
        if name not in fields:
            fields[name] = value
        elif name in ("file", "keywords"):
            fields[name] += f";{value}"
    return fields


def value_of(written: str, strings: Mapping[str, str]) -> str:
    """Without its outer braces or quotes, with `@string` names put in and `#` joined up."""
    pieces, depth, quoted = [], 0, False
    for token in VALUE_TOKEN.findall(written):
        depth -= token == "}"
        if depth == 0 and token == '"':
            quoted = not quoted
        elif depth or quoted:
            pieces.append(token)
        elif token.lstrip().startswith("%"):
            break
        elif "=" in token:
            raise ValueError("a comma is missing, so the next field has run into this one")
        elif token not in ("{", "}", "#"):
            pieces.append(strings.get(token.strip().lower(), token.strip()))
        depth += token == "{"
    return "".join(pieces)


def entry_of(key: str, kind: str, fields: Fields, finder: Finder) -> Entry:
    def text(*names: str) -> str:
        return decode(next(filter(None, map(fields.get, names)), ""))

    metadata = metadata_of(
        names_in(fields.get("author", "")),
        title=": ".join(filter(None, (text("title"), text("subtitle")))),
        abstract=text("abstract"),
        journal=text("journal", "journaltitle", "booktitle"),
        volume=text("volume"),
        issue=text("number", "issue"),
        pages=text("pages"),
        date=f"{text('year')} {text('date')}",
        doi=decode_commands(fields.get("doi", "")),
    )
    files = filter(None, map(finder.find, attachments(fields)))
    return Entry(
        key=key or metadata.get("title", ""),
        files=list(dict.fromkeys(files)),
        citation_key=key or None,
        kind=kind,
        metadata=metadata,
        fields=fields,
        collections=tidy_all(items(fields, "groups", "mendeley-groups")),
        tags=tidy_all(items(fields, "keywords", "keyword", "mendeley-tags")),
    )


def items(fields: Fields, *names: str) -> Iterator[str]:
    for name in names:
        text = decode(fields.get(name, ""))
        # Where semicolons part them, a comma is a term's own: "Diabetes Mellitus, Type 2".
        yield from re.split(r"[;\n]" if ";" in text or "," not in text else ",", text)


def names_in(authors: str) -> Iterator[Name]:
    for name in split_multiple_persons_names(" ".join(authors.split())):
        if name != "others":
            parts = parse_single_name_into_parts(name, strict=False)
            given, family = " ".join(parts.first), " ".join(parts.von + parts.last)
            yield decode(given), decode(family)


def attachments(fields: Fields) -> Iterator[list[str]]:
    """For each attached file, every path that its text might mean, the likeliest first."""
    for name, value in fields.items():
        if name in ("file", "pdf", "local-url") or (name == "url" and ENDNOTE in value):
            yield from map(readings, BETWEEN_FILES.split(BACKSLASH.sub("\\\\", value)))
        elif name.startswith("bdsk-file-"):
            with suppress(ValueError, LookupError, TypeError):
                yield bibdesk_readings(value)


def readings(item: str) -> list[str]:
    """A bare path, or `description:path:type` with an optional fourth part."""
    item = re.sub(r"\s*\n\s*", " ", item).strip()
    parts = re.split(r"(?<!\\):", item)
    paths = [":".join(parts[1:stop]) for stop in range(len(parts) - 1, 1, -1)] + [item]
    return list(
        dict.fromkeys(
            reading
            for path in paths
            for reading in (ESCAPE.sub(r"\1", path), path, decode_commands(path))
        )
    )


def bibdesk_readings(value: str) -> list[str]:
    saved = plistlib.loads(base64.b64decode(value), fmt=plistlib.FMT_BINARY)
    # Older versions archived the dictionary, which puts all its texts into one list.
    texts = [saved["relativePath"]] if "relativePath" in saved else saved["$objects"]
    return [text for text in texts if isinstance(text, str)]
