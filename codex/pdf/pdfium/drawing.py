"""A page's paths and images."""

from itertools import chain, repeat

import numpy as np
import pypdfium2.raw as raw

from codex.geometry import Boxes, Ints
from codex.pdf import space
from codex.pdf.paths import Outlines, sort_paths
from codex.pdf.pdfium import calls
from codex.pdf.pdfium.objects import Objects
from codex.pdf.types import Graphics

MOST_POINTS = 20_000  # read on a page; past that, the longest paths give only their boxes
POINTS_PER_TEXT = 20  # more for each piece of text, which may be a cell with four sides drawn


def read_graphics(objects: Objects) -> Graphics:
    images = shown_boxes(objects, np.flatnonzero(objects.kind == raw.FPDF_PAGEOBJ_IMAGE))
    paths = np.flatnonzero(objects.kind == raw.FPDF_PAGEOBJ_PATH)
    if not len(paths):
        return Graphics(images=images)
    lengths = calls.results("FPDFPath_CountSegments", calls.each_handle(objects.address[paths]))
    by_length = np.argsort(lengths, kind="stable")
    traced = np.zeros(len(paths), bool)
    texts = np.count_nonzero(objects.kind == raw.FPDF_PAGEOBJ_TEXT)
    traced[by_length] = np.cumsum(lengths[by_length]) <= MOST_POINTS + POINTS_PER_TEXT * texts
    outlines = _outlines(objects, paths[traced], lengths[traced])
    return sort_paths(outlines, space.not_empty(objects.bounds(paths[~traced])), images)


def shown_boxes(objects: Objects, rows: Ints) -> Boxes:
    """The part of each object that clipping leaves, for those of which it leaves any."""
    boxes = objects.bounds(rows)
    if len(rows):
        boxes = space.intersect(boxes, objects.windows(rows))
    return space.not_empty(boxes)


def _outlines(objects: Objects, rows: Ints, lengths: Ints) -> Outlines:
    paths, counts = calls.handles(objects.address[rows]), lengths.tolist()
    segments = calls.handles(
        calls.addresses(
            "FPDFPath_GetPathSegment",
            chain.from_iterable(map(repeat, paths, counts)),
            chain.from_iterable(map(range, counts)),
        )
    )
    path = np.repeat(np.arange(len(paths)), lengths)
    inner = calls.MATRICES.of("FPDFPageObj_GetMatrix", rows=paths).reshape(-1, 3, 2)
    point = calls.POINTS.of("FPDFPathSegment_GetPoint", rows=segments)
    point = space.move_points(point, space.then(inner, objects.matrices(rows))[path])
    filled, stroked = (calls.MODES.of("FPDFPath_GetDrawMode", rows=paths) != 0)[path].T
    return Outlines(point, calls.results("FPDFPathSegment_GetType", segments), filled, stroked)
