"""Abstracts with their mentions in the PubTator format, as BC5CDR is distributed."""

import gzip
import re
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from codex.errors import InputError

TEXT_LINE = re.compile(r"([^|\t]+)\|([ta])\|(.*)")
MENTION_LINE = re.compile(r"[^\t]+\t(\d+)\t(\d+)\t([^\t]*)\t([^\t]+)\t?([^\t]*)")
NO_CONCEPT = "-1"
MESH = "http://id.nlm.nih.gov/mesh/"

Split = Literal["train", "dev", "test"]
BC5CDR_FILES: dict[Split, str] = {
    "train": "CDR_TrainingSet.PubTator.txt",
    "dev": "CDR_DevelopmentSet.PubTator.txt",
    "test": "CDR_TestSet.PubTator.txt",
}


class Annotation(NamedTuple):
    start: int
    end: int
    type: str
    concepts: tuple[str, ...]  # several for "ovarian and breast cancer"


@dataclass
class Abstract:
    id: str
    text: str  # the title, a line break, the abstract
    annotations: list[Annotation] = field(default_factory=list)


def read_bc5cdr(folder: Path, *splits: Split) -> list[Abstract]:
    abstracts = []
    for split in splits:
        name = BC5CDR_FILES[split]
        path = min([*folder.rglob(name), *folder.rglob(f"{name}.gz")], default=None)
        if path is None:
            raise InputError(f"{folder} holds no {name}", "give the folder of the BC5CDR corpus")
        abstracts += read_pubtator(path)
    return abstracts


def read_pubtator(path: Path) -> list[Abstract]:
    """Concepts are taken for MeSH identifiers. Relation lines are passed over."""
    try:
        data = path.read_bytes()
        text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig")
    except (OSError, EOFError, UnicodeDecodeError, zlib.error) as error:
        raise InputError(f"{path} cannot be read as UTF-8 text", "save it as UTF-8") from error
    abstracts: list[Abstract] = []
    for number, line in enumerate(re.split(r"\r?\n", text), 1):
        if match := TEXT_LINE.match(line):
            if match[2] == "a" and abstracts and abstracts[-1].id == match[1]:
                abstracts[-1].text += f"\n{match[3]}"
            else:
                abstracts.append(Abstract(match[1], match[3]))
        elif match := MENTION_LINE.match(line):
            start, end = int(match[1]), int(match[2])
            if not abstracts or abstracts[-1].text[start:end] != match[3]:
                raise InputError(
                    f"{path}, line {number}: the text at {start}-{end} is not {match[3]!r}",
                    "correct the offsets",
                )
            concepts = tuple(MESH + id for id in match[5].split("|") if id not in ("", NO_CONCEPT))
            abstracts[-1].annotations.append(Annotation(start, end, _type_name(match[4]), concepts))
    if not abstracts:
        raise InputError(f"{path} is not in the PubTator format", "start each text with ID|t|")
    return abstracts


def _type_name(name: str) -> str:
    """`CellLine` and `cell line` as `cell_line`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|\W+", "_", name.strip()).lower()
