"""Pages that are pictures of text."""

from dataclasses import replace

from codex.geometry import Box, Boxes, Mask, centred_in
from codex.pdf.types import Graphics

LAYER_SHARE = 2 / 3  # of a page's glyphs; a scan may also have a printed stamp or footer
TEXT_IN_SCAN = 0.05  # of the page's recognised glyphs


def is_ocr_layer(inkless: Mask, graphics: Graphics) -> bool:
    """Whether a page's unpainted glyphs are the text of what it shows as a picture."""
    pictured = len(graphics.images) or len(graphics.curves)
    return bool(pictured and inkless.sum() > LAYER_SHARE * len(inkless))


def without_scan(graphics: Graphics, recognised: Boxes) -> Graphics:
    """A picture of the page's text is no figure."""
    least = TEXT_IN_SCAN * len(recognised)
    figures = [centred_in(recognised, Box(*image)).sum() < least for image in graphics.images]
    return replace(graphics, images=graphics.images[figures])
