"""A page's glyphs: one call a glyph, and the rest once for each run of one text object."""

import ctypes
from collections.abc import Callable
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw

from codex.geometry import Boxes, Floats, Ints, Mask
from codex.pdf import space
from codex.pdf.fonts import EFFECTS, SHEARED, THICKENED
from codex.pdf.pdfium import calls
from codex.pdf.pdfium.calls import Handle
from codex.pdf.recovery.direction import right_to_left
from codex.pdf.types import Glyphs

LINE_END_HYPHEN = 2  # what PDFium puts for a hyphen that it takes to break a word
SOFT_HYPHEN = 0xAD
BLANKS = [0x9, 0xA, 0xD, 0x20, 0xA0, SOFT_HYPHEN, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000]
IS_BLANK = np.isin(np.arange(0x3002), BLANKS)
STRIDE = 6
FIRST_CJK = 0x3000
THINNEST_INK = 0.1  # points
# In ems.
OVERHANG = 0.21
CLEAR_GAP, CLEAR_SPACE = 0.17, 0.04  # enough to part words: alone, and with a space character


class Runs(NamedTuple):
    """Stretches of glyphs from one text object."""

    address: Ints
    mode: Ints  # how the glyphs are painted
    alpha: Ints


class Text(NamedTuple):
    glyphs: Glyphs
    place: Ints  # of each glyph among PDFium's characters
    run: Ints
    runs: Runs


def read_text(text: Handle, count: int, matrix: space.Matrix, face: Callable[[int], int]) -> Text:
    """`face` numbers the font at an address."""
    code = _codes(text, count)
    index, spaced = _printed(text, code)
    owner = _owners(text, index, 1 if right_to_left(code).any() else STRIDE)
    loose = calls.RECTANGLES.of("FPDFText_GetLooseCharBox", repeat(text), rows=calls.numbers(index))
    starts_run = np.diff(owner, prepend=-1) != 0
    run = np.cumsum(starts_run) - 1
    firsts, objects = calls.numbers(index[starts_run]), calls.handles(owner[starts_run])

    placing = calls.MATRICES.of("FPDFText_GetMatrix", repeat(text), rows=firsts).astype(float)
    axes = placing[:, :4] * calls.NUMBERS.of("FPDFTextObj_GetFontSize", rows=objects)
    axes = (axes.reshape(-1, 2) @ matrix[:2]).reshape(-1, 2, 2)
    size, turn = space.size_and_turn(axes)
    origin = space.move_points(placing[:, 4:], matrix)
    baseline = np.where(turn % 2, origin[:, 0], origin[:, 1])

    mode = calls.results("FPDFTextObj_GetTextRenderMode", objects)
    fonts = map(face, map(calls.bare("FPDFTextObj_GetFont", ctypes.c_ssize_t), objects))
    font = np.fromiter(fonts, int) * EFFECTS + SHEARED * space.leans(axes)
    font += THICKENED * (mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE)
    red, green, blue, alpha = calls.COLOURS.of("FPDFPageObj_GetFillColor", rows=objects).T
    colour = red << 16 | green << 8 | blue

    baseline, size, turn = baseline[run], size[run], turn[run]
    box = space.move_boxes(loose[:, [0, 3, 2, 1]], matrix)
    if code.max(initial=0) >= FIRST_CJK:
        downward = _written_downward(box, size, run) & (turn == 0)
        turn[downward] = 3
        baseline[downward] = (origin[run, 0] - size * (0.5 - space.DESCENT))[downward]
    box = space.em_boxes(box, baseline, size, turn)
    glyphs = Glyphs(code[index], box, baseline, size, font[run], colour[run], turn, spaced)
    _trim_overhangs(text, glyphs, index, owner, axes[:, 0].take(run, axis=0), matrix)
    return Text(glyphs, index, run, Runs(owner[starts_run], mode, alpha))


def _owners(text: Handle, index: Ints, stride: int) -> Ints:
    """The text object of each glyph. Unless PDFium reorders them, its glyphs stand together."""
    samples = calls.addresses(
        "FPDFText_GetTextObject", repeat(text), calls.numbers(index[::stride])
    )
    owner = np.repeat(samples, stride)[: len(index)]
    unsure = np.repeat(np.diff(samples, append=0) != 0, stride)[: len(index)]
    unsure[::stride] = False
    owner[unsure] = calls.addresses(
        "FPDFText_GetTextObject", repeat(text), calls.numbers(index[unsure])
    )
    return owner


def _written_downward(box: Boxes, size: Floats, run: Ints) -> Mask:
    """The glyphs of fonts for vertical writing, where each stands under the one before."""
    across, down = np.diff(box[:, :2] + box[:, 2:], axis=0).T / 2
    stacked = (np.diff(run) == 0) & (abs(across) < size[1:] / 4) & (down > 0.7 * size[1:])
    return np.isin(run, run[1:][stacked])


def _trim_overhangs(
    text: Handle, glyphs: Glyphs, index: Ints, owner: Ints, forward: Floats, matrix: space.Matrix
) -> None:
    """PDFium widens a box to hold its ink, so that the hook of an f may close the gap after it.

    Where it sees a space and the boxes leave little, they are cut back to the glyphs' advances.
    """
    start, end = space.along(glyphs)
    gap = (start[1:] - end[:-1]) / np.maximum(glyphs.size[1:], 1e-9)
    clear = np.where(glyphs.spaced[1:], CLEAR_SPACE, CLEAR_GAP)
    tight = np.flatnonzero((np.diff(index) > 1) & (gap > -OVERHANG) & (gap < clear))
    rows = np.concatenate([tight, tight + 1])
    if not len(rows):
        return
    fonts = calls.handles(calls.addresses("FPDFTextObj_GetFont", calls.handles(owner[rows])))
    codes, ems = glyphs.code[rows].tolist(), [ctypes.c_float(1)] * len(rows)
    width = calls.NUMBERS.of("FPDFFont_GetGlyphWidth", fonts, codes, rows=ems)
    origin = calls.ORIGINS.of(
        "FPDFText_GetCharOrigin", repeat(text), rows=calls.numbers(index[rows])
    )
    origin = space.move_points(origin, matrix)
    ends = np.sort([origin, origin + width * forward[rows]], axis=0)
    axis, each = glyphs.turn[rows] % 2, np.arange(len(rows))
    for side, inward in enumerate([1, -1]):
        edge = ends[side, each, axis]
        cut = inward * (edge - glyphs.box[rows, axis + 2 * side]) / np.maximum(glyphs.size[rows], 1)
        fits = (cut > 0) & (cut < OVERHANG) & (width[:, 0] > 0)
        glyphs.box[rows[fits], axis[fits] + 2 * side] = edge[fits]


def close_gaps(text: Text, type3: Mask) -> None:
    """A Type 3 glyph's box may hold only its ink. Where PDFium sees no space, there is none."""
    glyphs = text.glyphs
    together = (np.diff(text.place) == 1) & (np.diff(glyphs.baseline) == 0) & (glyphs.turn[1:] == 0)
    rows = np.flatnonzero(together & type3[glyphs.font[1:] // EFFECTS])
    glyphs.box[rows, 2] = np.maximum(glyphs.box[rows, 2], glyphs.box[rows + 1, 0])


def ink_boxes(text: Handle, index: Ints) -> Boxes:
    """In the PDF's own coordinates."""
    edges = calls.INKS.of("FPDFText_GetCharBox", repeat(text), rows=calls.numbers(index))
    return edges[:, [0, 2, 1, 3]]


def _codes(text: Handle, count: int) -> Ints:
    units = np.zeros(count + 1, np.uint16)
    start = ctypes.c_void_p(units.ctypes.data)
    complete = calls.bare("FPDFText_GetText")(text, 0, count, start) == count + 1
    code = units[:count].astype(np.int64)
    # Asked for all at once, PDFium leaves some characters out and blots others.
    asked = np.flatnonzero(code >= 0xFFFD) if complete else np.arange(count)
    code[asked] = calls.results("FPDFText_GetUnicode", repeat(text), calls.numbers(asked))
    marks = np.flatnonzero(code == LINE_END_HYPHEN)
    hyphen = calls.results("FPDFText_IsHyphen", repeat(text), calls.numbers(marks)) == 1
    code[marks[hyphen]] = ord("-")
    high = np.flatnonzero(code[:-1] >> 10 == 0xD800 >> 10)
    high = high[code[high + 1] >> 10 == 0xDC00 >> 10]
    code[high] = 0x10000 + ((code[high] & 0x3FF) << 10 | code[high + 1] & 0x3FF)
    code[high + 1] = 0xFEFF  # which is spelt as nothing
    code[code > 0x10FFFF] = 0xFFFD
    return code


def _printed(text: Handle, code: Ints) -> tuple[Ints, Mask]:
    """The characters that have ink, and whether the PDF has a space before each."""
    blank = IS_BLANK[np.minimum(code, len(IS_BLANK) - 1)]
    blanks = np.flatnonzero(blank)
    own = blanks[calls.results("FPDFText_IsGenerated", repeat(text), calls.numbers(blanks)) == 0]
    # A font may give a blank's code to a real glyph.
    ink = ink_boxes(text, own)
    blank[own[np.minimum(ink[:, 2] - ink[:, 0], ink[:, 3] - ink[:, 1]) > THINNEST_INK]] = False
    spaces = np.zeros(len(code), int)
    spaces[own] = blank[own] & (code[own] != SOFT_HYPHEN)
    index = np.flatnonzero(~blank)
    return index, np.diff(np.cumsum(spaces)[index], prepend=0) > 0
