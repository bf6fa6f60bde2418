"""Everything that a page draws, as columns, with forms opened up."""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw

from codex.geometry import Boxes, Floats, Ints, enclose_runs, no_boxes
from codex.pdf import space
from codex.pdf.pdfium import calls
from codex.pdf.pdfium.calls import Handle

MOST_CLIP_POINTS = 200  # a longer clipping path is taken to hide nothing


class Objects(NamedTuple):
    address: Ints
    kind: Ints
    form: Ints  # position in the two columns below; 0 is the page itself
    form_matrix: space.Matrix  # from the form's space to the displayed page
    form_window: Boxes  # the part of the displayed page in which the form shows

    def rows(self, addresses: Ints) -> Ints:
        order = np.argsort(self.address)
        return order[np.searchsorted(self.address, addresses, sorter=order)]

    def matrices(self, rows: Ints) -> space.Matrix:
        """A matrix for each row, or just the one where the page has no forms."""
        only = len(self.form_matrix) == 1
        return self.form_matrix[0] if only else self.form_matrix[self.form[rows]]

    def bounds(self, rows: Ints) -> Boxes:
        if not len(rows):
            return no_boxes()
        boxes = calls.BOUNDS.of("FPDFPageObj_GetBounds", rows=calls.handles(self.address[rows]))
        return space.move_boxes(boxes, self.matrices(rows))

    def windows(self, rows: Ints) -> Boxes:
        """The box outside which each object is clipped."""
        form = self.form[rows]
        return _clip(self.address[rows], self.form_matrix, form, self.form_window[form])


class _Stretch(NamedTuple):
    address: Ints
    kind: Ints
    form: Ints


def read_objects(page: Handle, display: space.Display) -> Objects:
    """In the order drawn."""
    matrices, windows = [display.matrix], [np.array([0, 0, display.width, display.height], float)]

    def walk(address: Ints, form: int) -> Iterator[_Stretch]:
        kind = calls.results("FPDFPageObj_GetType", calls.each_handle(address))
        whole = _Stretch(address, kind, np.full(len(address), form))
        forms, start = np.flatnonzero(kind == raw.FPDF_PAGEOBJ_FORM), 0
        if len(forms):
            held = calls.handles(address[forms])
            inner = calls.MATRICES.of("FPDFPageObj_GetMatrix", rows=held).reshape(-1, 3, 2)
            first, around = len(matrices), np.tile(windows[form], (len(forms), 1))
            windows.extend(_clip(address[forms], matrices[form][None], 0 * forms, around))
            matrices.extend(space.then(inner, matrices[form]))
            for number, (end, holder) in enumerate(
                zip((forms + 1).tolist(), held, strict=True), first
            ):
                yield _Stretch(*(column[start:end] for column in whole))
                yield from walk(_held("FPDFFormObj", holder), number)
                start = end
        yield _Stretch(*(column[start:] for column in whole))

    address, kind, form = map(np.concatenate, zip(*walk(_held("FPDFPage", page), 0), strict=True))
    return Objects(address, kind, form, np.array(matrices), np.array(windows))


def _held(family: str, holder: Handle) -> Ints:
    count = calls.bare(f"{family}_CountObjects")(holder)
    return calls.addresses(f"{family}_GetObject", repeat(holder), range(count))


def _clip(objects: Ints, matrices: space.Matrix, form: Ints, windows: Boxes) -> Boxes:
    """The windows narrowed to the box of each clipping path of their objects."""
    clips = calls.addresses("FPDFPageObj_GetClipPath", calls.each_handle(objects))
    counts = calls.results("FPDFClipPath_CountPaths", calls.each_handle(clips))
    for path in range(counts.max(initial=0)):
        rows = np.flatnonzero(counts > path)
        held = calls.handles(clips[rows])
        # Objects under one clipping path share its points, so each path is read once.
        starts = calls.addresses("FPDFClipPath_GetPathSegment", held, repeat(path), repeat(0))
        _, first, which = np.unique(starts, return_index=True, return_inverse=True)
        boxes = _path_boxes([held[row] for row in first], path)
        boxes = space.move_boxes(boxes, matrices[form[rows[first]]])
        windows[rows] = space.intersect(windows[rows], boxes[which])
    return windows


def _path_boxes(clips: list[Handle], path: int) -> Boxes:
    lengths = calls.results("FPDFClipPath_CountPathSegments", clips, repeat(path))
    lengths[(lengths > MOST_CLIP_POINTS) | (lengths < 0)] = 0
    counts = lengths.tolist()
    segments = calls.addresses(
        "FPDFClipPath_GetPathSegment",
        chain.from_iterable(map(repeat, clips, counts)),
        repeat(path),
        chain.from_iterable(map(range, counts)),
    )
    points: Floats = calls.POINTS.of("FPDFPathSegment_GetPoint", rows=calls.handles(segments))
    boxes = np.tile([-1e9, -1e9, 1e9, 1e9], (len(clips), 1))
    read = lengths > 0
    boxes[read] = enclose_runs(np.hstack([points, points]), (np.cumsum(lengths) - lengths)[read])
    return boxes
