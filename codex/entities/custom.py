"""A user's own names, from a list or a CSV file."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from codex.delimited import read_rows
from codex.entities.gazetteer import MAX_NAME_LENGTH, Gazetteer, KeyLine, Match
from codex.entities.reading import Mention, Reading, by_sheet
from codex.entities.run import Run
from codex.entities.tokens import TOKEN, Sentence
from codex.errors import InputError, UsageError
from codex.kg.names import name_key

NAME_COLUMNS = ("name", "term", "text", "label")
TYPE_COLUMNS = ("type", "class", "category")
MAX_TITLE_ROWS = 5
TABLE_ENDINGS = (".csv", ".tsv")
# Keys have no punctuation, which alone tells C++ from C.
CLOSING_SIGNS = re.compile(r"[+#*)\]]*$")
SHAPE = "give a name a line, or a CSV file with the columns name and type"


def type_name(name: str) -> str:
    """`CellLine` and `cell line` as `cell_line`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|\W+", "_", name.strip()).lower()


def load_gazetteer(path: Path) -> Gazetteer:
    """Kept for the next document, until the file is written again."""
    if not path.is_file():
        raise UsageError(f"there is no gazetteer {path}", SHAPE)
    return _load(path, path.stat().st_mtime_ns)


def custom_mentions(gazetteer: Gazetteer, paper: Sequence[Reading]) -> Iterator[list[Mention]]:
    for sheet, readings in by_sheet(paper):
        matches = gazetteer.matches(sheet.line)
        yield from (list(_with_signs(matches[each.number], each)) for each in readings)


def _with_signs(matches: Iterable[Match], reading: Reading) -> Iterator[Mention]:
    for match in matches:
        start, end = reading.sentence.span(match.first, match.stop)
        for name in sorted(match.classes, key=lambda name: (-len(name.partition(" ")[2]), name)):
            entity_type, _, signs = name.partition(" ")
            if reading.source.startswith(signs, end):
                yield reading.mention((start, end + len(signs)), entity_type, 1.0)
                break


@lru_cache(maxsize=8)
def _load(path: Path, _written: int) -> Gazetteer:
    classes: dict[str, set[str]] = {}
    names = [pair for pair in _names(path) if any(map(str.isalnum, pair[0]))]
    if not names:
        raise UsageError(f"{path} holds no name", SHAPE)
    for (name, entity_type), key in zip(names, _keys([name for name, _ in names]), strict=True):
        if len(key) >= MAX_NAME_LENGTH:
            raise UsageError(
                f"{path}: {name[:30]}… is too long",
                f"keep names under {MAX_NAME_LENGTH} characters",
            )
        signs = "".join(CLOSING_SIGNS.findall(name))
        classes.setdefault(key, set()).add(f"{type_name(entity_type)} {signs}")
    return Gazetteer.of_keys(classes)


def _keys(names: Sequence[str]) -> Iterator[str]:
    """A name with a comma or brackets inside has the breaks that a sentence has there."""
    line = KeyLine(run := Run(list(map(_whole, names))))
    for name, start, length in zip(names, run.starts.tolist(), run.lengths.tolist(), strict=True):
        broken = line.text[line.offsets[start] : line.offsets[start + length]].strip("| ")
        yield broken if "|" in broken else name_key(name)


def _whole(name: str) -> Sentence:
    pieces = TOKEN.split(name)
    return Sentence(pieces[1::2], pieces[:-1:2], [])


def _names(path: Path) -> Iterator[tuple[str, str]]:
    """Each name with its type, which is the file's name unless a column gives it."""
    if path.suffix.lower() not in TABLE_ENDINGS:
        yield from ((line.strip(), path.stem) for line in _lines(path) if line.strip())
        return
    try:
        rows = list(filter(any, read_rows(path.read_bytes())))
    except InputError as error:
        raise UsageError(f"{path}: {error.cause}", error.remedy) from error
    name, kind, rows = _columns(rows)
    for cells in (dict[int | None, str](enumerate(row)) for row in rows):
        if cells.get(name):
            yield cells[name], cells.get(kind) or path.stem


def _columns(rows: list[list[str]]) -> tuple[int, int | None, list[list[str]]]:
    """Where the name and the type are, and the rows below the header. A title may lie above it."""
    for number, row in enumerate(rows[:MAX_TITLE_ROWS], 1):
        header = [cell.lower() for cell in row]
        names = [header.index(column) for column in NAME_COLUMNS if column in header]
        types = [header.index(column) for column in TYPE_COLUMNS if column in header]
        if names and (types or number == 1):
            return names[0], types[0] if types else None, rows[number:]
        if types and number == 1:  # `Gene,Type`
            return int(types[0] == 0), types[0], rows[number:]
    return 0, 1, rows


def _lines(path: Path) -> list[str]:
    data = path.read_bytes()
    try:
        return data.decode(json.detect_encoding(data)).splitlines()  # UTF-8, or Windows's UTF-16
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not UTF-8 text", "save it as UTF-8") from error
