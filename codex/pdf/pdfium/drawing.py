"""A page's paths and images, those inside forms too."""

from collections.abc import Iterator
from itertools import chain, repeat

import numpy as np
import pypdfium2.raw as raw

from codex.geometry import Boxes, Ints, no_boxes
from codex.pdf import space
from codex.pdf.paths import Outlines, sort_paths
from codex.pdf.pdfium import calls
from codex.pdf.pdfium.calls import Handle
from codex.pdf.types import Graphics

MOST_POINTS = 20_000  # read on a page; past that, the longest paths give only their boxes


def read_graphics(page: Handle, matrix: space.Matrix) -> Graphics:
    count = calls.bare("FPDFPage_CountObjects")(page)
    top = calls.addresses("FPDFPage_GetObject", repeat(page), range(count))
    objects, kind, outer = map(np.concatenate, zip(*_levels(top, matrix), strict=True))
    is_image, is_path = kind == raw.FPDF_PAGEOBJ_IMAGE, kind == raw.FPDF_PAGEOBJ_PATH
    images = _bounds(objects[is_image], outer[is_image])
    paths, outer = objects[is_path], outer[is_path]
    if not len(paths):
        return Graphics(images=images)
    lengths = calls.results("FPDFPath_CountSegments", calls.handles(paths))
    by_length = np.argsort(lengths, kind="stable")
    traced = np.zeros(len(paths), bool)
    traced[by_length] = np.cumsum(lengths[by_length]) <= MOST_POINTS
    outlines = _outlines(calls.handles(paths[traced]), lengths[traced], outer[traced])
    return sort_paths(outlines, _bounds(paths[~traced], outer[~traced]), images)


def _levels(objects: Ints, matrix: space.Matrix) -> Iterator[tuple[Ints, Ints, space.Matrix]]:
    """Objects with their types and the matrix from their form's space to the displayed page."""
    kind = calls.results("FPDFPageObj_GetType", calls.handles(objects))
    yield objects, kind, np.broadcast_to(matrix, (len(objects), 3, 2))
    forms = calls.handles(objects[kind == raw.FPDF_PAGEOBJ_FORM])
    matrices = calls.MATRICES.of("FPDFPageObj_GetMatrix", rows=forms).reshape(-1, 3, 2)
    for form, inner in zip(forms, space.then(matrices, matrix), strict=True):
        count = calls.bare("FPDFFormObj_CountObjects")(form)
        held = calls.addresses("FPDFFormObj_GetObject", repeat(form), range(count))
        yield from _levels(held, inner)


def _bounds(objects: Ints, outer: space.Matrix) -> Boxes:
    if not len(objects):
        return no_boxes()
    boxes = calls.BOUNDS.of("FPDFPageObj_GetBounds", rows=calls.handles(objects))
    return space.move_boxes(boxes, outer)


def _outlines(paths: list[Handle], lengths: Ints, outer: space.Matrix) -> Outlines:
    counts = lengths.tolist()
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
    point = space.move_points(space.move_points(point, inner[path]), outer[path])
    filled, stroked = (calls.MODES.of("FPDFPath_GetDrawMode", rows=paths) != 0)[path].T
    return Outlines(point, calls.results("FPDFPathSegment_GetType", segments), filled, stroked)
