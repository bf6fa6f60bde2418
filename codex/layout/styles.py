"""The styles that a document uses."""

import numpy as np

from codex.geometry import Ints
from codex.layout.neighbours import run_lengths, run_starts
from codex.layout.types import Style
from codex.pdf.types import Font, Glyphs

STEPS_PER_POINT = 4  # sizes closer than this are one size, scaled to fit
LARGEST_STEP = 0xFFFF


class StyleBook:
    """Numbers each combination of font, size and colour as it turns up."""

    def __init__(self, fonts: list[Font]) -> None:
        self._fonts = fonts
        self._numbers: dict[int, int] = {}
        self.styles: list[Style] = []

    def number(self, glyphs: Glyphs) -> Ints:
        steps = np.rint(glyphs.size * STEPS_PER_POINT).clip(1, LARGEST_STEP).astype(np.int64)
        keys = glyphs.font.astype(np.int64) << 40 | steps << 24 | glyphs.colour.astype(np.int64)
        starts = run_starts(keys)
        distinct, which = np.unique(keys[starts], return_inverse=True)
        numbers = np.array([self._number(key) for key in distinct.tolist()])
        return np.repeat(numbers[which], run_lengths(starts, len(keys)))

    def _number(self, key: int) -> int:
        if key not in self._numbers:
            font, size = self._fonts[key >> 40], (key >> 24 & LARGEST_STEP) / STEPS_PER_POINT
            self._numbers[key] = len(self.styles)
            self.styles.append(Style(font.name, size, font.bold, font.italic, key & 0xFFFFFF))
        return self._numbers[key]
