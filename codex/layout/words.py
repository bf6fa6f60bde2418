"""Glyphs into words and lines of text."""

import numpy as np

from codex.document import Label
from codex.geometry import Box, Floats, Ints, Mask, enclose_runs
from codex.layout.direction import logical_order
from codex.layout.line_numbers import find_line_numbers
from codex.layout.neighbours import run_lengths, run_starts
from codex.layout.rows import line_of_runs, line_of_slanted
from codex.layout.runs import find_runs
from codex.layout.scripts import mark_degrees, mark_scripts
from codex.layout.types import Line, Words
from codex.pdf.types import SLANTED, Glyphs, Page

# In ems.
WORD_GAPS = np.arange(0.10, 0.19, 0.02)  # where the gap between words may begin
TIGHTEST_SPACE = 0.06
NO_GAP = 0.025  # a space character that moves nothing is not a space
LEAST_TRACKING = 0.05
WIDEST_TRACKING = 0.45
SAMPLE_PAGES = 4


def word_gap(pages: list[Page]) -> float:
    """The narrowest space: the emptiest bin between this document's letter gaps and word gaps."""
    counts = np.zeros(len(WORD_GAPS) - 1)
    for page in pages[:: max(len(pages) // SAMPLE_PAGES, 1)]:
        box, size = page.glyphs.box, page.glyphs.size
        counts += np.histogram((box[1:, 0] - box[:-1, 2]) / size[1:], WORD_GAPS)[0]
    return float(WORD_GAPS[counts.argmin()] + 0.01)


def read_lines(glyphs: Glyphs, styles: Ints, space: float) -> tuple[Words, list[Line]]:
    """The words and lines of upright glyphs, each of which has its style's number."""
    order, starts, furniture = _line_order(glyphs)
    glyphs, styles = glyphs[order], styles[order]
    line = np.repeat(np.arange(len(starts)), run_lengths(starts, len(glyphs)))
    main = _main_glyphs(glyphs, styles, line, starts)
    size, baseline = glyphs.size[main], glyphs.baseline[main]
    codes = glyphs.code
    if glyphs.turn[0] != SLANTED:
        em = size[line]
        codes = mark_scripts(codes, (baseline[line] - glyphs.baseline) / em, glyphs.size / em)
        codes = mark_degrees(codes)

    opens_word = _word_starts(glyphs, starts, space)
    if reordered := logical_order(codes, starts, opens_word):
        rows, codes, opens_word = reordered
        glyphs, styles = glyphs[rows], styles[rows]
    word_starts = np.flatnonzero(opens_word)
    # The frame's text is made in one piece, with a space before each word, and then sliced.
    place = np.arange(len(glyphs)) + np.cumsum(opens_word)
    characters = np.full(place[-1] + 1, ord(" "), "<u4")
    characters[place] = codes
    text = characters.tobytes().decode("utf-32-le", "replace")
    character_styles = np.repeat(styles, opens_word + 1)
    word_boxes = enclose_runs(glyphs.box, word_starts)
    first_words = np.searchsorted(word_starts, starts)

    offsets = [*place[starts].tolist(), len(text) + 1]
    word_bounds = [*first_words.tolist(), len(word_starts)]
    lines = [
        Line(
            text[start : end - 1],
            Box(*box),
            y,
            points,
            style,
            character_styles[start : end - 1],
            words,
            drawn,
            label=Label.FURNITURE if aside else Label.PARAGRAPH,
        )
        for start, end, box, y, points, style, words, drawn, aside in zip(
            offsets,
            offsets[1:],
            enclose_runs(word_boxes, first_words).tolist(),
            baseline.tolist(),
            size.tolist(),
            styles[main].tolist(),
            map(range, word_bounds, word_bounds[1:]),
            order[main].tolist(),
            furniture.tolist(),
            strict=False,
        )
    ]
    return Words(text[1:].split(" "), word_boxes, styles[word_starts]), lines


def _line_order(glyphs: Glyphs) -> tuple[Ints, Ints, Mask]:
    """The glyphs line after line, where each line starts, and which lines are furniture."""
    if glyphs.turn[0] == SLANTED:
        starts = run_starts(line_of_slanted(glyphs))
        return np.arange(len(glyphs)), starts, np.ones(len(starts), bool)
    runs = find_runs(glyphs)
    numbers = find_line_numbers(runs)
    line = line_of_runs(runs, numbers)
    ranked = np.lexsort((runs.box[:, 0], line))
    lengths = runs.length[ranked]
    places = np.cumsum(lengths) - lengths
    order = np.arange(len(glyphs)) + np.repeat(runs.start[ranked] - places, lengths)
    first_runs = run_starts(line[ranked])
    starts = places[first_runs]
    # A mark drawn after the rest of its line is put where it is printed.
    inset = np.zeros(len(runs), bool)
    inset[1:] = runs.box[ranked[1:], 0] < runs.box[ranked[:-1], 2] - 2 * runs.size[ranked[:-1]]
    inset[first_runs] = False
    ends = np.append(starts[1:], len(order))
    for number in np.unique(np.searchsorted(first_runs, np.flatnonzero(inset), "right") - 1):
        part = order[starts[number] : ends[number]]
        part[:] = part[np.argsort(glyphs.box[part, 0], kind="stable")]
    return order, starts, numbers[ranked[first_runs]]


def _main_glyphs(glyphs: Glyphs, styles: Ints, line: Ints, starts: Ints) -> Ints:
    """For each line, a glyph in the style that covers most of it."""
    key = line * (int(styles.max()) + 1) + styles
    spans = run_starts(key)
    lengths = run_lengths(spans, len(key))
    _, which = np.unique(key[spans], return_inverse=True)
    # Size weighs heavily, or the raised marks of a short name would outvote its letters.
    cover = np.bincount(which, lengths * glyphs.size[spans].astype(float) ** 4)[which]
    ranked = np.lexsort((-lengths, -cover, line[spans]))
    best = ranked[np.searchsorted(spans, starts)]
    return np.asarray(spans[best] + lengths[best] // 2)


def _word_starts(glyphs: Glyphs, starts: Ints, space: float) -> Mask:
    box, size = glyphs.box, glyphs.size
    gap = np.zeros(len(glyphs))
    gap[1:] = (box[1:, 0] - box[:-1, 2]) / np.maximum(size[1:], size[:-1])
    wide = gap > space
    wide[starts] = False
    lengths = run_lengths(starts, len(glyphs))
    loose = np.add.reduceat(gap > LEAST_TRACKING, starts, dtype=int) - (
        gap[starts] > LEAST_TRACKING
    )
    tracked = (lengths > 3) & (loose > 0.7 * (lengths - 1))
    for start, length in zip(starts[tracked].tolist(), lengths[tracked].tolist(), strict=True):
        inner = slice(start + 1, start + length)
        wide[inner] = gap[inner] > space + _tracking(glyphs.code[inner], gap[inner])
    wide |= _narrow_spaces(glyphs, gap, wide, starts)
    opens = wide | glyphs.spaced & (abs(gap) > NO_GAP)
    opens[starts] = True
    return opens


def _narrow_spaces(glyphs: Glyphs, gap: Floats, wide: Mask, starts: Ints) -> Mask:
    """The spaces of lines that are squeezed so tight that most fall short of the usual gap."""
    narrow = (gap > TIGHTEST_SPACE) & ~wide & ~glyphs.spaced
    narrow[starts] = False
    lower = (glyphs.code >= ord("a")) & (glyphs.code <= ord("z"))
    marks = (
        narrow,
        narrow & lower & np.roll(lower, 1),
        wide | glyphs.spaced,
        glyphs.code == ord("/"),
    )
    found, in_prose, spaces, slashes = (np.add.reduceat(mark, starts, dtype=int) for mark in marks)
    lengths = run_lengths(starts, len(glyphs))
    # Stretched kerning looks the same, but then the line has its spaces or is a web address.
    squeezed = (in_prose >= 3) & (found < lengths / 3) & (spaces < lengths / 18) & (slashes == 0)
    return np.asarray(narrow & np.repeat(squeezed & (lengths > 20), lengths))


def _tracking(codes: Ints, gaps: Floats) -> float:
    """How far apart a line of spaced-out letters sets them; 0 for a row of symbols or digits."""
    usual = float(np.median(gaps))
    letters = sum(chr(code).isalpha() for code in codes.tolist())
    return usual if usual < WIDEST_TRACKING and letters > 0.8 * len(codes) else 0.0
