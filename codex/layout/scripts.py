"""Raised and lowered glyphs as Unicode's own superscripts and subscripts."""

import numpy as np

from codex.geometry import Floats, Ints

RAISED = str.maketrans("0123456789+-−–‐=()◦∘○", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁻⁼⁽⁾°°°")
RAISED_LETTERS = str.maketrans("abcdefghijklmnoprstuvwxyz", "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ")
LOWERED = str.maketrans("0123456789+-−–‐=", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₋₌")
RINGS = "ᵒº˚◦∘"

SMALLER = 0.92  # of the line's size
RISE = 0.17  # ems
CLEAR_RISE = 0.3  # some writers raise a glyph and leave its size alone
DROP = 0.07


def mark_scripts(codes: Ints, rise: Floats, scale: Floats) -> Ints:
    """The codes with scripts replaced. Rise and scale are against each glyph's line."""
    small = scale < SMALLER
    raised = small & (rise > RISE) | (rise > CLEAR_RISE) & (rise < 2 * CLEAR_RISE) & (scale < 1.05)
    shift = raised.view(np.int8) - (small & (rise < -DROP)).view(np.int8)
    shifted = np.flatnonzero(shift)
    if not len(shifted):
        return codes
    text = "".join(map(chr, codes[shifted].tolist()))
    ways = shift[shifted]
    cuts = (np.flatnonzero((np.diff(shifted) > 1) | (np.diff(ways) != 0)) + 1).tolist()
    marked = "".join(
        _raise(text[start:end]) if ways[start] > 0 else text[start:end].translate(LOWERED)
        for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)
    )
    codes = codes.copy()
    codes[shifted] = list(map(ord, marked))
    return codes


def mark_degrees(codes: Ints) -> Ints:
    """Authors write a degree with any small ring that their keyboard has."""
    scales = np.flatnonzero((codes[1:] == ord("C")) | (codes[1:] == ord("F")))
    rings = [row for row in scales.tolist() if chr(codes[row]) in RINGS]
    if rings := [row for row in rings if chr(codes[row - 1]).isdigit()]:
        codes = codes.copy()
        codes[rings] = ord("°")
    return codes


def _raise(text: str) -> str:
    # Unicode lacks some raised letters, and half a raised word reads worse than none.
    if all(ord(c) in RAISED_LETTERS for c in text if c.isalpha()):
        text = text.translate(RAISED_LETTERS)
    return text.translate(RAISED)
