"""Scores for the running text and its table of contents."""

import re
import unicodedata
from collections.abc import Iterator
from statistics import fmean

import zss
from rapidfuzz.distance import LCSseq

from codex.corpora.keys import BOILERPLATE, heading_key
from codex.document import Document, Section
from codex.evaluation.articles.matching import alike, dice, paired_f1, words

SYMBOLS = "α-ωΔΣΩ±≤≥×°<>="
LOOK_ALIKES = str.maketrans("∆⩽⩾˚º", "Δ≤≥°°")
FEWEST_SYMBOLS = 5
CONTEXT = 2  # characters on either side of a symbol


def scored_sections(document: Document) -> list[Section]:
    """The body, without the statements that publishers file under body or back as they please."""
    kept = []
    statement: Section | None = None
    for section in document.sections:
        if statement is None or section.level <= statement.level:
            statement = section if BOILERPLATE.match(heading_key(section.title)) else None
        if statement is None and section.part == "body":
            kept.append(section)
    return kept


def score_body(found: list[Section], true: list[Section]) -> Iterator[tuple[str, float]]:
    text, true_text = _text(found), _text(true)
    if true_words := words(true_text):
        own = words(text)
        yield "body", dice(LCSseq.similarity(own, true_words), len(own), len(true_words))
    if len(symbols := _symbols_in_context(true_text)) >= FEWEST_SYMBOLS:
        printed = _letters_and_symbols(text)
        yield "symbols", fmean(symbol in printed for symbol in symbols)
    if true_headings := _headings(true):
        headings = _headings(found)
        yield "headings", paired_f1(headings, true_headings, lambda a, b: alike(a[1], b[1]))
        trees = _tree(headings), _tree(true_headings)
        yield "toc_distance", zss.simple_distance(*trees, label_dist=lambda a, b: not alike(a, b))


def _text(sections: list[Section]) -> str:
    return " ".join(paragraph.text for section in sections for paragraph in section.paragraphs)


def _letters_and_symbols(text: str) -> str:
    text = unicodedata.normalize("NFKD", text.translate(LOOK_ALIKES))
    return re.sub(f"[^A-Za-z0-9{SYMBOLS}]", "", text)


def _symbols_in_context(text: str) -> list[str]:
    text = _letters_and_symbols(text)
    places = (symbol.start() for symbol in re.finditer(f"[{SYMBOLS}]", text))
    return [text[max(place - CONTEXT, 0) : place + CONTEXT + 1] for place in places]


def _headings(sections: list[Section]) -> list[tuple[int, str]]:
    return [(section.level, key) for section in sections if (key := heading_key(section.title))]


def _tree(headings: list[tuple[int, str]]) -> zss.Node:
    root = zss.Node("")
    ancestors: list[tuple[int, zss.Node]] = []
    for level, key in headings:
        ancestors = [(own, node) for own, node in ancestors if own < level]
        child = zss.Node(key)
        (ancestors[-1][1] if ancestors else root).addkid(child)
        ancestors.append((level, child))
    return root
