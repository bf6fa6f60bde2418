"""Reads the glyphs in doubt, each once for the whole document."""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from codex.geometry import Ints, Mask
from codex.pdf.fonts import EFFECTS, Face
from codex.pdf.recovery.doubts import Distinct, find_doubts
from codex.pdf.recovery.encodings import UNKNOWN, from_encoding
from codex.pdf.recovery.evidence import Evidence
from codex.pdf.recovery.shapes import Picture, has_ink, read_shapes
from codex.pdf.recovery.verdict import fits, judge
from codex.pdf.types import Glyphs

MOST_PICTURES = 5_000  # in a document; later glyphs are judged without
CATCH_ALLS = (0, 0x20, ord(UNKNOWN))  # codes that a font may give to many glyphs
TWINS = set("<>≤≥≪≫≲≳←→↑↓⇐⇒()[]{}⟨⟩⊂⊃⊆⊇∩∪∧∨±∓+×")  # whose ink has the same box as another's
INK_STEP = 0.04  # ems
ASCII_VOTE = 0.7  # the share of a font's letters that must look like their numbers
FOREIGN_VOTE = 0.4  # the share of unknown shapes that puts a whole font in doubt
ALPHANUMERIC = string.ascii_letters + string.digits
ICON_FONT = re.compile(r"(?i)icons\b|awesome")  # its glyphs are logos, such as ORCID's

Names = Callable[[], Mapping[tuple[str, int], str]]
"""Finds the text that glyph names give, by a font's name and a code."""


class Case(NamedTuple):
    """One glyph of one font."""

    face: int
    code: int
    mapped: int
    ink_width: int
    ink_height: int


class Symbols:
    def __init__(self, faces: list[Face], names: Names) -> None:
        self._faces, self._names = faces, names
        self._readings: dict[Case, str] = {}
        self._pictures_left = MOST_PICTURES

    def corrections(
        self, glyphs: Glyphs, distinct: Distinct, joined: Mask, evidence: Evidence
    ) -> dict[int, str]:
        """The true text of each row whose code is wrong. An empty glyph is a space."""
        rows, mapped = find_doubts(glyphs, distinct, joined, self._faces, evidence)
        if len(rows):
            whole = ~_shares_box(glyphs, rows)
            rows, mapped = rows[whole], mapped[whole]
        if not len(rows):
            return {}
        cases = _cases(glyphs, rows, mapped, evidence)
        found = dict(zip(rows.tolist(), cases, strict=True))
        # The example of each case is the one with fewest neighbours to reach into its picture.
        crowd = np.append(joined, False).astype(int)
        by_room = rows[np.argsort(-crowd[rows] - crowd[rows + 1], kind="stable")].tolist()
        fresh = {found[row]: row for row in by_room if found[row] not in self._readings}
        examples = {row: case for case, row in fresh.items()}
        self._readings |= zip(fresh, self._read(examples, glyphs, evidence), strict=True)
        if self._expose(list(fresh)):
            return self.corrections(glyphs, distinct, joined, evidence)
        readings = {row: self._readings[case] for row, case in found.items()}
        unsure = {r: c for r, c in found.items() if c.code in CATCH_ALLS and readings[r] in TWINS}
        readings |= zip(unsure, self._read(unsure, glyphs, evidence), strict=True)
        readings |= _ranges(readings, glyphs, crowd)
        return {
            r: text for r, text in readings.items() if text != chr(found[r].code) or text <= " "
        }

    def _expose(self, cases: list[Case]) -> bool:
        """A font whose signs prove to be letters loses the trust that its name gave its digits."""
        lies = Counter(
            case.face
            for case in cases
            if chr(case.code) in string.punctuation and self._readings[case] in set(ALPHANUMERIC)
        )
        liars = [self._faces[n] for n in lies if lies[n] > 1 and self._faces[n].for_text]
        for face in liars:
            face.for_text = False
        return bool(liars)

    def _read(self, cases: dict[int, Case], glyphs: Glyphs, evidence: Evidence) -> list[str]:
        """By the font's encoding, else by the glyph's shape, else by its name."""
        texts: dict[int, str] = {}
        pictures: dict[int, Picture] = {}
        for row, case in cases.items():
            face = self._faces[case.face]
            known = from_encoding(face.name, case.code) if case.mapped else None
            picture = None
            if not known and face.has_shapes and self._pictures_left:
                self._pictures_left -= 1
                picture = evidence.picture(row, row, float(glyphs.size[row]))
            if picture and has_ink(picture):
                pictures[row] = picture
            texts[row] = known or _unseen(case, drawn=picture is not None)
        if pictures:
            shown = [cases[row] for row in pictures]
            texts |= zip(pictures, self._by_shape(shown, list(pictures.values())), strict=True)
        for row, case in cases.items():
            face = self._faces[case.face]
            if not case.mapped and face.name and _worth_a_name(texts[row], face):
                texts[row] = self._names().get((face.name, case.code), texts[row])
            if texts[row] == UNKNOWN and ICON_FONT.search(face.name):
                texts[row] = " "
        return list(texts.values())

    def _by_shape(self, cases: list[Case], pictures: list[Picture]) -> list[str]:
        shapes = read_shapes(pictures)
        unmapped: defaultdict[int, list[int]] = defaultdict(list)
        for number, case in enumerate(cases):
            unmapped[case.face] += [] if case.mapped else [number]
        for face_number, own in unmapped.items():
            claims = {
                n: claim for n in own if (claim := chr(cases[n].code)) in string.ascii_letters
            }
            agreed = sum(fits(claim, shapes[n], loosely=False) for n, claim in claims.items())
            self._faces[face_number].counts_in_ascii |= agreed > max(ASCII_VOTE * len(claims), 2)
        texts = []
        for case, picture, shape in zip(cases, pictures, shapes, strict=True):
            face, claim = self._faces[case.face], chr(case.code)
            stated = bool(case.mapped) or (face.counts_in_ascii and claim in ALPHANUMERIC)
            texts.append(judge(claim, stated, face.forms_words, picture, shape))
        # In a script that the network does not know, a few shapes pass for letters by chance.
        for own in unmapped.values():
            if sum(texts[n] == UNKNOWN for n in own) > max(FOREIGN_VOTE * len(own), 2):
                for number in own:
                    texts[number] = UNKNOWN
        return texts


def _ranges(readings: dict[int, str], glyphs: Glyphs, joined: Ints) -> dict[int, str]:
    """Some fonts draw an en dash just like a minus, but only a dash is set close on both sides."""
    close = [row for row, text in readings.items() if text == "−" and joined[row] & joined[row + 1]]
    sides = {row: chr(glyphs.code[row - 1]) + chr(glyphs.code[row + 1]) for row in close}
    return {row: "–" for row, pair in sides.items() if pair.isdigit() or pair.isalpha()}


def _worth_a_name(reading: str, face: Face) -> bool:
    """Names take long to find, so only for where shapes fail: ligatures, and rare signs."""
    lookalike = reading == "/" or (reading.isascii() and reading.isalpha() and not face.forms_words)
    return lookalike or reading == UNKNOWN or len(reading) > 1


def _unseen(case: Case, drawn: bool) -> str:
    """The text of a glyph that cannot be drawn, or that is drawn and has no ink."""
    claim = chr(case.code)
    if case.mapped and claim.isprintable():
        return claim
    return " " if drawn or claim.isspace() else UNKNOWN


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
