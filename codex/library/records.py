"""A document as rows for the store. Workers do this, so that the one writer only writes."""

from __future__ import annotations

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from codex.errors import InputError
from codex.library.parts import OTHER, PRINTED
from codex.library.terms import ENTITY, TYPE, lines, phrase, tag, terms
from codex.library.works import keys_of
from codex.pipeline.api import extract_input
from codex.pipeline.inputs import Content, read_input
from codex.pipeline.options import Options

if TYPE_CHECKING:
    from codex.document import Document, Entity, Region, Table

BETWEEN_CELLS = " | "
QUICKEST = 1

Row = tuple[str | int | None, ...]


class Job(NamedTuple):
    paper: int
    sha256: str
    source: Path | Content


class Postponed(InputError):
    """A failure that is not the paper's fault, so the next run tries again."""


class Record(NamedTuple):
    pages: int | None
    metadata: str
    packed: bytes
    words: dict[str, str]  # by column of the index
    passages: list[Row]
    mentions: list[Row]
    names: list[Row]
    cited_works: list[Row]


class Piece(NamedTuple):
    """What a hit can show: a paragraph, heading, caption or note, or the row of a table."""

    part: str
    id: str | None
    section: str | None
    page: int | None
    text: str
    holds: Sequence[tuple[str, int]] = ()  # the document's passages in it, with their offsets
    regions: Sequence[Region] = ()


def read_paper(job: Job, options: Options) -> Record:
    return record_of(extract_input(content_of(job), options))


def content_of(job: Job) -> Content:
    try:
        content = read_input(job.source)
    except InputError as error:
        raise Postponed(error.cause, error.remedy) from error
    if sha256(content.data).hexdigest() != job.sha256:
        raise Postponed("the file has changed since it was listed", "add its source again")
    return content


def unpack(packed: bytes) -> Document:
    from codex.document import Document

    return Document.model_validate_json(zlib.decompress(packed))


def record_of(document: Document) -> Record:
    passages, words = index(document)
    return Record(
        pages=document.source.pages,
        metadata=document.metadata.model_dump_json(),
        packed=zlib.compress(document.model_dump_json().encode(), QUICKEST),
        words=words,
        passages=passages,
        mentions=list(mention_rows(document.entities)),
        names=name_rows(document.entities),
        cited_works=[
            (position, work.year, work.doi, *keys_of(work.model_dump()), work.title, work.raw)
            for position, work in enumerate(document.references)
        ],
    )


def index(document: Document) -> tuple[list[Row], dict[str, str]]:
    """A line holds a passage's terms, then two tags for each of its `spans`."""
    entities = defaultdict(list)
    for entity in document.entities:
        entities[entity.passage].append(entity)
    rows: list[Row] = []
    columns: dict[str, list[str]] = {part: [] for part in PRINTED}
    for piece in pieces(document):
        line, spans = terms(piece.text), []
        for passage, offset in piece.holds:
            for entity in entities[passage]:
                line += tag(ENTITY, identity(entity)), tag(TYPE, entity.type)
                spans.append((entity.start + offset, entity.end + offset))
        turns = {region.page: region.start for region in reversed(piece.regions)}
        later = sorted((start, page) for page, start in turns.items() if page != piece.page)
        column = columns[piece.part]
        place = (piece.part, len(column), piece.id, piece.section, piece.page)
        rows.append((*place, compact(later), compact(spans), piece.text))
        column.append(" ".join(line))
    return rows, {part: lines(column) for part, column in columns.items()}


def compact(pairs: Sequence[tuple[int, int]]) -> str:
    return json.dumps(pairs, separators=(",", ":"))


def pieces(document: Document) -> Iterator[Piece]:
    for passage in document.passages():
        if passage.id not in ("title", "abstract"):
            break
        yield Piece(passage.id, passage.id, None, passage.page, passage.text, [(passage.id, 0)])
    for section in document.sections:
        part, title = section.role or OTHER, section.title or None
        if title:
            yield Piece(part, None, title, section.page, title)
        for p in section.paragraphs:
            page = p.regions[0].page if p.regions else None
            yield Piece(part, p.id, title, page, p.text, [(p.id, 0)], p.regions)
    yield from (Piece("notes", None, None, note.page, note.text) for note in document.footnotes)
    for item in document.floats():
        if item.caption:
            yield Piece("caption", item.id, item.label, item.page, item.caption, [(item.id, 0)])
    for table in document.tables:
        yield from table_pieces(table)


def table_pieces(table: Table) -> Iterator[Piece]:
    rows = defaultdict(list)
    for cell in sorted(table.cells, key=lambda cell: (cell.row, cell.col)):
        if cell.text:
            rows[cell.row].append(cell)
    page = table.page
    for number, cells in rows.items():
        holds, offset = [], 0
        for cell in cells:
            holds.append((cell.id, offset))
            offset += len(cell.text) + len(BETWEEN_CELLS)
        page, text = cells[0].page or page, BETWEEN_CELLS.join(cell.text for cell in cells)
        yield Piece("table", f"{table.id}.r{number}", table.label, page, text, holds)
    yield from (Piece("table", table.id, table.label, page, note) for note in table.notes)


def identity(entity: Entity) -> str:
    """What mentions of one thing share across papers: its link, or else its name."""
    return entity.link.id if entity.link else phrase(name_of(entity)) or entity.text


def name_of(entity: Entity) -> str:
    return entity.long_form or entity.text


def mention_rows(entities: Sequence[Entity]) -> Iterator[Row]:
    labels: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for entity in entities:
        label = entity.link.label if entity.link else name_of(entity)
        labels[entity.type, identity(entity)][label] += 1
    for key, counts in labels.items():
        yield *key, counts.most_common(1)[0][0], counts.total()


def name_rows(entities: Sequence[Entity]) -> list[Row]:
    named = {
        (name, identity(entity))
        for entity in entities
        for name in (entity.text, name_of(entity), entity.link.label if entity.link else "")
    }
    return sorted({(key, entity) for name, entity in named if (key := phrase(name))})
