"""An article's printed references, labelled from the fields that its JATS gives."""

import random
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz import fuzz, process

from codex.article.names import fold
from codex.article.references import read_references
from codex.article.references.features import Span, tokenize
from codex.corpora.jats import read_jats
from codex.corpora.pairs import Pair
from codex.corpora.references import LabelledReference, Piece
from codex.document import Reference
from codex.layout import lay_out
from codex.pdf import read_pdf

LEAST_SIMILARITY = 88
MOST_FROM_AN_ARTICLE = 30  # of each kind, so that one long review does not set the style
LONGEST_ORGANISATION = 120
EDITED = re.compile(r"(?i)\b(?:in\b:?|eds?\b|edit(?:ors?|ed)|proc\w*)")


class Token(NamedTuple):
    word: str
    start: int
    end: int


def read_printed(pair: Pair) -> list[LabelledReference]:
    printed = read_references(lay_out(read_pdf(pair.pdf.read_bytes())))
    return label_printed([entry.raw for entry in printed], read_jats(pair.truth).references)


def label_printed(printed: list[str], truths: list[Reference]) -> list[LabelledReference]:
    """The entries in which every field is found, with nothing unexplained between them."""
    keys = [fold(truth.raw) for truth in truths]
    kinds: dict[bool, list[LabelledReference]] = {True: [], False: []}
    for text in printed:
        best = process.extractOne(fold(text), keys, scorer=fuzz.ratio)
        if best and (spans := _field_spans(text, truths[best[2]])):
            kinds["journal" in spans].append(LabelledReference(list(_pieces(text, spans))))
    draw = random.Random(0).sample
    return [r for kind in kinds.values() for r in draw(kind, min(len(kind), MOST_FROM_AN_ARTICLE))]


def _field_spans(text: str, truth: Reference) -> dict[str, Span] | None:
    in_journal = bool(truth.journal and truth.year and truth.volume)
    if not in_journal and bool(truth.title) == bool(truth.journal):
        return None  # the source may be a book, a site or a publisher
    free = [Token(text[start:end], start, end) for start, end in tokenize(text)[0]]
    spans: dict[str, Span] = {}
    wanted = (
        ("title", truth.title if in_journal else truth.title or truth.journal, _phrase),
        ("journal", truth.journal if in_journal else None, _phrase),
        ("date", truth.year and str(truth.year), _number),
        ("volume", truth.volume, _number),
        ("pages", truth.first_page, _pages),
        ("issue", truth.issue, _number),
    )
    for field, value, find in wanted:
        start = spans.get("journal", (0, 0))[1] if field in ("volume", "pages", "issue") else 0
        if value and (span := find(text, [t for t in free if t.start >= start], value)):
            spans[field] = span
            free = [token for token in free if not span[0] <= token.start < span[1]]
        elif value and field != "issue":
            return None
    spans["author"] = (0, min(start for start, _ in spans.values()))
    fits = _is_whole_article if in_journal else _is_whole_book
    return spans if _has_authors(text, spans, truth) and fits(text, spans, free) else None


def _has_authors(text: str, spans: dict[str, Span], truth: Reference) -> bool:
    authors = text[: spans["author"][1]]
    if truth.authors:
        return fold(truth.authors[0].family) in fold(authors) and not (
            "title" not in spans and _prose(authors)
        )
    return "title" in spans and 3 < len(authors) < LONGEST_ORGANISATION and authors[-2] in ".,:("


def _is_whole_article(text: str, spans: dict[str, Span], free: list[Token]) -> bool:
    """Words left over, other than identifiers at the end, are fields that the JATS lacks."""
    last = max(end for _, end in spans.values())
    between = [token.word for token in free if spans["author"][1] <= token.start < last]
    unexplained = any(len(word) > 3 and word not in ("Internet", "Suppl") for word in between)
    # JATS gives an article's number as a location, or as an issue, and not as a page.
    paged = "pages" in spans or not re.search(r"[:,]\s?\w?\d", text[spans["volume"][1] : last + 15])
    return paged and not unexplained


def _is_whole_book(text: str, spans: dict[str, Span], free: list[Token]) -> bool:
    """A book, a report or a web page: what follows its title needs no label of its own."""
    start, end = spans["title"]
    before = [token for token in free if spans["author"][1] <= token.start < start]
    cites_a_part = EDITED.search(text[end : end + 8]) or re.search(r"\d[;:]\s?\d", text[end:])
    return not before and not cites_a_part and "volume" not in spans


def _prose(text: str) -> bool:
    return len(re.findall(r"\s[a-z]{4,}\b", text)) > 1


def _phrase(text: str, tokens: list[Token], value: str) -> Span | None:
    """The run of tokens that reads most like a value."""
    key, words = fold(value), [fold(token.word) for token in tokens]
    ends = list(accumulate(map(len, words), initial=0))
    joined = "".join(words)
    runs = [
        (fuzz.ratio(key, joined[ends[i] : ends[j]]), i, j)
        for i in range(len(words))
        if words[i][:1] == key[:1]
        for j in range(i + 1, len(words) + 1)
        if abs(ends[j] - ends[i] - len(key)) <= len(key) / 10
    ]
    similarity, i, j = max(runs, default=(0, 0, 0))
    return (tokens[i].start, tokens[j - 1].end) if similarity >= LEAST_SIMILARITY else None


def _number(text: str, tokens: list[Token], value: str) -> Span | None:
    pattern = re.compile(re.escape(value) + "[a-z]?")
    return next(((t.start, t.end) for t in tokens if pattern.fullmatch(t.word)), None)


def _pages(text: str, tokens: list[Token], value: str) -> Span | None:
    first = _number(text, tokens, value)
    rest = first and re.match(r"\s?[-‐‑‒–—−]+\s?\w+", text[first[1] :])
    return (first[0], first[1] + rest.end()) if first and rest else first


def _pieces(text: str, spans: dict[str, Span]) -> Iterator[Piece]:
    at = 0
    for (start, end), field in sorted((span, field) for field, span in spans.items()):
        yield from ((text[at:start], None), (text[max(at, start) : end], field))
        at = max(at, end)
    yield text[at:], None
