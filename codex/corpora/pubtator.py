"""Abstracts with their mentions in the PubTator format, as BC5CDR is distributed."""

import re
from pathlib import Path
from typing import Literal

from codex.corpora.annotated import Annotation, Fact, Text
from codex.corpora.archives import File, files_in, files_named
from codex.entities.custom import type_name
from codex.errors import InputError

__all__ = ["MESH", "Abstract", "Annotation", "parse_pubtator", "read_bc5cdr", "read_pubtator"]

TEXT_LINE = re.compile(r"([^|\t]+)\|([ta])\|(.*)")
MENTION_LINE = re.compile(r"[^\t]+\t(\d+)\t(\d+)\t([^\t]*)\t([^\t]+)\t?([^\t]*)")
RELATION_LINE = re.compile(r"[^\t]+\t([^\d\t][^\t]*)\t([^\t]+)\t([^\t]+)")
NO_CONCEPT = "-1"
MESH = "http://id.nlm.nih.gov/mesh/"

Abstract = Text
"""Its text is the title, a line break and the abstract."""

Split = Literal["train", "dev", "test"]
BC5CDR_FILES: dict[Split, str] = {
    "train": "CDR_TrainingSet.PubTator.txt",
    "dev": "CDR_DevelopmentSet.PubTator.txt",
    "test": "CDR_TestSet.PubTator.txt",
}


def read_bc5cdr(folder: Path, *splits: Split) -> list[Abstract]:
    files = files_named(folder, *(BC5CDR_FILES[split] for split in splits))
    return [abstract for file in files for abstract in parse_pubtator(file)]


def read_pubtator(path: Path) -> list[Abstract]:
    return [abstract for file in files_in(path) for abstract in parse_pubtator(file)]


def parse_pubtator(file: File) -> list[Abstract]:
    """Concepts are taken for MeSH identifiers."""
    abstracts: list[Abstract] = []
    for place, line in file.lines():
        if match := TEXT_LINE.match(line):
            if match[2] == "a" and abstracts and abstracts[-1].id == match[1]:
                abstracts[-1].text += f"\n{match[3]}"
            else:
                abstracts.append(Abstract(match[1], match[3]))
        elif abstracts and (match := MENTION_LINE.match(line)):
            start, end = int(match[1]), int(match[2])
            abstracts[-1].check(start, end, match[3], place)
            concepts = tuple(MESH + id for id in match[5].split("|") if id not in ("", NO_CONCEPT))
            abstracts[-1].annotations.append(Annotation(start, end, type_name(match[4]), concepts))
        elif abstracts and (match := RELATION_LINE.match(line)):
            abstracts[-1].facts.append(Fact(type_name(match[1]), MESH + match[2], MESH + match[3]))
    if not abstracts:
        raise InputError(f"{file.name} is not in the PubTator format", "start each text with ID|t|")
    return abstracts
