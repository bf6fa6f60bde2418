"""Train the CRF that finds the fields of a reference."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from rapidfuzz import fuzz, process

from codex.article.names import fold
from codex.article.references.features import KIND, TEMPLATES, Token, tokenize
from codex.corpora.references import LabelledReference, Piece
from codex.document import Reference
from codex.learn.crf import Columns
from codex.learn.modelfile import Model
from codex.training.crf import train_crf

Span = tuple[int, int]

# Where these begin is worth a tag of its own; each further tag slows training and decoding.
WITH_BEGINNING = frozenset({"title", "journal", "book", "publisher", "editor"})
LEAST_SIMILARITY = 88
MOST_FROM_AN_ARTICLE = 40  # so that one long review does not set the style
L1, L2 = 0.3, 0.1


def train_references(references: Sequence[LabelledReference], iterations: int) -> Model:
    examples = [example for example in map(_example, references) if example[1]]
    columns, tags = zip(*examples, strict=True)
    return train_crf(KIND, TEMPLATES, columns, tags, l1=L1, l2=L2, iterations=iterations)


def _example(reference: LabelledReference) -> tuple[Columns, list[str]]:
    tokens, columns = tokenize(reference.text)
    fields = [field or "other" for text, field in reference.pieces for _ in text]
    tags, previous = [], ""
    for token in tokens:
        field = fields[token.end - 1]
        tags.append(f"B-{field}" if field != previous and field in WITH_BEGINNING else field)
        previous = field
    return columns, tags


def align_references(printed: list[str], truths: list[Reference]) -> list[LabelledReference]:
    """Label an article's printed entries from its JATS: those whose every field is found."""
    keys = [fold(truth.raw) for truth in truths]
    labelled = []
    for text in printed:
        best = process.extractOne(fold(text), keys, scorer=fuzz.ratio)
        if best and (spans := _field_spans(text, truths[best[2]])):
            labelled.append(LabelledReference(list(_pieces(text, spans))))
    return random.Random(0).sample(labelled, min(len(labelled), MOST_FROM_AN_ARTICLE))


def _field_spans(text: str, truth: Reference) -> dict[str, Span] | None:
    if not (truth.authors and truth.journal and truth.year and truth.volume):
        return None
    free = tokenize(text)[0]
    spans: dict[str, Span] = {}
    wanted = (
        ("title", truth.title, _phrase),
        ("journal", truth.journal, _phrase),
        ("date", str(truth.year), _number),
        ("volume", truth.volume, _number),
        ("pages", truth.first_page, _pages),
        ("issue", truth.issue, _number),
    )
    for field, value, find in wanted:
        start = spans["journal"][1] if field in ("volume", "pages", "issue") else 0
        span = (
            find(text, [token for token in free if token.start >= start], value) if value else None
        )
        if span:
            spans[field] = span
            free = [token for token in free if not span[0] <= token.start < span[1]]
        elif value and field != "issue":
            return None
    spans["author"] = (0, min(start for start, _ in spans.values()))
    named = fold(truth.authors[0].family) in fold(text[: spans["author"][1]])
    # Words left over, other than identifiers at the end, are fields that the JATS lacks.
    last = max(end for _, end in spans.values())
    unexplained = sum(len(t.word) > 3 for t in free if spans["author"][1] <= t.start < last)
    whole = truth.first_page or not re.match(r"[:,]\s?\w?\d", text[last:].lstrip(")"))
    return (
        spans if named and whole and not unexplained and (truth.title or not _prose(text)) else None
    )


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
