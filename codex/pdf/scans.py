"""Pages that are pictures of text."""

from dataclasses import replace

import numpy as np

from codex.geometry import Box, Boxes, Mask, centred_in
from codex.pdf.types import Glyphs, Graphics, Page

LAYER_SHARE = 2 / 3  # of a page's glyphs; a scan may also have a printed stamp or footer
TEXT_IN_SCAN = 0.05  # of the page's recognised glyphs

# Shares of the page.
MARGIN = 0.12
BARE_SCAN, STAMPED_SCAN = 0.25, 0.85  # a figure under a running head covers less
STRAY_GLYPHS = 10
FULL_PAGE = 1000  # glyphs
OUTLINED_TEXT = 300  # curves


def settle_layer(
    glyphs: Glyphs, seen: Mask, inkless: Mask, graphics: Graphics
) -> tuple[Mask, Graphics]:
    """Unpainted glyphs count as seen only if they are the text of what the page pictures."""
    pictured = len(graphics.images) or len(graphics.curves)
    if pictured and (seen & inkless).sum() > LAYER_SHARE * seen.sum():
        return seen, _without_scan(graphics, glyphs.box[seen & inkless])
    return seen & ~inkless, graphics


def _without_scan(graphics: Graphics, recognised: Boxes) -> Graphics:
    """A picture of the page's text is no figure."""
    least = TEXT_IN_SCAN * len(recognised)
    figures = [centred_in(recognised, Box(*image)).sum() < least for image in graphics.images]
    return replace(graphics, images=graphics.images[np.array(figures, bool)])


def with_recognised(page: Page, glyphs: Glyphs) -> Page:
    """A picture with margins and few words is a figure on a page of its own, and stays one."""
    figure = _covered(page) < STAMPED_SCAN and len(glyphs) < FULL_PAGE
    graphics = page.graphics if figure else _without_scan(page.graphics, glyphs.box)
    return replace(page, glyphs=glyphs, graphics=graphics)


def is_scan(page: Page) -> bool:
    """Whether the page has a picture where its text should be."""
    covered, size = _covered(page), np.array([page.width, page.height])
    if len(page.glyphs) < STRAY_GLYPHS:
        return bool(covered > BARE_SCAN or len(page.graphics.curves) > OUTLINED_TEXT)
    middle = Box(*(MARGIN * size), *((1 - MARGIN) * size))
    return bool(covered > STAMPED_SCAN and centred_in(page.glyphs.box, middle).sum() < STRAY_GLYPHS)


def _covered(page: Page) -> float:
    images = page.graphics.images
    return float(np.prod(images[:, 2:] - images[:, :2], axis=1).sum() / (page.width * page.height))
