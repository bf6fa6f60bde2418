"""The paper's own DOI, among those of its data and of the works that it cites."""

import re
from collections import defaultdict

from codex.article.identifiers import find_dois
from codex.article.metadata.front import Front
from codex.document import Label
from codex.layout.types import Layout, Line

OTHER_WORK = re.compile(
    r"(?i)\b(?:data(?:sets?)?|code|software|archive|repositor\w+|deposited|dryad|zenodo|figshare"
    r"|erratum|correction|comment(?:ary)? on|original article|preprint|see also)\b"
)
DATA_REGISTRIES = re.compile(r"10\.(?:5281|5061|6084|17632|7910|17605|13039)/")
PART_OF_PAPER = re.compile(r"(?:\.[gts]\d{3}|/-/DC\w+)$")


def read_doi(front: Front) -> str | None:
    """It is on the first page, in the running heads or in the PDF's fields, and not in prose."""
    layout = front.layout
    stated = {doi for value in layout.pdf.info.values() for doi in find_dois(value)}
    votes: dict[str, float] = defaultdict(float, dict.fromkeys(stated, 2.0))
    for frame in layout.frames:
        opening = frame.page <= front.frames[0].page
        for i, line in enumerate(frame.lines):
            if "10." not in line.text or not (weight := _weight(line, opening)):
                continue
            around = [x for x in frame.lines[max(i - 1, 0) : i + 2] if x.cluster == line.cluster]
            at = around.index(line)
            foreign = OTHER_WORK.search(" ".join(x.text for x in around[: at + 1]))
            for doi in _dois(line, around[at + 1 :], layout):
                if not (foreign and DATA_REGISTRIES.match(doi)):
                    votes[PART_OF_PAPER.sub("", doi)] += weight / (5 if foreign else 1)
    best = max(sorted(votes), key=votes.__getitem__, default=None)
    return best if best and votes[best] >= 0.5 else None


def _dois(line: Line, following: list[Line], layout: Layout) -> list[str]:
    """Those that start in a line. One that ends it may go on in the next."""
    wraps = line.text.endswith(("/", ".", "-", "(")) or (
        following and following[0].text[0].islower()
    )
    return [
        doi
        for doi in find_dois(layout.text([line, *following] if wraps else [line]))
        if doi[:7] in line.text
    ]


def _weight(line: Line, on_first_page: bool) -> float:
    alone = line.text.lower().startswith(("doi", "https://doi", "http://dx.doi"))
    if line.label in (Label.METADATA, Label.FURNITURE):
        return 2 + alone / 4 if on_first_page else 1 if line.label is Label.FURNITURE else 0.5
    if line.label is Label.REFERENCE or not on_first_page:
        return 0
    return 1 if alone or line.label is not Label.PARAGRAPH else 0.25
