"""A user's own names, from a list or a CSV file."""

import csv
import io
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from codex.entities.gazetteer import MAX_NAME_LENGTH, Gazetteer, key_line
from codex.entities.reading import Mention, Reading
from codex.entities.tokens import Sentence, sentences
from codex.errors import UsageError
from codex.kg.names import name_key

NAME_COLUMNS = ("name", "term", "text", "label")
TYPE_COLUMNS = ("type", "class", "category")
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


def custom_mentions(gazetteer: Gazetteer, reading: Reading) -> Iterator[Mention]:
    for match in gazetteer.matches(reading.line):
        start, end = reading.sentence.span(match.first, match.stop)
        for name in sorted(match.classes, key=lambda name: (-len(name.partition(" ")[2]), name)):
            entity_type, _, signs = name.partition(" ")
            if reading.source.startswith(signs, end):
                yield reading.mention((start, end + len(signs)), entity_type, 1.0)
                break


@lru_cache(maxsize=8)
def _load(path: Path, _written: int) -> Gazetteer:
    classes: dict[str, set[str]] = {}
    for name, entity_type in _names(path):
        key = _key(name)
        if len(key) >= MAX_NAME_LENGTH:
            raise UsageError(
                f"{path}: {name[:30]}… is too long",
                f"keep names under {MAX_NAME_LENGTH} characters",
            )
        signs = "".join(CLOSING_SIGNS.findall(name))
        classes.setdefault(key, set()).add(f"{type_name(entity_type)} {signs}")
    if not any(classes):
        raise UsageError(f"{path} holds no name", SHAPE)
    return Gazetteer.of_keys(classes)


def _key(name: str) -> str:
    """A name with a comma or brackets inside has the breaks that a sentence has there."""
    whole = Sentence([], [], [])
    for part in sentences(name):
        whole.gaps.extend([" ", *part.gaps[1:]])
        whole.words.extend(part.words)
    broken = key_line(whole).text.strip("| ")
    return broken if "|" in broken else name_key(name)


def _names(path: Path) -> Iterator[tuple[str, str]]:
    """Each name with its type, which is the file's name unless a column gives it."""
    data = path.read_bytes()
    try:
        text = data.decode(json.detect_encoding(data))  # UTF-8, or the UTF-16 of Windows
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not UTF-8 text", "save it as UTF-8") from error
    if path.suffix.lower() not in TABLE_ENDINGS:
        yield from ((line.strip(), path.stem) for line in text.splitlines() if line.strip())
        return
    delimiter = max(",\t;", key=text.partition("\n")[0].count)
    rows = [
        [cell.strip() for cell in row]
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        if any(row)
    ]
    header = [cell.lower() for cell in rows[0]] if rows else []
    names = [header.index(column) for column in NAME_COLUMNS if column in header]
    types = [header.index(column) for column in TYPE_COLUMNS if column in header]
    name, kind = (names[0], types[0] if types else None) if names else (0, 1)
    for cells in (dict[int | None, str](enumerate(row)) for row in rows[bool(names) :]):
        if cells.get(name):
            yield cells[name], cells.get(kind) or path.stem
