"""Abstracts with their mentions in the PubTator format, as BC5CDR is distributed."""

import gzip
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from codex.errors import InputError

TEXT_LINE = re.compile(r"([^|\t]+)\|([ta])\|(.*)")
MENTION_LINE = re.compile(r"[^\t]+\t(\d+)\t(\d+)\t([^\t]*)\t([^\t]+)\t?([^\t]*)")
NO_CONCEPT = "-1"
MESH = "http://id.nlm.nih.gov/mesh/"

Split = Literal["Training", "Development", "Test"]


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
        name = f"CDR_{split}Set.PubTator.txt"
        path = min([*folder.rglob(name), *folder.rglob(f"{name}.gz")], default=None)
        if path is None:
            raise InputError(f"{folder} holds no {name}", "give the folder of the BC5CDR corpus")
        abstracts += read_pubtator(path)
    return abstracts


def read_pubtator(path: Path) -> list[Abstract]:
    """Concepts are taken for MeSH identifiers. Relation lines are passed over."""
    try:
        data = path.read_bytes()
        text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode()
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise InputError(f"{path} cannot be read as UTF-8 text", "fetch it again") from error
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
            abstracts[-1].annotations.append(Annotation(start, end, match[4].lower(), concepts))
    return abstracts
