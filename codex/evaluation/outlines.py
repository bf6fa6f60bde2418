"""Titles and headings of papers whose truth is an outline, not a whole text."""

import re
from dataclasses import replace
from pathlib import Path

from codex.corpora.keys import heading_key, text_key
from codex.corpora.outlines import Heading, Outline
from codex.document import Document, Source
from codex.evaluation.articles.matching import alike, count_pairs
from codex.layout import lay_out
from codex.pdf import read_pdf
from codex.pipeline.options import Options
from codex.pipeline.stages import find_structure

# Results have these as fields, not as sections.
NOT_SECTIONS = frozenset({"abstract", "references", "bibliography"})
APPENDIX_MARK = re.compile(r"^(?:(?i:appendix) )?[A-Z](?:\.\d+)*[.:]? ")


def extract_without_bookmarks(path: Path, options: Options) -> Document:
    """Many outlines are the PDF's own bookmarks, which would give the answer away."""
    pdf = replace(read_pdf(path.read_bytes()), bookmarks=[])
    return find_structure(
        lay_out(pdf, options.labeller), Source(name=path.name, sha256=""), options
    )


def score_outline(found: Document, true: Outline) -> dict[str, tuple[int, int]]:
    """For each figure, how many are right and how many there are."""
    own = [Heading(level=section.level, title=section.title) for section in found.sections]
    wanted = [h for h in true.headings if heading_key(h.title) not in NOT_SECTIONS]
    at_level = count_pairs(own, wanted, lambda a, b: a.level == b.level and _same_words(a, b))
    return {
        "titles": (text_key(found.metadata.title) == text_key(true.title), 1),
        "headings": (count_pairs(own, wanted, _same_words), len(wanted)),
        "headings at their level": (at_level, len(wanted)),
    }


def _same_words(a: Heading, b: Heading) -> bool:
    return any(alike(own, other) for own in _readings(a.title) for other in _readings(b.title))


def _readings(title: str) -> set[str]:
    """The A of "A Proof" may be a word or the letter of an appendix."""
    return {heading_key(title), text_key(APPENDIX_MARK.sub("", title))}
