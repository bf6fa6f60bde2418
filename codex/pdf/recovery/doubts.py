"""Which glyphs may not be what the PDF says. Ordinary text raises no doubt, so it costs little."""

from typing import NamedTuple

import numpy as np

from codex.geometry import Ints, Mask
from codex.pdf.fonts import EFFECTS, Face
from codex.pdf.recovery.evidence import Evidence
from codex.pdf.space import along
from codex.pdf.types import Glyphs

LOWER, UPPER, DIGIT, STOP, SIGN, LATIN, STAND_IN, UNPRINTABLE, OTHER = range(9)
KINDS = np.full(0x10000, OTHER, np.int8)
KINDS[0x21:0x7F] = SIGN
KINDS[0xA0:0x100] = KINDS[0x2C6:0x2DE] = LATIN
KINDS[:0x21] = KINDS[0x7F:0xA1] = KINDS[0xD800:0xF900] = KINDS[0xFFFD:] = UNPRINTABLE
KINDS[ord("a") : ord("z") + 1], KINDS[ord("A") : ord("Z") + 1] = LOWER, UPPER
KINDS[ord("0") : ord("9") + 1] = DIGIT
KINDS[list(map(ord, ".,:;-/'()[]"))] = STOP
KINDS[list(map(ord, "¼ðÞþÿƟ"))] = STAND_IN  # far more often a sign or a ligature than themselves

TOUCHING = 0.12  # ems
WORD = 4  # glyphs
MOST_SIGNS = 0.2  # of a font whose codes are true


def kinds(codes: Ints) -> Ints:
    """Past the table, the last two planes are private and the rest are like any other script."""
    kind = KINDS[np.minimum(codes, 0xFFFF)]
    kind[(codes > 0xFFFF) & (codes < 0xF0000)] = OTHER
    return kind


def joins(glyphs: Glyphs) -> Mask:
    """Whether each glyph touches the one before it."""
    start, end = along(glyphs)
    joined = np.zeros(len(glyphs), bool)
    gap = (start[1:] - end[:-1]) / glyphs.size[1:]
    joined[1:] = (gap < TOUCHING) & (gap > -1) & (glyphs.baseline[1:] == glyphs.baseline[:-1])
    return joined & ~glyphs.spaced


class Distinct(NamedTuple):
    """The different glyphs of a page."""

    first: Ints  # a row for each
    which: Ints  # for each row, its position in `first`


def distinct_glyphs(glyphs: Glyphs) -> Distinct:
    start, end = along(glyphs)
    # Two glyphs of a font may have one code, but then their widths seldom agree.
    width = (32 * (end - start) / glyphs.size).clip(0, 127).astype(int)
    key = (glyphs.font << 21 | glyphs.code) << 7 | width
    order = np.argsort(key)
    opens = np.diff(key[order], prepend=-1) > 0
    which = np.empty(len(key), int)
    which[order] = np.cumsum(opens) - 1
    return Distinct(np.minimum.reduceat(order, np.flatnonzero(opens)), which)


def find_doubts(
    glyphs: Glyphs, distinct: Distinct, joined: Mask, faces: list[Face], evidence: Evidence
) -> tuple[Ints, Mask]:
    """The rows in doubt, and for each whether its font maps it to a character at all."""
    face, kind, (first, which) = glyphs.font // EFFECTS, kinds(glyphs.code), distinct
    _note_words(glyphs, faces, kind, joined)
    unmapped = evidence.unmapped(first)
    # The last kind of code that is believed in each font; the kinds run from plain to strange.
    believed = np.array([LATIN if f.reads_well else STOP if f.for_text else -1 for f in faces])
    suspect = (kind[first] > believed[face[first]]) & (kind[first] != OTHER)
    doubted = unmapped | suspect
    # A sign or digit inside a word may be a ligature.
    lower = kind == LOWER
    inside = ((kind == SIGN) | (kind == DIGIT))[1:-1] & lower[2:] & joined[2:]
    doubted[which[1:-1][inside & (lower[:-2] | ((kind[1:-1] == SIGN) & ~joined[1:-1]))]] = True
    rows = np.flatnonzero(doubted[which])
    return rows, ~unmapped[which[rows]]


def _note_words(glyphs: Glyphs, faces: list[Face], kind: Ints, joined: Mask) -> None:
    """A font that spells words is a text font; symbol fonts set a glyph or two at a time."""
    face = glyphs.font // EFFECTS
    counts = np.bincount(face)
    untried = [number for number in np.flatnonzero(counts) if not faces[number].reads_well]
    if not untried or len(glyphs) < WORD:
        return
    goes_on = joined[1:] & (face[1:] == face[:-1]) & (glyphs.code[1:] != glyphs.code[:-1])
    letter, digit = kind <= UPPER, kind == DIGIT
    spelt = goes_on & ((letter[1:] & letter[:-1]) | (digit[1:] & digit[:-1]))
    runs, words = (
        np.bincount(face[:-3][m[2:] & m[1:-1] & m[:-2]], minlength=len(counts)) > 0
        for m in (goes_on, spelt)
    )
    signs = np.bincount(face[(kind == SIGN) | (kind == UNPRINTABLE)], minlength=len(counts))
    for number in untried:
        faces[number].forms_words |= bool(runs[number])
        faces[number].for_text &= bool(signs[number] < max(MOST_SIGNS * counts[number], WORD))
        faces[number].reads_well = bool(
            words[number] and signs[number] < MOST_SIGNS * counts[number]
        )
