"""A page's glyphs: three calls a glyph, and the rest once for each run of one text object."""

from collections.abc import Callable
from itertools import repeat

import numpy as np

from codex.geometry import Ints
from codex.pdf import space
from codex.pdf.pdfium import calls
from codex.pdf.pdfium.calls import Handle
from codex.pdf.types import Glyphs

LINE_END_HYPHEN = 2  # what PDFium puts for a hyphen that it takes to break a word
SPACES = [0x9, 0xA, 0xD, 0x20, 0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000]


def read_glyphs(text: Handle, matrix: space.Matrix, font_number: Callable[[int], int]) -> Glyphs:
    count = max(calls.bare("FPDFText_CountChars")(text), 0)
    code = calls.results("FPDFText_GetUnicode", repeat(text), range(count))
    code[code == LINE_END_HYPHEN] = ord("-")
    blank = np.isin(code, SPACES)
    kept = np.flatnonzero(~blank)
    after_blank = kept[(kept > 0) & blank[kept - 1]]
    spaced = np.zeros(count, bool)
    spaced[after_blank] = (
        calls.results("FPDFText_IsGenerated", repeat(text), (after_blank - 1).tolist()) == 0
    )

    rows = kept.tolist()
    owner = calls.addresses("FPDFText_GetTextObject", repeat(text), rows)
    loose = calls.RECTANGLES.of("FPDFText_GetLooseCharBox", repeat(text), rows=rows)
    starts_run = np.diff(owner, prepend=-1) != 0
    run = np.cumsum(starts_run) - 1
    firsts, objects = kept[starts_run].tolist(), calls.handles(owner[starts_run])

    nominal = calls.NUMBERS.of("FPDFTextObj_GetFontSize", rows=objects)
    axes = calls.MATRICES.of("FPDFText_GetMatrix", repeat(text), rows=firsts)[:, :4] * nominal
    size, turn = space.size_and_turn(axes.reshape(-1, 2, 2) @ matrix[:2])
    origin = calls.ORIGINS.of("FPDFText_GetCharOrigin", repeat(text), rows=firsts)
    origin = space.move_points(origin, matrix)
    baseline = np.where(turn % 2, origin[:, 0], origin[:, 1])
    fonts, which = np.unique(calls.addresses("FPDFTextObj_GetFont", objects), return_inverse=True)
    font = np.array([font_number(address) for address in fonts.tolist()], int)[which]
    colour = packed(calls.COLOURS.of("FPDFPageObj_GetFillColor", rows=objects))
    baseline, size, turn = baseline[run], size[run], turn[run]
    box = space.em_boxes(space.move_boxes(loose, matrix), baseline, size, turn)
    return Glyphs(code[kept], box, baseline, size, font[run], colour[run], turn, spaced[kept])


def packed(rgba: Ints) -> Ints:
    colour: Ints = rgba[:, 0] << 16 | rgba[:, 1] << 8 | rgba[:, 2]
    return colour
