"""Where on its page a stretch of a passage is printed. A document has boxes only for whole blocks.

Only letters and digits are compared, so hyphens, ligatures and spaces make no difference.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from codex.article.names import fold
from codex.document import BBox
from codex.geometry import Box, centred_in, enclose_runs
from codex.pdf.types import Glyphs


class Quote(NamedTuple):
    """The text of some boxes of a page, in three parts."""

    before: str
    text: str
    after: str


def boxes_of(quote: Quote, glyphs: Glyphs, within: Sequence[BBox]) -> list[BBox]:
    """A box for each line of the quote's middle, or none if it is in doubt which one is meant."""
    before, wanted, after = map(fold, quote)
    inside = [np.flatnonzero(centred_in(glyphs.box, Box(*box))) for box in within]
    glyphs = glyphs[np.concatenate(inside)]
    spelt = [fold(chr(code)) for code in glyphs.code]
    in_text, in_print = (_starts(wanted, t) for t in (before + wanted + after, "".join(spelt)))
    if not wanted or len(in_text) != len(in_print):
        return []
    start = in_print[in_text.index(len(before))]
    glyph_of = np.repeat(np.arange(len(glyphs)), list(map(len, spelt)))
    found = glyphs[np.arange(glyph_of[start], glyph_of[start + len(wanted) - 1] + 1)]
    new_line = np.abs(np.diff(found.baseline, prepend=np.inf)) > 0.8 * found.size.max()
    return list(map(tuple, enclose_runs(found.box, np.flatnonzero(new_line)).tolist()))


def _starts(part: str, text: str) -> list[int]:
    return [match.start() for match in re.finditer(f"(?={re.escape(part)})", text)]
