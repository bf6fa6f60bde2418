"""Features of what a line says."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np

from codex.document import Label
from codex.geometry import Ints, Mask
from codex.layout import cues
from codex.layout.captions import caption_label
from codex.layout.labeller.placing import Column
from codex.layout.labeller.table import LineTable, following, previous
from codex.layout.types import Layout

MARKS = (".", ",", ":", ";", "-–—‐", "([", ")]", "@/", "*†‡§¶#©", "=", "%±<>≤≥", "?!", " ")
STOP, COMMA, COLON, SEMICOLON, DASH, OPEN, CLOSE, _, DAGGER, _, _, QUERY, SPACE = range(len(MARKS))
LOWER, UPPER, DIGIT, RAISED, MATHS, OTHER = range(len(MARKS), len(MARKS) + 6)
CLASSES = OTHER + 1
LAST_CLASSED = 0x2300  # past this are only scripts and symbols that are classed as OTHER

OPENINGS = [
    cues.BULLET,
    re.compile(r"\d{1,2}\.? ?[A-Z]"),
    re.compile(r"[\dA-Z]{1,2}\.\d{1,2}\.? ?[^\W\d]"),
    re.compile(r"[\dA-Z]{1,2}\.\d{1,2}\.\d"),
    re.compile(r"[IVX]{1,4}\. "),
    re.compile(r"[A-H]\.? [A-Z]"),
    re.compile(r"\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})\) "),
    re.compile(r"\[\w{1,8}\]"),
    re.compile(r"(?:\S+ )?[A-Z][^\W\d]+,? [A-Z]{1,3}[.,]"),
    re.compile(rf"{cues.EQUATION_NUMBER.pattern}$"),
    re.compile(r"\d{1,4}$"),
    cues.STATEMENT,
]
INTRODUCTION = re.compile(r"(?i)\W*(?:[1I]\W*)?(?:introdu[cçk]\w+|background)\W*$")
NUMBER = re.compile(r"\d+")
SUBSECTION = re.compile(r"([1-9]\d?(?:\.\d\d?){1,3})\.?[ |]*[A-Z]")
BOOKMARK_START = 18  # letters, as many as the first line of a heading is sure to have


@cache
def _character_classes() -> Ints:
    by_category = {"Ll": LOWER, "Lo": LOWER, "Lu": UPPER, "Nd": DIGIT, "Sm": MATHS}
    by_category |= {"No": RAISED, "Lm": RAISED}
    classes = np.array(
        [by_category.get(unicodedata.category(chr(c)), OTHER) for c in range(LAST_CLASSED + 1)]
    )
    classes[0x370:0x400] = MATHS
    for number, marks in enumerate(MARKS):
        classes[list(map(ord, marks))] = number
    return classes


def by_character(table: LineTable) -> Iterator[Column]:
    classes = _character_classes()[table.codes.clip(0, LAST_CLASSED)]
    line = np.repeat(np.arange(len(table)), table.length)
    counts = np.bincount(line * CLASSES + classes, minlength=len(table) * CLASSES)
    counts = counts.reshape(-1, CLASSES).T
    yield from np.sqrt(counts / table.length)
    yield from (np.log(table.length) / 4, np.log1p(counts[SPACE]) / 2)
    yield (counts[UPPER] > 2) & (counts[UPPER] > 4 * counts[LOWER])
    capitalised = (classes == UPPER) & (np.roll(classes, 1) == SPACE)
    yield np.bincount(line[capitalised], minlength=len(table)) / counts[SPACE].clip(1)
    first, last = classes[table.first], classes[table.first + table.length - 1]
    yield from (
        first == kind for kind in (LOWER, UPPER, DIGIT, RAISED, MATHS, OTHER, DASH, OPEN, DAGGER)
    )
    yield from (last == kind for kind in (LOWER, UPPER, DIGIT, RAISED, MATHS))
    yield from (last == mark for mark in (STOP, COMMA, COLON, SEMICOLON, DASH, CLOSE, QUERY))
    yield last[table.before] == STOP
    yield from (last[previous(len(table))] == STOP, first[following(len(table))] == LOWER)


def by_cue(table: LineTable, layout: Layout) -> Iterator[Column]:
    texts = [line.text for line in table.lines]
    for cue in OPENINGS:
        yield _matching(cue, texts)
    order = np.arange(len(table))
    for cue in (cues.ABSTRACT, cues.KEYWORDS, INTRODUCTION, cues.REFERENCES):
        found = _matching(cue, texts)
        latest = np.maximum.accumulate(np.where(found, order, -1))
        yield from (found, latest >= 0, np.where(latest < 0, 0, 8 / (8 + order - latest)))
        yield (latest < 0) & found.any()
    yield from _captions(table, texts)
    yield from _in_sequence(texts)
    yield np.array([line.label is Label.FURNITURE for line in table.lines])
    shapes = NUMBER.sub("0", "\n".join(texts)).split("\n")
    repeats = Counter(shapes)
    yield np.log([repeats[shape] for shape in shapes]).clip(0, 4) / 3
    title = layout.pdf.info.get("Title", "").lower()
    yield np.array([len(text) > 12 and text[:25].lower() in title for text in texts])
    yield from _bookmarked(texts, layout)


def _bookmarked(texts: list[str], layout: Layout) -> Iterator[Column]:
    levels = {
        cues.title_key(mark.title)[:BOOKMARK_START]: mark.level for mark in layout.pdf.bookmarks
    }
    levels.pop("", None)
    found = np.zeros(len(texts))
    for number, text in enumerate(texts if levels else ()):
        if not text[0].islower():
            found[number] = levels.get(
                cues.title_key(text[: 3 * BOOKMARK_START])[:BOOKMARK_START], 0
            )
    yield from (found > 0, np.full(len(texts), np.count_nonzero(found) > 2))


def _in_sequence(texts: list[str]) -> Iterator[Column]:
    """Whether a line opens with a subsection's number that others lead up to or go on from."""
    numbers = {
        line: tuple(map(int, match[1].split(".")))
        for line, text in enumerate(texts)
        if (match := SUBSECTION.match(text))
    }
    places = {number: line for line, number in numbers.items()}
    follows, leads = np.zeros((2, len(texts)), bool)
    for line, (*parent, last) in numbers.items():
        follows[line] = places.get((*parent, last - 1), line) < line
        leads[line] = places.get((*parent, last + 1), line) > line
    yield from (follows, leads, follows | leads)


def _matching(cue: re.Pattern[str], texts: list[str]) -> Mask:
    return np.fromiter(map(bool, map(cue.match, texts)), bool, len(texts))


def _captions(table: LineTable, texts: list[str]) -> Iterator[Column]:
    kinds = {"figure": np.zeros(len(table), bool), "table": np.zeros(len(table), bool)}
    goes_on = np.zeros(len(table), bool)
    for number, text in enumerate(texts):
        if label := caption_label(text):
            kinds[label.kind][number] = True
            goes_on[number] = cues.SENTENCE_GOES_ON.match(text, label.end) is not None
    yield goes_on
    order = np.arange(len(table))
    for found in kinds.values():
        yield found
        opens = found & ~goes_on
        latest = np.maximum.accumulate(np.where(opens, order, 0))
        for group in (table.cluster, table.frame):
            yield opens[latest] & (group[latest] == group)
        yield np.bincount(table.frame, opens)[table.frame] > 0
