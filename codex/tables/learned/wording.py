"""What the text of words and phrases says about where cells end."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from codex.geometry import Boxes, Floats, Ints, Mask, enclose_runs
from codex.layout.neighbours import run_lengths, run_starts
from codex.tables.grid import phrases_at
from codex.tables.sheet import Sheet

SHAPES = [
    re.compile(pattern)
    for pattern in (
        r"[-–−+<>≤≥~$(\[]*[.,]?\d[^A-Za-z]*$",  # a number
        r"[(\[]",
        r"[•▪●◦■□○‣·►▶➢\uf000-\uf0ff]|\(?(?:\d{1,2}|[a-z]|[iv]+)[.)]$",
        r"\d{3}(?:[.,]\d+)?\W?$",  # what may follow a space that groups thousands
        r"\d{1,3}$",
        r"[±=<>≤≥×+/&$%]$",
        r"[-–—−]$",
        r"(?:of|and|or|in|the|to|for|with|by|on|at|per|from|a|an|as|vs\.?|de|et)$",
        r".*[)\]]$",
        r".+[-‐–/±\u00ad]$",
        r".*[,;]$",
        r".*\.$",
        r".*:$",
        r".*%",
    )
]
ONE_DIGIT = str.maketrans("123456789", "0" * 9)  # so that numbers of one shape are read once
# Positions among a word's traits.
NUMBER, BRACKET, BULLET, DASH = 0, 1, 2, 6
UPPER_CASE, LOWER_CASE, _, DIGITS, LENGTH, LEFT_OPEN, _, BOLD, TURNED = range(
    len(SHAPES), len(SHAPES) + 9
)


@dataclass(frozen=True, slots=True)
class Phrases:
    """Stretches of words on one text row that are in one cell."""

    of_word: Ints
    first: Ints  # word
    last: Ints
    box: Boxes
    row: Ints
    opening: Floats  # the traits of the first word
    closing: Floats
    summary: Floats  # words, share of numbers, share of bold, brackets left open


def word_traits(sheet: Sheet) -> Floats:
    """One row a word: its shapes, then open brackets, size, boldness and direction."""
    size = np.where(sheet.turned, 0, (sheet.box[:, 3] - sheet.box[:, 1]) / sheet.em - 0.82)
    shapes = np.frombuffer(
        b"".join(map(_shapes, "\n".join(sheet.text).translate(ONE_DIGIT).split("\n"))), np.float32
    )
    return np.column_stack([shapes.reshape(len(size), -1), 4 * size, sheet.bold, sheet.turned])


def read_phrases(sheet: Sheet, traits: Floats, breaks: Mask) -> Phrases:
    phrase = phrases_at(sheet, breaks)
    first = run_starts(phrase)
    count = run_lengths(first, len(phrase))
    last = first + count - 1
    numbers, brackets, bold = np.add.reduceat(traits[:, [NUMBER, LEFT_OPEN, BOLD]], first).T
    summary = np.column_stack([count - 1, numbers / count, bold / count, brackets])
    box = enclose_runs(sheet.box, first)
    return Phrases(phrase, first, last, box, sheet.row[first], traits[first], traits[last], summary)


@lru_cache(maxsize=20_000)
def _shapes(word: str) -> bytes:
    values = [
        *[shape.match(word) is not None for shape in SHAPES],
        word[0].isupper(),
        word[0].islower(),
        word.isupper(),
        sum(map(str.isdigit, word)) / len(word),
        len(word) / 8,
        word.count("(") + word.count("[") - word.count(")") - word.count("]"),
    ]
    return np.array(values, np.float32).tobytes()
