"""Klampfl, Jack and Kern's partitioning: cut at the minima of the text's projections."""

from codex.tables.grid import Grid, group_boxes, phrases, place
from codex.tables.projection import valleys
from codex.tables.sheet import Sheet
from codex.tables.wrapping import unwrapped


def cut(sheet: Sheet) -> Grid:
    phrase = phrases(sheet)
    box = group_boxes(sheet.box, phrase)
    xs = valleys(box[:, 0], box[:, 2])
    return place(sheet, phrase, xs, unwrapped(sheet, phrase, xs, valleys(box[:, 1], box[:, 3])))
