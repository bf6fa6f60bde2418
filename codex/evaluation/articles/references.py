"""Scores for the reference list and for the citations that point into it."""

import re
from collections import Counter
from collections.abc import Iterator

from codex.corpora.keys import text_key
from codex.document import Reference, Section
from codex.evaluation.articles.matching import alike, bag_f1, dice, paired_f1, words

LINK = re.compile(r"(?:https?:|doi:|10\.\d{4,}/)\S*")
SAME_ENTRY = 0.7  # F1 of their words
MOSTLY_TAGGED = 0.9  # of the true entries have a year


def score_references(
    found: list[Reference], true: list[Reference], citing: list[Section], true_citing: list[Section]
) -> Iterator[tuple[str, float]]:
    if not true:
        return
    partners = _partners(found, true)
    yield "ref_entries", dice(len(partners), len(found), len(true))
    if sum(entry.year is not None for entry in true) >= MOSTLY_TAGGED * len(true):
        # An entry with few fields agrees with many, so it chooses last.
        fullest = sorted(true, key=lambda entry: sum(not field for field in _fields(entry)))
        yield "ref_fields", paired_f1([*map(_fields, found)], [*map(_fields, fullest)], _agree)
    if cited := Counter(_cited(true_citing)):
        yield "citations", bag_f1(Counter(partners.get(i, -1) for i in _cited(citing)), cited)


def _partners(found: list[Reference], true: list[Reference]) -> dict[int, int]:
    """For the position of each entry found, that of the true entry with much the same words."""
    own, theirs = (
        [{word for word in words(LINK.sub("", entry.raw)) if len(word) > 2} for entry in side]
        for side in (found, true)
    )
    close = [
        (overlap, i, j)
        for i, a in enumerate(own)
        for j, b in enumerate(theirs)
        if (overlap := dice(len(a & b), len(a), len(b))) >= SAME_ENTRY
    ]
    partners: dict[int, int] = {}
    taken: set[int] = set()
    for _, i, j in sorted(close, reverse=True):
        if i not in partners and j not in taken:
            partners[i] = j
            taken.add(j)
    return partners


def _fields(entry: Reference) -> list[str]:
    author = entry.authors[0].family if entry.authors else None
    fields = entry.title, author, str(entry.year or ""), entry.volume, entry.first_page
    return [text_key(field) for field in fields]


def _agree(found: list[str], true: list[str]) -> bool:
    """Every field that the truth has is right; the title, which comes first, may have a slip."""
    exact = all(own == field for own, field in zip(found[1:], true[1:], strict=True) if field)
    return exact and (not true[0] or alike(found[0], true[0]))


def _cited(sections: list[Section]) -> Iterator[int]:
    for section in sections:
        for paragraph in section.paragraphs:
            for citation in paragraph.citations:
                yield from citation.references
