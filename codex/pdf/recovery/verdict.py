"""Weighs what a PDF says a glyph is against what its shape shows."""

import string
import unicodedata
from functools import cache

import numpy as np

from codex.geometry import Floats, Mask
from codex.pdf.recovery.encodings import SYMBOL, UNKNOWN
from codex.pdf.recovery.shapes import EM, Picture, characters, ink_width

# Characters that some fonts draw alike.
LOOKALIKES = (
    "-–−—_",
    "lI1|ı",
    "oO0",
    "°◦○º˚⁰",
    "·•●˙",
    "'’′´",
    '"”″˝',
    "`‘",
    "∼~˜",
    "^ˆ∧",
    "μµ",
    "α∝",
    "DÐ",
    "<⟨",
    ">⟩",
    "■□",
)
PLAUSIBLE = 0.02  # the probability at which the PDF is believed
PLAUSIBLE_NUMBER = 0.05  # the same, where it gives only a number that may be ASCII
SURE = 0.55
SURE_IN_WORDS = 0.9
RARE = "∝∓∧∨¬¡¿ðþÞßυι"
RARE_PRIOR = 0.05
SYMBOL_PRIOR = 5  # many Greek fonts keep the codes of Adobe's Symbol

DASHES = "-", "–", "−", "—"
# Widths of ink, in ems.
HYPHEN, EM_DASH = 0.4, 0.85
TEX_MINUS = 0.58, 0.66
MINUS_ROOM = 0.125


def judge(claim: str, mapped: bool, in_words: bool, picture: Picture, shape: Floats) -> str:
    """The character. `shape` has the probability of each that the network knows."""
    believable = claim.isprintable() and claim != UNKNOWN
    if believable and fits(claim, shape, loosely=mapped):
        return claim
    shape = shape * _prior(in_words)
    if claim.isalpha() and (greek := SYMBOL.get(ord(claim))) and not in_words:
        shape[_akin(greek, False)] *= SYMBOL_PRIOR
    shape /= shape.sum()
    best = characters()[shape.argmax()]
    confidence = shape @ _akin(best, False)
    if believable and mapped and in_words and (confidence < SURE_IN_WORDS or best == UNKNOWN):
        return claim
    if confidence < SURE:
        return UNKNOWN
    return _dash(picture) if best in DASHES else best


def fits(claim: str, shape: Floats, loosely: bool) -> bool:
    return bool(shape @ _akin(claim, loosely) >= (PLAUSIBLE if loosely else PLAUSIBLE_NUMBER))


def _dash(picture: Picture) -> str:
    """Only length tells dashes apart, and the room that a minus keeps on both sides."""
    width = ink_width(picture)
    if not HYPHEN < width < EM_DASH:
        return "-" if width <= HYPHEN else "—"
    roomy = picture.advance / EM - width >= MINUS_ROOM
    return "−" if roomy or TEX_MINUS[0] < width < TEX_MINUS[1] else "–"


@cache
def _akin(character: str, loosely: bool) -> Mask:
    """Loosely, case and accents do not count: small capitals and swashes keep their letter."""
    fold = _bare if loosely else str
    group = next((group for group in LOOKALIKES if character in set(group)), "")
    return np.array([c in set(group) or fold(c) == fold(character) for c in characters()])


def _bare(character: str) -> str:
    return unicodedata.normalize("NFKD", character).strip()[:1].lower()


@cache
def _prior(in_words: bool) -> Floats:
    """A font that forms no words and mislabels its glyphs seldom holds Latin letters."""
    rare = set(RARE + "○◦∪∩" if in_words else RARE + string.ascii_letters + string.digits)
    return np.array([RARE_PRIOR if c in rare else 1 for c in characters()])
