"""Changing the characters of a page's glyphs."""

from collections.abc import Mapping

import numpy as np

from codex.geometry import Mask
from codex.pdf.types import Glyphs


def respell(glyphs: Glyphs, texts: Mapping[int, str]) -> Glyphs:
    """Give rows new text. Several characters share the row's box; a space or none removes it."""
    if not texts:
        return glyphs
    rows = np.fromiter(texts, int)
    printed = [text.strip() for text in texts.values()]
    counts = np.ones(len(glyphs), int)
    counts[rows] = list(map(len, printed))
    places = np.cumsum(counts) - counts
    spaced = glyphs.spaced.copy()
    spaced[rows[[text == " " for text in texts.values()]]] = True
    result = glyphs[np.repeat(np.arange(len(glyphs)), counts)]
    result.spaced[:] = False
    following = places[spaced]  # a removed row leaves its space to the next
    result.spaced[following[following < len(result)]] = True
    for place, text in zip(places[rows].tolist(), printed, strict=True):
        result.code[place : place + len(text)] = list(map(ord, text))
    return result


def without(glyphs: Glyphs, unwanted: Mask) -> Glyphs:
    return glyphs[~unwanted] if unwanted.any() else glyphs
