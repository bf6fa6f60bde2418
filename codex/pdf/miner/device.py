"""Collects what pdfminer's interpreter draws, in the coordinates of the displayed page."""

from collections.abc import Mapping
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdffont import PDFFont, PDFSimpleFont, PDFType3Font, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdftypes import resolve1
from pdfminer.psparser import literal_name
from pdfminer.utils import apply_matrix_pt, apply_matrix_rect, mult_matrix

from codex.pdf import space
from codex.pdf.fonts import EFFECTS, THICKENED, Face, describe_face
from codex.pdf.limits import check_glyphs
from codex.pdf.miner.names import from_glyph_name, glyph_names
from codex.pdf.paths import CURVE, LINE, MOVE

Rect = tuple[float, float, float, float]
SYMBOLIC = 1 << 2
USUAL_ADVANCE = 0.5  # ems
INVISIBLE, FILLED_AND_STROKED = 3, 2  # ways to paint text


class Drawn(NamedTuple):
    """One character."""

    code: int
    mapped: bool
    spaced: bool
    inkless: bool
    font: int
    colour: int
    advance: float  # in ems
    matrix: tuple[float, ...]  # from its em square to the page
    window: Rect


class Fonts(PDFResourceManager):
    """Adds a face for each font that it loads."""

    def __init__(self, faces: list[Face]) -> None:
        super().__init__()
        self._faces = faces
        self.numbers: dict[PDFFont, int] = {}
        self.ems: dict[PDFFont, float] = {}
        self._named: dict[PDFFont, dict[int, str]] = {}

    def get_font(self, objid: object, spec: Mapping[str, object]) -> PDFFont:
        font = super().get_font(objid, spec)
        if font not in self.numbers:
            name = literal_name(resolve1(spec.get("BaseFont", "")))
            face = describe_face(name, font.flags, italic_angle=font.italic_angle)
            self.numbers[font], self._named[font] = len(self._faces), glyph_names(spec)
            self._faces.append(face)
            symbolic = font.flags & SYMBOLIC and literal_name(spec.get("Subtype")) == "TrueType"
            if symbolic and isinstance(font, PDFSimpleFont) and "Encoding" not in spec:
                font.cid2unicode = {}  # pdfminer would take the font's own numbers for Latin
            self.ems[font] = _em(font)
        return font

    def text(self, font: PDFFont, code: int) -> str | None:
        stated = getattr(getattr(font, "unicode_map", None), "cid2unichr", {})
        if code in self._named[font] and code not in stated:
            return from_glyph_name(self._named[font][code])
        try:
            return font.to_unichr(code)
        except PDFUnicodeNotDefined:
            return None


class Device(PDFTextDevice):
    def __init__(self, fonts: Fonts, number: int, window: Rect) -> None:
        super().__init__(fonts)
        self.fonts, self.number, self.window = fonts, number, window
        self.characters: list[Drawn] = []
        self.points: list[tuple[float, float, int, bool, bool]] = []
        self.images: list[Rect] = []
        self._outer: list[tuple[Any, Rect]] = []
        self._mode, self._letter_space, self._spaced = 0, 0.0, False

    def clip(self, box: Rect) -> None:
        self.window = tuple(space.intersect(np.array(self.window), np.array(box)).tolist())

    def begin_figure(self, name: str, bbox: Rect, matrix: Any) -> None:
        self._outer.append((self.ctm, self.window))
        self.clip(apply_matrix_rect(mult_matrix(matrix, self._outer[-1][0]), bbox))

    def end_figure(self, name: str) -> None:
        self.ctm, self.window = self._outer.pop()

    def render_image(self, name: str, stream: Any) -> None:
        self.images.append(self.window)

    def paint_path(
        self, graphicstate: Any, stroke: bool, fill: bool, evenodd: bool, path: Any
    ) -> None:
        self.points += [(*point, step, fill, stroke) for point, step in self.trace(path)]

    def trace(self, path: Any) -> list[tuple[tuple[float, float], int]]:
        traced, opening = [], None
        for operator, *numbers in path:
            points = list(zip(numbers[::2], numbers[1::2], strict=True))
            opening = points[0] if operator == "m" else opening
            step = {"m": MOVE, "l": LINE, "h": LINE}.get(operator, CURVE)
            if opening and self.ctm:
                traced += [(apply_matrix_pt(self.ctm, p), step) for p in points or [opening]]
        return traced

    def render_string(self, textstate: Any, seq: Any, ncs: Any, graphicstate: Any) -> None:
        # pdfminer leaves out the letter space after a string's last glyph, so it is added here.
        self._mode, self._letter_space = textstate.render, textstate.charspace
        textstate.charspace = 0
        super().render_string(textstate, seq, ncs, graphicstate)
        textstate.charspace = self._letter_space

    def render_char(
        self,
        matrix: Any,
        font: PDFFont,
        fontsize: float,
        scaling: float,
        rise: float,
        cid: int,
        ncs: Any,
        graphicstate: Any,
    ) -> float:
        text, advance = self.fonts.text(font, cid), font.char_width(cid)
        if text is not None and text.isspace():
            self._spaced = True
        else:
            em = self.fonts.ems[font]
            placed = mult_matrix((em * fontsize * scaling, 0, 0, em * fontsize, 0, rise), matrix)
            style = self.fonts.numbers[font] * EFFECTS + THICKENED * (
                self._mode == FILLED_AND_STROKED
            )
            look = self._mode == INVISIBLE, style, _colour(graphicstate.ncolor)
            for code in map(ord, text) if text else [cid]:
                shown = code, bool(text), self._spaced, *look
                self.characters.append(Drawn(*shown, advance / em, placed, self.window))
                self._spaced = False
            check_glyphs(len(self.characters), self.number)
        return (advance * fontsize + self._letter_space) * scaling


class Interpreter(PDFPageInterpreter):
    """Also keeps the box of the clipping path."""

    device: Device

    def get_current_state(self) -> Any:
        return super().get_current_state(), self.device.window

    def set_current_state(self, state: Any) -> None:
        inner, self.device.window = state
        super().set_current_state(inner)

    def do_W(self) -> None:
        if traced := self.device.trace(self.curpath):
            x, y = zip(*(point for point, _ in traced), strict=True)
            self.device.clip((min(x), min(y), max(x), max(y)))

    def do_W_a(self) -> None:
        self.do_W()


def _em(font: PDFFont) -> float:
    """In nominal ems. A Type 3 font may be drawn to any scale, which its widths give away."""
    if not isinstance(font, PDFType3Font):
        return 1
    widths = [width for code in range(256) if (width := abs(font.char_width(code)))]
    em = median(widths or [USUAL_ADVANCE]) / USUAL_ADVANCE
    return 1 if 0.5 < em < 2 else em


def _colour(colour: Any) -> int:
    """0xRRGGBB from grey, RGB or CMYK; black for a pattern."""
    match colour:
        case float(grey) | int(grey):
            parts = [grey] * 3
        case (float() | int(), _, _):
            parts = list(colour)
        case (float() | int(), _, _, black):
            parts = [(1 - ink) * (1 - black) for ink in colour[:3]]
        case _:
            return 0
    return int.from_bytes(bytes(min(max(round(255 * part), 0), 255) for part in parts))
