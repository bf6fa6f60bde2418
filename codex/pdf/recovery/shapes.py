"""Which character a glyph's picture shows: edge directions and size into a small network."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from codex.geometry import Floats
from codex.learn.modelfile import Model, load_model
from codex.resources import shipped

KIND = "glyphs/1"
EM = 40  # pixels in every picture
SIDE = 24  # pixels of the square into which the ink is fitted
CELLS = 6
FAINT = 0.15
MEASURE_STEPS = np.linspace(-0.5, 1.3, 13, dtype=np.float32)


class Picture(NamedTuple):
    """An upright glyph."""

    ink: Floats  # from 0 to 1
    baseline: float  # pixels from the top
    advance: float  # in pixels


def read_shapes(pictures: Sequence[Picture], model: Model | None = None) -> Floats:
    """For each picture, which must have ink, the probability of each of `characters()`."""
    weights = (model or _shipped_model()).arrays
    hidden = (describe(pictures) @ weights["in"] + weights["in bias"]).clip(min=0)
    scores = hidden @ weights["out"] + weights["out bias"]
    odds: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def characters() -> list[str]:
    """What the network tells apart. U+FFFD stands for every other shape."""
    return list(_shipped_model().metadata["characters"])


def has_ink(picture: Picture) -> bool:
    return bool((picture.ink > FAINT).any())


def ink_width(picture: Picture) -> float:
    """In ems."""
    return _fit(picture)[1][2]


def describe(pictures: Sequence[Picture]) -> Floats:
    squares, measures = map(np.array, zip(*map(_fit, pictures), strict=True))
    padded = np.pad(squares, ((0, 0), (1, 1), (1, 1)))
    down, across = (
        padded[:, 2:, 1:-1] - padded[:, :-2, 1:-1],
        padded[:, 1:-1, 2:] - padded[:, 1:-1, :-2],
    )
    # The share of each edge that faces each of eight ways.
    straight, slanted = abs(abs(down) - abs(across)), np.minimum(abs(down), abs(across)) * 2**0.5
    steep = abs(down) > abs(across)
    planes = [straight * (steep == way) * (side > 0) for way, side in _sides(down, across)]
    planes += [slanted * (a > 0) * (b > 0) for a in (down, -down) for b in (across, -across)]
    pool, halve = _resampler(SIDE, CELLS, blur=2), _resampler(SIDE, SIDE // 2)
    edges = np.sqrt(pool @ np.stack(planes, axis=1) @ pool.T)
    near = (1 - abs(measures[:, :, None] - MEASURE_STEPS) / 0.2).clip(min=0)
    parts = 2 * edges, halve @ squares @ halve.T, near, measures.clip(-3, 3)
    return np.hstack([part.reshape(len(pictures), -1) for part in parts], dtype=np.float32)


def _sides(down: Floats, across: Floats) -> list[tuple[bool, Floats]]:
    return [(True, down), (True, -down), (False, across), (False, -across)]


def _fit(picture: Picture) -> tuple[Floats, list[float]]:
    """The ink in a square, and in ems its bottom, top, width and the room beside it."""
    dark = picture.ink > FAINT
    rows, columns = np.flatnonzero(dark.any(axis=1)), np.flatnonzero(dark.any(axis=0))
    ink = picture.ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    height, width = ink.shape
    # A narrow glyph is widened by half its shortfall, which keeps both its detail and its build.
    tall, wide = (max(round((SIDE - 2) * (n / max(ink.shape)) ** 0.5), 2) for n in ink.shape)
    square = np.zeros((SIDE, SIDE), np.float32)
    top, left = (SIDE - tall) // 2, (SIDE - wide) // 2
    fitted = _resampler(height, tall) @ ink @ _resampler(width, wide).T
    square[top : top + tall, left : left + wide] = fitted / fitted.max()
    summit = picture.baseline - rows[0]
    return square, [n / EM for n in (summit - height, summit, width, picture.advance - width)]


@cache
def _resampler(old: int, new: int, blur: float = 1) -> Floats:
    step = old / new
    distance = abs((np.arange(new)[:, None] + 0.5) * step - (np.arange(old) + 0.5))
    weights = (1 - distance / max(step * blur**0.5, 1)).clip(min=0)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


@cache
def _shipped_model() -> Model:
    model = load_model(shipped("models", "glyphs.npz"), KIND)
    arrays = {name: array.astype(np.float32) for name, array in model.arrays.items()}
    return Model(KIND, arrays, model.metadata)
