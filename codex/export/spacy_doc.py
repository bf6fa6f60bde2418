"""A document as a spaCy `Doc`."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from codex.document import Document

_BETWEEN_PASSAGES = "\n\n"


def to_spacy(document: Document, nlp: Language | None = None) -> Doc:
    """`ents` cannot overlap, so it has the longest; `spans["entities"]` has all."""
    passages = [passage for passage in document.passages() if passage.text]
    lengths = (len(passage.text) + len(_BETWEEN_PASSAGES) for passage in passages)
    offsets = dict(zip((p.id for p in passages), accumulate(lengths, initial=0), strict=False))
    whole = [(offsets[p.id], offsets[p.id] + len(p.text)) for p in passages]
    mentions = [
        (offsets[e.passage] + e.start, offsets[e.passage] + e.end) for e in document.entities
    ]
    doc = _tokenize(
        nlp or spacy.blank("en"),
        _BETWEEN_PASSAGES.join(passage.text for passage in passages),
        sorted({edge for span in whole + mentions for edge in span}),
    )
    starts = [token.idx for token in doc]

    def span(edges: tuple[int, int], label: str, span_id: str, kb_id: str = "") -> Span:
        first, last = (bisect_left(starts, edge) for edge in edges)
        return Span(doc, first, last, label, kb_id=kb_id, span_id=span_id)

    entities = [
        span(edges, entity.type, entity.id, entity.link.id if entity.link else "")
        for edges, entity in zip(mentions, document.entities, strict=True)
    ]
    doc.set_ents(filter_spans(entities))
    doc.spans["entities"] = entities
    doc.spans["passages"] = [span(e, "passage", p.id) for e, p in zip(whole, passages, strict=True)]
    return doc


def _tokenize(nlp: Language, text: str, edges: list[int]) -> Doc:
    """The tokenizer's tokens, cut further wherever an edge falls inside one ("anti-|TNF")."""
    words: list[str] = []
    spaces: list[bool] = []
    for token in nlp.tokenizer(text):
        start, end = token.idx, token.idx + len(token)
        inside = edges[bisect_right(edges, start) : bisect_left(edges, end)]
        words += [text[left:right] for left, right in pairwise([start, *inside, end])]
        spaces += [False] * len(inside) + [bool(token.whitespace_)]
    return Doc(nlp.vocab, words=words, spaces=spaces)
