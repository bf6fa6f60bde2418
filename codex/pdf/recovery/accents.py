"""Puts accents that are drawn as glyphs of their own onto their letters."""

import unicodedata
from dataclasses import replace

import numpy as np

from codex.pdf.recovery.edits import respell
from codex.pdf.space import along
from codex.pdf.types import Glyphs

SPACING = "`´ˊˋˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛"
COMBINING = (
    "\u0300\u0301\u0301\u0300\u0302\u0302\u0303\u0303\u0304"
    "\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
)
SLASH = "\u0338"  # TeX's \not, which strikes out a sign
MARKS = dict(zip(map(ord, SPACING), COMBINING, strict=True)) | {
    code: chr(code) for code in range(0x300, 0x370)
}
IS_ACCENT = np.isin(np.arange(0x371), list(MARKS))
STRUCK = {"l\u0337": "ł", "L\u0337": "Ł"}  # which Unicode does not compose
DOTTED = {"ı": "i", "ȷ": "j"}

REACH = 150  # glyphs: an accent may be drawn anywhere in its line
HIGHEST = 0.45  # ems from the letter's baseline
OVERHANG = 0.02  # ems


def attach_accents(glyphs: Glyphs) -> Glyphs:
    is_accent = IS_ACCENT[np.minimum(glyphs.code, len(IS_ACCENT) - 1)]
    for row in np.flatnonzero(glyphs.code == ord("∈")).tolist():  # ∉ is struck with a plain slash
        beside = slice(max(row - 1, 0), row + 2)
        is_accent[beside] |= glyphs.code[beside] == ord("/")
    if not is_accent.any():
        return glyphs
    start, end = along(glyphs)
    texts: dict[int, str] = {}
    box = glyphs.box.copy()
    for row in np.flatnonzero(is_accent).tolist():
        near = slice(max(row - REACH, 0), row + REACH)
        middle, em = (start[row] + end[row]) / 2, glyphs.size[near]
        under = near.start + np.flatnonzero(
            (start[near] - OVERHANG * em < middle)
            & (middle < end[near] + OVERHANG * em)
            & (abs(glyphs.baseline[near] - glyphs.baseline[row]) < HIGHEST * em)
            & (glyphs.turn[near] == glyphs.turn[row])
            & ~is_accent[near]
        )
        code = int(glyphs.code[row])
        mark = MARKS.get(code, SLASH)
        bases = [b for b in under.tolist() if chr(glyphs.code[b]).isalpha() or mark == SLASH]
        base = min(bases, key=lambda b: abs(start[b] + end[b] - 2 * middle), default=None)
        if base is None and chr(code) == mark and row and not is_accent[row - 1]:
            base = row - 1
            if abs(start[row] - end[base]) < OVERHANG * glyphs.size[row]:
                # The two are the spelling of one glyph, whose box PDFium has cut in half.
                box[base, 2:] = np.maximum(box[base, 2:], box[row, 2:])
                box[base, :2] = np.minimum(box[base, :2], box[row, :2])
        if base is not None:
            letter = texts.get(base, chr(glyphs.code[base]))
            marked = DOTTED.get(letter, letter) + mark
            texts[base] = STRUCK.get(marked) or unicodedata.normalize("NFC", marked)
            texts[row] = ""
    return respell(replace(glyphs, box=box), texts)
