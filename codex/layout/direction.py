"""Lines with right-to-left writing, from the order in which they stand to that of reading."""

import re
import unicodedata

import numpy as np

from codex.geometry import Ints, Mask
from codex.pdf.recovery.direction import right_to_left

# Over one letter a character: L and R for letters, N for digits, S for signs in numbers.
CLASSES = {"L": "L", "R": "R", "AL": "R", "NSM": "R", "EN": "N", "AN": "N", "CS": "S", "ET": "S"}
LEFTWARD = re.compile(r"R(?:[^L]*R)?")
RIGHTWARD = re.compile(r"N*L(?:[^R]*L)?N*|N(?:S?N)*")
BRACKETS = {c: pair for pair in ("()", "[]", "{}", "«»") for c in pair}


def logical_order(codes: Ints, starts: Ints, opens_word: Mask) -> tuple[Ints, Ints, Mask] | None:
    """The order of the glyphs, and in it their codes and which open words; None if it stays."""
    backward = np.flatnonzero(right_to_left(codes))
    if not len(backward):
        return None
    order, codes, opens_word = np.arange(len(codes)), codes.copy(), opens_word.copy()
    ends = np.append(starts[1:], len(codes))
    for line in np.unique(np.searchsorted(starts, backward, "right") - 1):
        rows = slice(starts[line], ends[line])
        # With None for each space.
        seen: list[int | None] = []
        for row in order[rows].tolist():
            seen += [None, row] if seen and opens_word[row] else [row]
        text = "".join(" " if row is None else chr(codes[row]) for row in seen)
        places = _reading(text, page_backward=2 * len(backward) > len(codes))
        read = _face_brackets("".join(text[place] for place in places))
        order[rows] = [row for place in places if (row := seen[place]) is not None]
        codes[rows] = [ord(c) for c in read if c != " "]
        opens_word[rows] = [i == 0 for word in read.split(" ") for i in range(len(word))]
    return order, codes, opens_word


def _reading(text: str, page_backward: bool) -> list[int]:
    kinds = "".join(CLASSES.get(unicodedata.bidirectional(c), " ") for c in text)
    places = list(range(len(text)))
    mostly = page_backward or kinds.count("R") >= kinds.count("L")
    for start, end in [(0, len(text))] if mostly else [m.span() for m in LEFTWARD.finditer(kinds)]:
        for island in RIGHTWARD.finditer(kinds, start, end):
            places[island.start() : island.end()] = places[island.start() : island.end()][::-1]
        places[start:end] = places[start:end][::-1]
    return places


def _face_brackets(text: str) -> str:
    """Fonts disagree on whether a mirrored bracket keeps its code, so its place decides."""
    faced = list(text)
    open_pairs: set[str] = set()
    for place, character in enumerate(text):
        if pair := BRACKETS.get(character):
            before, after = text[place - 1 : place].strip(), text[place + 1 : place + 2].strip()
            opens = pair not in open_pairs and (after.isalnum() or not before)
            faced[place] = pair[not opens]
            open_pairs = open_pairs | {pair} if opens else open_pairs - {pair}
    return "".join(faced)
