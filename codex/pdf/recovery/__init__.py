"""From what a PDF says its characters are to what its pages show, for either reader."""

from dataclasses import replace

import numpy as np

from codex.pdf.fonts import Face
from codex.pdf.recovery.accents import attach_accents
from codex.pdf.recovery.direction import in_visual_order
from codex.pdf.recovery.doubts import distinct_glyphs, joins
from codex.pdf.recovery.edits import respell, without
from codex.pdf.recovery.encodings import plain_spelling
from codex.pdf.recovery.evidence import Evidence
from codex.pdf.recovery.looks import measure_styles, true_sizes
from codex.pdf.recovery.overprint import overprinted
from codex.pdf.recovery.superiors import place_superiors
from codex.pdf.recovery.symbols import Names, Symbols
from codex.pdf.types import Glyphs

SMALLEST = 1.05  # points: text of no greater size is not meant to be read


class Recovery:
    """Mends one document's pages in turn, and remembers what it learns of each font."""

    def __init__(self, names: Names = dict) -> None:
        self.faces: list[Face] = []
        self._symbols = Symbols(self.faces, names)

    def mend(self, glyphs: Glyphs, evidence: Evidence) -> Glyphs:
        if not len(glyphs):
            return glyphs
        glyphs = true_sizes(glyphs, self.faces, evidence)
        distinct, joined = distinct_glyphs(glyphs), joins(glyphs)
        texts = self._symbols.corrections(glyphs, distinct, joined, evidence)
        code = glyphs.code.copy()
        code[list(texts)] = [ord(text[0]) for text in texts.values()]
        measure_styles(glyphs, code, joined, self.faces, evidence)
        glyphs = place_superiors(replace(glyphs, code=code), distinct, evidence)
        rare = np.flatnonzero((code > ord("~")) | (code < ord("!")))
        for row, own in zip(rare.tolist(), code[rare].tolist(), strict=True):
            if (plain := plain_spelling(own)) != chr(own) or plain == " ":
                texts[row] = plain
        glyphs = respell(glyphs, texts)
        glyphs = without(glyphs, overprinted(glyphs) | (glyphs.size < SMALLEST))
        return in_visual_order(attach_accents(glyphs))
