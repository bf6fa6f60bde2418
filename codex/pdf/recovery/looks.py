"""The size, weight and slant of fonts that do not state them, measured on their ink."""

from dataclasses import replace

import numpy as np

from codex.geometry import Boxes, Ints, Mask
from codex.pdf.fonts import EFFECTS, Face
from codex.pdf.recovery.doubts import UPPER, kinds
from codex.pdf.recovery.evidence import Evidence
from codex.pdf.recovery.shapes import EM, Picture
from codex.pdf.space import em_boxes, heights
from codex.pdf.types import Glyphs

# In ems.
ASCENDER = 0.7
BOLD_STEM = 0.105
CAPITAL_STEM = 1.17  # times as thick as in lower case
STEM_BAND = 0.14, 0.34  # above the baseline: clear of serifs and of most arches

ITALIC_SLOPE = 0.07
ENOUGH_LETTERS = 5
TRUE_SCALES = 0.55, 1.7  # how far an estimate may be from a size that is right


def true_sizes(glyphs: Glyphs, faces: list[Face], evidence: Evidence) -> Glyphs:
    """A Type 3 font's nominal size may mean nothing, so its tall letters give the em."""
    if not any(f.type3 for f in faces):
        return glyphs
    face = glyphs.font // EFFECTS
    for number in np.unique(face).tolist():
        if faces[number].type3 and faces[number].scale is None:
            rows = np.flatnonzero(face == number)
            faces[number].scale = _scale(glyphs[rows], evidence.inks(rows))
    size = glyphs.size * np.array([f.scale or 1 for f in faces])[face]
    box = em_boxes(glyphs.box, glyphs.baseline, size, glyphs.turn)
    return replace(glyphs, size=size, box=box)


def _scale(glyphs: Glyphs, inks: Boxes) -> float:
    sideways = glyphs.turn % 2
    _, top = heights(inks, glyphs.baseline, glyphs.turn)
    width = np.where(sideways, inks[:, 3] - inks[:, 1], inks[:, 2] - inks[:, 0])
    rise = np.sort(top / glyphs.size)[len(glyphs) * 9 // 10]
    scale = rise / ASCENDER
    if len(set(glyphs.code.tolist())) < 2 * ENOUGH_LETTERS:  # they may all be low
        scale = max(scale, (width / glyphs.size).mean() / ASCENDER)
    return 1 if TRUE_SCALES[0] < scale < TRUE_SCALES[1] or scale <= 0 else float(scale)


def measure_styles(
    glyphs: Glyphs, code: Ints, joined: Mask, faces: list[Face], evidence: Evidence
) -> None:
    """Set bold and italic for each face on the page whose name does not tell."""
    face = glyphs.font // EFFECTS
    silent = [
        number
        for number in np.flatnonzero(np.bincount(face)).tolist()
        if (f := faces[number]).has_shapes
        and not f.style_known
        and f.letters_measured < ENOUGH_LETTERS
    ]
    if not silent:
        return
    kind = kinds(code)
    letter = (kind <= UPPER) & (glyphs.font % EFFECTS == 0)
    goes_on = joined & letter & np.roll(letter, 1) & (face == np.roll(face, 1))
    starts = np.flatnonzero(~goes_on)
    lengths = np.diff(starts, append=len(face)) * letter[starts]
    for number in silent:
        own = lengths * (face[starts] == number)
        first, count = int(starts[own.argmax()]), min(int(own.max()), 3 * ENOUGH_LETTERS)
        if count > faces[number].letters_measured and (
            picture := evidence.picture(first, first + count - 1, float(glyphs.size[first]))
        ):
            capitals = (kind[first : first + count] == UPPER).mean()
            stem, slope = stem_and_slope(picture)
            faces[number].bold = bool(stem > BOLD_STEM * CAPITAL_STEM**capitals)
            faces[number].italic |= slope > ITALIC_SLOPE
            faces[number].letters_measured = count


def stem_and_slope(word: Picture) -> tuple[float, float]:
    """How thick the upright strokes are, in ems, and how far they lean."""
    bottom, top = (max(round(word.baseline - rise * EM), 0) for rise in STEM_BAND)
    ink = np.pad(word.ink[top:bottom], ((0, 0), (1, 1)))
    flat = ink.ravel()
    edges = np.flatnonzero(np.diff(flat > 0.3)) + 1
    if len(ink) < 2 or not len(edges):
        return 0, 0
    # The paler pixel on each side of a stroke is part of its thickness.
    total = np.append(0, np.cumsum(flat))
    widths = np.sort(total[edges[1::2] + 1] - total[edges[::2] - 1])
    tall = word.ink[max(round(word.baseline - ASCENDER * EM), 0) : round(word.baseline)]
    slopes = np.linspace(-0.1, 0.35, 10)
    y, x = np.nonzero(tall > 0.5)
    # Strokes pile up in fewest columns once their lean is taken out.
    piles = [np.bincount((x + slope * y + EM + 0.5).astype(int)) for slope in slopes]
    slope = slopes[np.argmax([pile @ pile for pile in piles])]
    return float(widths[len(widths) * 11 // 20]) / EM, float(slope)
