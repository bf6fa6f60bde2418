"""What a reader can find out about the glyphs of the page that it has open."""

from typing import Protocol

from codex.geometry import Boxes, Ints, Mask
from codex.pdf.recovery.shapes import Picture


class Evidence(Protocol):
    def unmapped(self, rows: Ints) -> Mask:
        """Whether the font gives no character for each glyph, so that its code is a mere number."""

    def inks(self, rows: Ints) -> Boxes:
        """The box of each glyph's ink."""

    def picture(self, first: int, last: int, size: float) -> Picture | None:
        """Glyphs that follow each other, whose em is `size`; None if they cannot be drawn."""
