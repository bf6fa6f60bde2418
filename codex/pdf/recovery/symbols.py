"""Reads the glyphs in doubt, each once for the whole document."""

from typing import NamedTuple

import numpy as np

from codex.geometry import Ints, Mask
from codex.pdf.fonts import EFFECTS, Face
from codex.pdf.recovery.doubts import find_doubts
from codex.pdf.recovery.encodings import UNKNOWN, from_encoding
from codex.pdf.recovery.evidence import Evidence
from codex.pdf.recovery.shapes import Picture, has_ink, read_shapes
from codex.pdf.recovery.verdict import judge
from codex.pdf.types import Glyphs

MOST_PICTURES = 5_000  # in a document; later glyphs are judged without
CATCH_ALLS = (0, 0x20, ord(UNKNOWN))  # codes that a font may give to many glyphs
TWINS = set("<>≤≥≪≫≲≳←→↑↓⇐⇒()[]{}⟨⟩⊂⊃⊆⊇∩∪∧∨±∓+×")  # whose ink has the same box as another's
INK_STEP = 0.04  # ems


class Case(NamedTuple):
    """One glyph of one font."""

    face: int
    code: int
    mapped: int
    ink_width: int
    ink_height: int


class Symbols:
    def __init__(self, faces: list[Face]) -> None:
        self._faces = faces
        self._readings: dict[Case, str] = {}
        self._pictures_left = MOST_PICTURES

    def corrections(self, glyphs: Glyphs, evidence: Evidence) -> dict[int, str]:
        """The true text of each row whose code is wrong. An empty glyph is a space."""
        rows, mapped = find_doubts(glyphs, self._faces, evidence)
        whole = ~_shares_box(glyphs, rows)
        rows, mapped = rows[whole], mapped[whole]
        if not len(rows):
            return {}
        cases = _cases(glyphs, rows, mapped, evidence)
        found = dict(zip(rows.tolist(), cases, strict=True))
        fresh = {case: row for row, case in found.items() if case not in self._readings}
        examples = {row: case for case, row in fresh.items()}
        self._readings |= zip(fresh, self._read(examples, glyphs, evidence), strict=True)
        readings = {row: self._readings[case] for row, case in found.items()}
        unsure = {r: c for r, c in found.items() if c.code in CATCH_ALLS and readings[r] in TWINS}
        readings |= zip(unsure, self._read(unsure, glyphs, evidence), strict=True)
        return {
            r: text for r, text in readings.items() if text != chr(found[r].code) or text <= " "
        }

    def _read(self, cases: dict[int, Case], glyphs: Glyphs, evidence: Evidence) -> list[str]:
        texts: dict[int, str] = {}
        pictures: dict[int, Picture] = {}
        for row, case in cases.items():
            face, claim = self._faces[case.face], chr(case.code)
            known = from_encoding(face.name, case.code) if case.mapped else None
            picture = None
            if not known and face.has_shapes and self._pictures_left:
                self._pictures_left -= 1
                picture = evidence.picture(row, row, float(glyphs.size[row]))
            if picture and has_ink(picture):
                pictures[row] = picture
            blank = (picture and not (case.mapped and claim.isprintable())) or claim.isspace()
            believed = claim if case.mapped and claim.isprintable() else UNKNOWN
            texts[row] = known or (" " if blank else believed)
        if not pictures:
            return list(texts.values())
        for row, shape in zip(pictures, read_shapes(list(pictures.values())), strict=True):
            case = cases[row]
            in_words = self._faces[case.face].forms_words
            texts[row] = judge(chr(case.code), bool(case.mapped), in_words, pictures[row], shape)
        return list(texts.values())


def _shares_box(glyphs: Glyphs, rows: Ints) -> Mask:
    """The letters of a ligature share one glyph, which is the picture of none of them."""
    shares = np.zeros(len(rows), bool)
    for other in (np.maximum(rows - 1, 0), np.minimum(rows + 1, len(glyphs) - 1)):
        same = (glyphs.box[other] == glyphs.box[rows]).all(axis=1)
        shares |= same & (other != rows) & (glyphs.font[other] == glyphs.font[rows])
    return shares


def _cases(glyphs: Glyphs, rows: Ints, mapped: Mask, evidence: Evidence) -> list[Case]:
    code = glyphs.code[rows]
    extent = np.zeros((len(rows), 2), int)
    vague = np.isin(code, CATCH_ALLS)
    if vague.any():
        ink = evidence.inks(rows[vague])
        extent[vague] = (ink[:, 2:] - ink[:, :2]) / glyphs.size[rows[vague], None] / INK_STEP
    columns = np.column_stack([glyphs.font[rows] // EFFECTS, code, mapped, extent])
    return list(map(Case._make, columns.tolist()))
