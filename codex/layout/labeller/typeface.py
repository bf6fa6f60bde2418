"""Features of how a line is set, against the document's body style."""

import re
from collections.abc import Iterator

import numpy as np

from codex.geometry import Ints
from codex.layout.cues import SECTION_NUMBER
from codex.layout.labeller.placing import Column, squash
from codex.layout.labeller.table import LineTable
from codex.layout.neighbours import run_starts
from codex.layout.types import Layout

MATHS_FONT = re.compile(r"(?i)math|symbol|cm(mi|sy|ex)|mt(mi|sy|ex)|[tp]x(mi|sy|ex)|msbm")
TYPEWRITER = re.compile(r"(?i)mono|courier|cmtt|sftt|consol|typewriter")


def opening_styles(table: LineTable) -> Ints:
    """The style of each line's first word, not counting a section number."""
    numbers = [m.end() if (m := SECTION_NUMBER.match(line.text)) else 0 for line in table.lines]
    return np.asarray(table.character_styles[table.first + numbers])


def in_style(table: LineTable, opening: Ints, layout: Layout) -> Iterator[Column]:
    body = layout.body
    traits = np.array(
        [
            (
                style.bold and not body.bold,
                style.italic,
                style.font == body.font,
                style.font[:5] == body.font[:5],
                style.colour != body.colour,
                style == body,
                bool(MATHS_FONT.search(style.font)),
                bool(TYPEWRITER.search(style.font)),
            )
            for style in layout.styles
        ],
        np.float32,
    )
    scale = np.log([style.size / body.size for style in layout.styles])
    ink = np.bincount(table.character_styles, minlength=len(layout.styles))
    share = np.log((ink + 1) / ink.sum()) / 5
    closing = table.character_styles[table.first + table.length - 1]
    for style in (table.style, opening, closing):
        yield from traits[style].T[:6]
        yield from (squash(scale[style], 0.05), share[style])
    yield from (opening == table.style, closing == table.style, opening == closing)
    yield from (opening == closing[table.above], opening == opening[table.above])
    # Italics aside, as a name in italics changes the style of a heading that goes on.
    kinds = {
        style: n for n, style in enumerate({(s.size, s.bold, s.colour): 0 for s in layout.styles})
    }
    weights = np.array([kinds[s.size, s.bold, s.colour] for s in layout.styles])
    yield from (
        weights[opening] == weights[closing[table.above]],
        weights[opening] == weights[closing],
    )
    yield (closing == opening[table.above]) | (table.style == closing[table.above])
    yield from (
        scale[table.style].clip(-1, 1.5),
        scale[table.style] > 0.04,
        scale[table.style] < -0.04,
    )

    # Spans of one style within a line.
    line = np.repeat(np.arange(len(table)), table.length)
    spans = run_starts(line * len(layout.styles) + table.character_styles)
    lengths = np.diff(spans, append=len(line))
    first_spans = spans.searchsorted(table.first)
    weighted = traits[table.character_styles[spans]] * lengths[:, None]
    yield from np.add.reduceat(weighted, first_spans).T / table.length
    yield np.log(np.diff(first_spans, append=len(spans))) / 2
    yield from _lead(table, opening, spans, lengths, line[spans])

    worded = np.where(table.length > 15, table.size, 0)
    largest = np.maximum.reduceat(worded, run_starts(table.frame))[table.frame]
    yield from (table.size > largest - 0.1, (table.size / largest.clip(1)).clip(0, 2))
    yield table.size > worded.max() - 0.1
    yield np.log(np.bincount(opening)[opening]) / 5


def _lead(
    table: LineTable, opening: Ints, spans: Ints, lengths: Ints, line: Ints
) -> Iterator[Column]:
    """The stretch in the opening style, which is a run-in heading if it closes like one."""
    theirs = np.flatnonzero(table.character_styles[spans] == opening[line])
    lead = theirs[run_starts(line[theirs])]
    end = spans[lead] + lengths[lead]
    partial = end < table.first + table.length
    last, after = table.codes[end - 1], table.codes[(end + 1).clip(0, len(table.codes) - 1)]
    mark = table.codes[end.clip(0, len(table.codes) - 1)]
    yield from (partial, np.log(lengths[lead]) / 4)
    for stop in ".:—":
        yield partial & ((last == ord(stop)) | (mark == ord(stop)))
    yield partial & (after >= ord("A")) & (after <= ord("Z"))
