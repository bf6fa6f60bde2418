"""Reads the picture of a page with Tesseract."""

import io
import os
import subprocess
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from lxml import etree
from PIL.Image import Image

from codex.errors import InputError
from codex.geometry import turn_boxes
from codex.pdf.recovery.encodings import UNKNOWN, plain_spelling
from codex.pdf.space import em_boxes
from codex.pdf.types import Glyphs, no_glyphs

LANGUAGES = "CODEX_SCI_OCR_LANGUAGES"
FIND_ROTATION, UPRIGHT = 1, 3  # Tesseract's modes
LEAST_CONFIDENCE = 15  # of 100; a word that has less is not believed
LINE_HEIGHT = 0.9  # ems from the descenders to the ascenders
SAME_SIZE = 0.16  # lines whose measured sizes differ by no more are set in one


def recognise(image: Image, dpi: float, font: int) -> Glyphs:
    """The glyphs, in points on the page as displayed."""
    lines = _run(image, dpi, FIND_ROTATION)
    angles = Counter(round(_properties(line).get("textangle", [0])[0] / 90) for line in lines)
    turns = max(angles, key=angles.__getitem__, default=0)
    if turns:
        image = image.rotate(-90 * turns, expand=True)
        lines = _run(image, dpi, UPRIGHT)
    rows = [row for line in lines for row in _characters(line)]
    if not rows:
        return no_glyphs()
    code, spaced, *measures = map(np.array, zip(*rows, strict=True))
    x0, x1, baseline, size = (pixels * 72 / dpi for pixels in measures)
    usual = np.median(size)
    size[abs(size / usual - 1) < SAME_SIZE] = usual
    plain = np.zeros(len(code), int)
    box = em_boxes(np.column_stack([x0, baseline, x1, baseline]), baseline, size, plain)
    glyphs = Glyphs(code, box, baseline, size, plain + font, plain, plain.astype(np.int8), spaced)
    return _turned_back(glyphs, turns, image.width * 72 / dpi, image.height * 72 / dpi)


def _run(image: Image, dpi: float, mode: int) -> list[Any]:
    """The lines of Tesseract's hOCR."""
    file = io.BytesIO()
    image.convert("L").save(file, "PPM")
    languages = os.environ.get(LANGUAGES, "eng")
    options = ["-l", languages, "--psm", str(mode), "--dpi", str(round(dpi)), "hocr"]
    done = subprocess.run(
        ["tesseract", "stdin", "stdout", *options],
        input=file.getvalue(),
        capture_output=True,
        env={**os.environ, "OMP_THREAD_LIMIT": "1"},  # documents already run side by side
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise InputError(
            f"Tesseract failed ({said:.200})", f"check that it has the languages {languages!r}"
        )
    root = etree.fromstring(done.stdout)
    return [node for node in root.iter("{*}span") if "x_size" in node.get("title", "")]


def _properties(node: Any) -> dict[str, list[float]]:
    entries = map(str.split, node.get("title").split(";"))
    return {name: list(map(float, values)) for name, *values in entries}


def _characters(line: Any) -> list[tuple[int, bool, float, float, float, float]]:
    """Code, whether it opens a word, left, right, baseline and size. Letters share their word."""
    about = _properties(line)
    if "textangle" in about:
        return []
    (left, _, right, bottom), (slope, offset) = about["bbox"], about.get("baseline", [0, 0])
    baseline, size = bottom + offset + slope * (right - left) / 2, about["x_size"][0] / LINE_HEIGHT
    rows = []
    for word in line:
        text = "".join(plain_spelling(ord(c)) for c in "".join(word.itertext()) if not c.isspace())
        own = _properties(word)
        if own["x_wconf"][0] < LEAST_CONFIDENCE:
            text = UNKNOWN * len(text)
        edges = np.linspace(own["bbox"][0], own["bbox"][2], len(text) + 1)
        rows += [
            (ord(c), i == 0, edges[i], edges[i + 1], baseline, size) for i, c in enumerate(text)
        ]
    return rows if size > 0 else []


def _turned_back(glyphs: Glyphs, turns: int, width: float, height: float) -> Glyphs:
    """From a picture of this size, which was turned clockwise to be read."""
    origins = glyphs.box.copy()
    origins[:, 1] = origins[:, 3] = glyphs.baseline
    box, origins = (turn_boxes(boxes, -turns, width, height) for boxes in (glyphs.box, origins))
    return replace(glyphs, box=box, baseline=origins[:, 1 - turns % 2], turn=glyphs.turn + turns)
