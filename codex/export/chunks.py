"""Pieces of a paper for retrieval. None crosses a section's end, and each knows its place."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal, NamedTuple

from pydantic import BaseModel

from codex.document import (
    BBox,
    Document,
    Entity,
    Equation,
    Figure,
    Label,
    Paragraph,
    Region,
    Table,
)
from codex.errors import UsageError
from codex.export.flow import blocks_of, entities_by_passage, flow, with_ancestors
from codex.export.grid import flat, header_height
from codex.export.native import json_line
from codex.export.wording import full_caption, full_equation, joined, one_line
from codex.geometry import Box, enclose

Kind = Literal["abstract", "text", "table", "figure", "footnotes"]
Fits = Callable[[str], bool]

# Where text is cut, best first: after a sentence, after a word, anywhere.
_CUTS = (
    re.compile(r"(?<!\b[A-Z]\.)(?<!\bFig\.)(?<!\bal\.)(?<=[.!?])\s+(?=[A-Z(\[“])|\n+"),
    re.compile(r"\s+"),
    re.compile(r"(?<=.)(?=.)", re.DOTALL),
)


class Place(BaseModel):
    page: int
    bbox: BBox


class Chunk(BaseModel):
    id: str = ""  # the same whenever this text comes from this place in this file
    source: str
    title: str | None
    kind: Kind
    headings: list[str]
    text: str
    pages: list[int]
    boxes: list[Place]
    passages: list[str]
    entities: list[Entity]  # as in the document: their offsets count from their passage's start


class _Piece(NamedTuple):
    """What a chunk takes whole: a stretch of a passage, or a table's row."""

    text: str
    passages: list[str]
    regions: list[Region]
    start: int = 0  # of `text` in its passage; below 0 where a label stands before a caption
    end: int | None = None


@dataclass(frozen=True)
class _Run:
    """Pieces that may share a chunk. `lead` opens every chunk made from them."""

    kind: Kind
    headings: list[str]
    pieces: list[_Piece]
    lead: _Piece | None = None

    def text(self, pieces: list[_Piece]) -> str:
        if self.lead:
            return joined("\n", self.lead.text, *(piece.text for piece in pieces))
        return "\n\n".join(piece.text for piece in pieces)


def to_chunks(document: Document) -> str:
    return "".join(map(json_line, document.chunks()))


def chunks(document: Document, limit: int, length: Callable[[str], int]) -> list[Chunk]:
    if limit < 1:
        raise UsageError(f"a chunk cannot be {limit} long", "give a limit of 1 or more")

    def fits(text: str) -> bool:
        return length(text) <= limit

    entities = entities_by_passage(document)
    made = [
        _chunk(document, run, pieces, entities)
        for run in _runs(document, fits)
        for pieces in _pack(run, fits)
    ]
    seen: Counter[str] = Counter()
    for chunk in made:
        identity = repr((document.source.sha256, chunk.passages, chunk.text))
        seen[identity] += 1
        chunk.id = sha256(f"{identity}{seen[identity]}".encode()).hexdigest()[:32]
    return made


def _runs(document: Document, fits: Fits) -> Iterator[_Run]:
    if document.metadata.abstract:
        blocks = blocks_of(document, Label.ABSTRACT)
        regions = [Region(page=block.page, bbox=block.bbox) for block in blocks]
        abstract = _Piece(document.metadata.abstract, ["abstract"], regions)
        yield _Run("abstract", ["Abstract"], _split(abstract, fits))
    for path in with_ancestors(flow(document)):
        headings = [division.section.title for division in path if division.section.title]
        items = path[-1].items
        prose = (_prose(item) for item in items if isinstance(item, Paragraph | Equation))
        yield _Run("text", headings, [part for piece in prose for part in _split(piece, fits)])
        for item in items:
            if isinstance(item, Figure):
                yield _Run("figure", headings, _split(_caption(item), fits))
            elif isinstance(item, Table):
                yield from _table_runs(item, headings, fits)
    notes = (_Piece(note.text, [], _at(note.page, note.bbox)) for note in document.footnotes)
    yield _Run("footnotes", [], [part for note in notes for part in _split(note, fits)])


def _at(page: int | None, bbox: BBox | None) -> list[Region]:
    return [Region(page=page, bbox=bbox)] if page and bbox else []


def _prose(item: Paragraph | Equation) -> _Piece:
    if isinstance(item, Paragraph):
        return _Piece(item.text, [item.id], item.regions)
    return _Piece(full_equation(item), [item.id], _at(item.page, item.bbox))


def _caption(item: Figure | Table) -> _Piece:
    text = full_caption(item)
    return _Piece(text, [item.id], _at(item.page, item.bbox), len(item.caption or "") - len(text))


def _table_runs(table: Table, headings: list[str], fits: Fits) -> Iterator[_Run]:
    names, body = flat(table)
    caption, top = _caption(table), header_height(table)
    lead = _Piece(
        joined("\n", caption.text, _row_text(names) if any(names) else None),
        [table.id, *(cell.id for cell in table.cells if cell.text and cell.row < top)],
        [],
    )
    rows = []
    for row in body:
        cells = [cell for cell in row if cell and cell.text]
        if cells:
            page = cells[-1].page
            boxes = [Box(*cell.bbox) for cell in cells if cell.bbox and cell.page == page]
            regions = _at(page, enclose(boxes)) if boxes else caption.regions
            text = _row_text([cell.text if cell else "" for cell in row])
            rows.append(_Piece(text, [cell.id for cell in cells], regions))
    notes = [_Piece(note, [table.id], caption.regions, end=0) for note in table.notes]
    run = _Run("table", headings, rows or [caption._replace(text="")], lead)
    if fits(run.text(rows + notes)):
        yield _Run("table", headings, run.pieces + notes, lead)
    else:
        yield run
        yield _Run("table", headings, [part for note in notes for part in _split(note, fits)])


def _row_text(texts: list[str]) -> str:
    return "| " + " | ".join(one_line(text).replace("|", r"\|") for text in texts) + " |"


def _split(piece: _Piece, fits: Fits) -> list[_Piece]:
    if fits(piece.text):
        return [piece] if piece.text.strip() else []
    parts = []
    for start, end in _stretches(piece.text, 0, len(piece.text), fits):
        first = max((r.start for r in piece.regions if r.start <= start), default=0)
        regions = [region for region in piece.regions if first <= region.start < end]
        stop = piece.start + end if piece.end is None else piece.end
        parts.append(
            _Piece(piece.text[start:end], piece.passages, regions, piece.start + start, stop)
        )
    return [part for part in parts if part.text.strip()]


def _stretches(
    text: str, start: int, end: int, fits: Fits, depth: int = 0
) -> Iterator[tuple[int, int]]:
    """Cut text[start:end] into stretches that fit, each as long as it can be."""
    if depth == len(_CUTS) or fits(text[start:end]):
        yield start, end
        return
    gaps = [gap.span() for gap in _CUTS[depth].finditer(text, start, end) if gap.end() > start]
    taken, resume = start, start
    for stop, after in [*gaps, (end, end)]:
        if taken > start and not fits(text[start:stop]):
            yield from _stretches(text, start, taken, fits, depth + 1)
            start = resume
        taken, resume = stop, after
    yield from _stretches(text, start, end, fits, depth + 1)


def _pack(run: _Run, fits: Fits) -> Iterator[list[_Piece]]:
    held: list[_Piece] = []
    for piece in run.pieces:
        if held and not fits(run.text([*held, piece])):
            yield held
            held = []
        held.append(piece)
    if held and run.text(held):
        yield held


def _chunk(
    document: Document, run: _Run, pieces: list[_Piece], entities: dict[str, list[Entity]]
) -> Chunk:
    everything = [run.lead, *pieces] if run.lead else pieces
    places = list(dict.fromkeys((r.page, r.bbox) for piece in pieces for r in piece.regions))
    pages = sorted({page for page, _ in places})
    if run.lead:
        places = [(page, enclose(Box(*box) for n, box in places if n == page)) for page in pages]
    mentioned = {
        entity.id: entity
        for piece in everything
        for passage in piece.passages
        for entity in entities.get(passage, ())
        if piece.start <= entity.start and (piece.end is None or entity.start < piece.end)
    }
    return Chunk(
        source=document.source.name,
        title=document.metadata.title,
        kind=run.kind,
        headings=run.headings,
        text=run.text(pieces),
        pages=pages,
        boxes=[Place(page=page, bbox=bbox) for page, bbox in places],
        passages=list(dict.fromkeys(passage for piece in everything for passage in piece.passages)),
        entities=list(mentioned.values()),
    )
