"""NLP-TDMS: papers as text and tables, with the scores that leaderboards took from them."""

import json
import re
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from zlib import crc32

from codex.corpora.archives import files_named
from codex.corpora.pubtator import Split
from codex.document import Cell, Document, Metadata, Paragraph, Result, Section, Source, Table
from codex.tables.quantities import add_quantities

SCORE = re.compile(r"\d*\.?\d+(?=\s*[%*]?$)")
NO_SCORE = "Number of params"
SECTION = re.compile(r"^section: ?(.*)\n", re.MULTILINE)
# The tables are tokenised, and a raised or lowered digit is a label of its own.
TOKEN_GAP = re.compile(r" (?=[-.,/@)\]%])|(?<=[-/@(\[]) |(?<=\d\.) (?=\d)")
CAPTION = re.compile(r"Table \d+ ?[:.] ?((?:(?!Table \d+ ?:).)*)$")


class Paper(NamedTuple):
    document: Document
    results: list[Result]  # with no method and no place


def read_leaderboards(folder: Path, split: Split) -> list[Paper]:
    """The corpus has no split. A checksum of its name puts a paper in the test half, or not."""
    listing, *files = files_named(
        folder, "resultsAnnotation.tsv", "pdfFile_txt/*.txt", "pdfFile_table/*.json"
    )
    named = {PurePosixPath(file.name).name: file for file in files}
    papers = []
    for name, _, tuples in (line.partition("\t") for _, line in listing.lines()):
        stem = name.removesuffix(".pdf")
        if f"{stem}.txt" in named and crc32(stem.encode()) % 2 == (split == "test"):
            document = _document(name, named[f"{stem}.txt"].text())
            if file := named.get(f"{stem}.json"):
                document.tables = [_table(*each) for each in enumerate(json.loads(file.data))]
            papers.append(Paper(document, _results(tuples)))
    return papers


def _results(tuples: str) -> list[Result]:
    return [
        Result(task=task, dataset=dataset, metric=metric, value=float(number[0]), passage="")
        for task, dataset, metric, score in (each.split("#", 3) for each in tuples.split("$"))
        if metric != NO_SCORE and (number := SCORE.match(score))
    ]


def _document(name: str, text: str) -> Document:
    _, *pieces = SECTION.split(text)
    parts = list(zip(pieces[::2], map(str.strip, pieces[1::2]), strict=True))
    front = {title: body for title, body in parts if title in ("title", "abstract")}
    sections = [
        Section(
            title=title,
            paragraphs=[
                Paragraph(id=f"p{number}.{position}", text=line)
                for position, line in enumerate(filter(None, body.split("\n")))
            ],
        )
        for number, (title, body) in enumerate(parts)
        if title not in front
    ]
    metadata = Metadata.model_validate(front)
    return Document(source=Source(name=name, sha256=""), metadata=metadata, sections=sections)


def _table(number: int, record: dict[str, Any]) -> Table:
    """The corpus keeps no grid, but the labels of each number's row and column."""
    rows: dict[str, int] = {}
    cols: dict[tuple[tuple[str, ...], int], int] = {}
    texts: dict[tuple[int, int], str] = {}
    columns = [_labels(cell["associatedColumns"]) for cell in record["numberCells"]]
    height = max(map(len, columns), default=0)
    for cell, headers in zip(record["numberCells"], columns, strict=True):
        label = " ".join(_labels(cell["associatedRows"]))
        row, repeat = rows.setdefault(label, height + len(rows)), 0
        while (row, col := cols.setdefault((headers, repeat), 1 + len(cols))) in texts:
            repeat += 1
        texts |= {(row, 0): label, (row, col): cell["number"]}
        texts |= {(level, col): header for level, header in enumerate(headers)}
    cells = [
        Cell(id=f"t{number}.r{row}.c{col}", row=row, col=col, header=row < height, text=text)
        for (row, col), text in sorted(texts.items())
    ]
    add_quantities(cells)
    prose = " ".join(record["caption"].replace("-\n", "").split())
    caption = CAPTION.search(prose)
    return Table(id=f"t{number}", caption=caption[1] if caption else prose, cells=cells)


def _labels(tokenised: list[str]) -> tuple[str, ...]:
    """Those with words, which leaves out the numbers that the corpus took for labels."""
    labels = "\n".join(tokenised).replace("F\n1", "F1").split("\n")
    return tuple(TOKEN_GAP.sub("", each) for each in labels if any(map(str.isalpha, each)))
