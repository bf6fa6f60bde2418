"""Runs: glyphs that the PDF draws one after another along a baseline."""

from dataclasses import dataclass

import numpy as np

from codex.geometry import Boxes, Floats, Ints, enclose_runs
from codex.layout.neighbours import run_lengths
from codex.pdf.types import Glyphs

# In ems.
WIDEST_SPACE = 0.7
LONGEST_BACKSTEP = 0.7
HIGHEST_SCRIPT = 0.62


@dataclass(frozen=True, slots=True)
class Runs:
    start: Ints  # the first glyph of each
    length: Ints
    box: Boxes
    baseline: Floats
    size: Floats
    codes: Ints  # of all the glyphs

    def __len__(self) -> int:
        return len(self.start)

    def text(self, run: int) -> str:
        start = self.start[run]
        return "".join(map(chr, self.codes[start : start + self.length[run]].tolist()))


def find_runs(glyphs: Glyphs) -> Runs:
    x0, x1, size = glyphs.box[:, 0], glyphs.box[:, 2], glyphs.size
    em = np.maximum(size[1:], size[:-1])
    smaller = np.minimum(size[1:], size[:-1])
    breaks = (
        (x0[1:] - x1[:-1] > WIDEST_SPACE * np.minimum(em, 1.5 * smaller))
        | (x0[:-1] - x0[1:] > LONGEST_BACKSTEP * em)
        | (abs(np.diff(glyphs.baseline)) > HIGHEST_SCRIPT * np.minimum(em, 2 * smaller))
    )
    start = np.flatnonzero(np.append(True, breaks))
    length = run_lengths(start, len(glyphs))
    # Large glyphs count for most, so that raised and lowered ones hardly move the baseline.
    weight = size.astype(float) ** 2
    weight *= weight * weight
    total = np.add.reduceat(weight, start)
    baseline, run_size = (
        np.add.reduceat(weight * v, start) / total for v in (glyphs.baseline, size)
    )
    return Runs(start, length, enclose_runs(glyphs.box, start), baseline, run_size, glyphs.code)
