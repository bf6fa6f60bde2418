"""Codex's own JSON: writing it, reading it back, and its schema."""

import json
from collections.abc import Iterator

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import GenerateJsonSchema

from codex.document import Document, Table
from codex.errors import InputError, LimitError
from codex.export.grid import shape

_MOST_SLOTS = 20_000_000  # rows times columns of one table
_EXTRACT_IT = "give a file that codex extract wrote"


def to_json(document: Document) -> str:
    """One line, so that the documents of several inputs make JSON Lines."""
    return json_line(document)


def json_line(model: BaseModel) -> str:
    """JSON allows these three line breaks in a string, but `str.splitlines` would cut at them."""
    line = model.model_dump_json()
    for character in "\x85\u2028\u2029":
        line = line.replace(character, f"\\u{ord(character):04x}")
    return line + "\n"


def from_json(data: bytes) -> Document:
    """A saved document. People correct these by hand, so whatever points must hit something."""
    try:
        document = Document.model_validate(_fields(data))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"{place} is wrong ({first['msg']})", "see codex schema") from error
    if fault := next(_loose_ends(document), None):
        raise InputError(fault, "correct it, or extract the paper again")
    return document


def _fields(data: bytes) -> dict[str, object]:
    if data.startswith(b"%PDF"):
        raise InputError("it is a PDF, not a saved result", "read it with codex extract")
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and error.msg == "Extra data":
            raise InputError("it holds several documents", "extract them with -o DIR") from error
        raise InputError(f"it is not JSON ({error})", _EXTRACT_IT) from error
    if not isinstance(fields, dict) or "schema_version" not in fields:
        raise InputError("it is JSON, but no Codex document", _EXTRACT_IT)
    version = fields["schema_version"]
    if isinstance(version, int) and version > Document.model_fields["schema_version"].default:
        raise InputError(f"it has schema version {version}", "upgrade codex-sci")
    return fields


def _loose_ends(document: Document) -> Iterator[str]:
    for author in document.metadata.authors:
        if not _all_in(author.affiliations, len(document.metadata.affiliations)):
            yield f"author {author.family} has an affiliation that is not listed"
    floats = {item.id for item in document.floats()}
    for paragraph in document.paragraphs():
        if not all(_all_in(c.references, len(document.references)) for c in paragraph.citations):
            yield f"paragraph {paragraph.id} cites a reference that is not listed"
        if not all(floats.issuperset(pointer.targets) for pointer in paragraph.pointers):
            yield f"paragraph {paragraph.id} points at a figure or table that is not listed"
    for table in document.tables:
        yield from _misplaced_cells(table)
    yield from _loose_knowledge(document)


def _all_in(positions: list[int], count: int) -> bool:
    return all(0 <= position < count for position in positions)


def _misplaced_cells(table: Table) -> Iterator[str]:
    height, width = shape(table)
    if height * width > _MOST_SLOTS:
        raise LimitError(f"table {table.id} has over {_MOST_SLOTS:,} positions", "split it")
    taken: set[tuple[int, int]] = set()
    for cell in table.cells:
        rows = range(cell.row, cell.row + cell.row_span)
        cols = range(cell.col, cell.col + cell.col_span)
        covered = {(row, col) for row in rows for col in cols}
        if min(cell.row, cell.col) < 0 or not covered or covered & taken:
            yield f"cell {cell.id} has no place of its own in its table"
        taken |= covered


def _loose_knowledge(document: Document) -> Iterator[str]:
    texts = {passage.id: passage.text for passage in document.passages()}
    for entity in document.entities:
        there = texts.get(entity.passage, "")[entity.start : entity.end]
        if not there or there != entity.text or len(there) != entity.end - entity.start:
            yield f"entity {entity.id} is not at its offsets in {entity.passage}"
    entities = {entity.id for entity in document.entities}
    for relation in document.relations:
        if not entities.issuperset((relation.head, relation.tail)):
            yield f"a relation joins {relation.head} and {relation.tail}, but one is not listed"
    for result in document.results:
        if result.passage not in texts:
            yield f"a result comes from {result.passage}, which is not listed"


class _WithoutFieldTitles(GenerateJsonSchema):
    """A title would only repeat the field's name."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def json_schema() -> str:
    schema = Document.model_json_schema(schema_generator=_WithoutFieldTitles)
    schema["required"].insert(0, "schema_version")
    return json.dumps({"$schema": _WithoutFieldTitles.schema_dialect, **schema}, indent=2) + "\n"
