"""Known cells set as a table in a random house style, straight into words and rules.

No PDF is made: only where the words fall matters, and thousands of tables take seconds.
"""

from collections.abc import Iterator
from functools import cache
from math import ceil
from random import Random
from typing import NamedTuple

import numpy as np

from codex.geometry import Box, Floats
from codex.tables.sheet import ASCENT, DESCENT, Sheet, text_rows
from codex.training.tables.answers import Example
from codex.training.tables.houses import EM, LEFT, MIDDLE, House, alignments, rulings
from codex.training.tables.inventing import BULLETS, Content, Entry

SCRIPT = 0.7  # the size of raised and lowered text
NARROW, WIDE = frozenset("iljtfr.,:;()[]/-'!I*"), frozenset("mwMW%—±")


class Word(NamedTuple):
    text: str
    x0: float
    top: float
    x1: float
    bottom: float
    baseline: float
    cell: int
    line: int


def typeset(content: Content, house: House, random: Random) -> Example:
    entries = sorted(content.entries, key=lambda entry: (entry.row, entry.col))
    slots = np.array([(e.col, e.row, e.col + e.across, e.row + e.down) for e in entries])
    xs = _column_edges(entries, content.header, house, random)
    rooms = xs[slots[:, 2]] - xs[slots[:, 0]] - 2 * house.padding
    lines: list[list[list[str]]] = [
        [[]] * ceil(_width(e.text.split(), house) / house.leading)
        if e.turned
        else _wrap(e.text, room - e.indent, house)
        for e, room in zip(entries, rooms, strict=True)
    ]
    groups = _group_rows(entries, content.header, random)
    ys = _row_edges(entries, lines, groups, house)
    aligns = alignments(entries, content.header, house, random)
    words: list[Word] = []
    for cell, (entry, text) in enumerate(zip(entries, lines, strict=True)):
        upright = house.span_upright if entry.down > 1 else house.upright
        if entry.row < content.header and (entry.down == 1 or house.span_upright != MIDDLE):
            upright = house.heading_upright
        height = len(text) * house.leading
        slack = ys[entry.row + entry.down, 0] - ys[entry.row, 1] - height
        top = ys[entry.row, 1] + upright * slack + (entry.down > 1) * random.gauss(0, 0.08)
        left = xs[entry.col] + house.padding
        if entry.turned:
            left += aligns[cell] * (rooms[cell] - 1)
            middle = top + height / 2 + DESCENT
            words.append(
                Word(entry.text, left, top + 0.2, left + 1, top + height - 0.2, middle, cell, 0)
            )
            continue
        words += _set_lines(
            entry, text, Box(left, top, left + rooms[cell], top + height), aligns[cell], house, cell
        )
        if random.random() < house.scripts:
            words += _scripts(words[-1], random)
    rules, shading = rulings(entries, content.header, xs, ys.mean(axis=1), groups, house, random)
    row = text_rows(np.array([word.baseline for word in words]), 1.0)
    order = np.lexsort((np.array([word.x0 for word in words]), row))
    words, row = [words[number] for number in order], row[order]
    owner, line = np.array([(word.cell, word.line) for word in words]).T
    strong = np.array([random.random() < 0.06 * content.invented for _ in entries])
    bold = (house.bold & (strong | (slots[:, 1] < content.header)))[owner]
    keys = {
        "cells": (line, owner),
        "lines": (line, owner, row),
        "columns": (line, owner, slots[owner, 0]),
    }
    rank, drawn = np.lexsort(keys[house.order]), np.empty(len(words), int)
    drawn[rank] = np.cumsum(np.diff((owner * 1000 + line)[rank], prepend=-1) != 0)
    sheet = Sheet(
        text=[word.text for word in words],
        box=EM * np.array([word[1:5] for word in words]),
        row=row,
        style=bold.astype(int),
        bold=bold,
        drawn=drawn,
        turned=np.array([entry.turned for entry in entries])[owner],
        em=EM,
        rules=rules,
        shading=shading,
        joints=EM * xs if random.random() < 0.3 else np.sort(rules.level[:, 1:].ravel()),
    )
    return Example(sheet, owner, slots, content.header or None, printed=False)


def _set_lines(
    entry: Entry, lines: list[list[str]], room: Box, align: float, house: House, cell: int
) -> Iterator[Word]:
    for number, line in enumerate(lines):
        hangs = number > 0 and align == LEFT and not BULLETS.intersection(line[:1])
        inset = entry.indent + hangs * _hanging(entry.text, house)
        spare = room.width - inset - _width(line, house)
        spread = house.justified and align == LEFT and number < len(lines) - 1
        space = house.space + spread * min(max(spare, 0) / max(len(line) - 1, 1), 7)
        x, y = room.x0 + inset + align * spare, room.top + (number + 0.75) * house.leading
        for text in line:
            end = x + _width([text], house)
            yield Word(text, x, y - ASCENT, end, y + DESCENT, y, cell, number)
            x = end + (house.tab if text in BULLETS else space)


def _scripts(word: Word, random: Random) -> Iterator[Word]:
    """Fractions and stacked scripts are lines of their own, a little above and below."""
    x = random.uniform(word.x0, max(word.x1 - 0.4, word.x0))
    for number, drop in enumerate(random.sample((-0.55, 0.4), random.randint(1, 2)), 1):
        y = word.baseline + drop * random.uniform(0.8, 1.3)
        box = x, y - SCRIPT * ASCENT, x + 0.4, y + SCRIPT * DESCENT
        yield Word(random.choice("12nk∗"), *box, y, word.cell, word.line + number)


@cache
def _letters(word: str) -> float:
    return sum(
        0.3 if c in NARROW else 0.8 if c in WIDE else 0.68 if c.isupper() else 0.5 for c in word
    )


def _width(words: list[str], house: House) -> float:
    gaps = sum(house.tab if word in BULLETS else house.space for word in words[:-1])
    return house.letter * sum(map(_letters, words)) + gaps


def _hanging(text: str, house: House) -> float:
    mark = text.partition(" ")[0]
    return house.tab + house.letter * _letters(mark) if mark in BULLETS else house.hanging


def _wrap(text: str, room: float, house: House) -> list[list[str]]:
    lines: list[list[str]] = []
    for paragraph in text.split("\n"):
        used = np.inf
        lines += [] if paragraph else [[]]
        for word in paragraph.split():
            width = _width([word], house)
            used += house.space + width
            if used > room + 0.01:
                used = width + (
                    house.tab if word in BULLETS else _hanging(text, house) * bool(lines)
                )
                lines.append([])
            lines[-1].append(word)
    return lines


def _column_edges(entries: list[Entry], header: int, house: House, random: Random) -> Floats:
    widths = np.zeros(max(entry.col + entry.across for entry in entries))
    for entry in sorted(entries, key=lambda entry: entry.across):
        words = entry.text.split()
        natural = max(_width(line.split(), house) for line in entry.text.split("\n"))
        if house.fitted and entry.row < header:
            natural = min(natural, random.uniform(3, 8) * entry.across)
        least = house.letter * max(map(_letters, words)) + _hanging(entry.text, house) * (
            len(words) > 1
        )
        wanted = max(min(natural, house.measure * entry.across), least) + entry.indent
        wanted = 1 if entry.turned else wanted
        span = widths[entry.col : entry.col + entry.across]
        short = max(wanted + 2 * house.padding - span.sum(), 0)
        # TeX gives all that a spanning cell lacks to its last column.
        span += (
            short / len(span) if house.fitted else short * (np.arange(len(span)) == len(span) - 1)
        )
    if house.even and len(widths) > 1:
        widths[1:] = np.maximum(widths[1:], np.quantile(widths[1:], 0.8))
    return np.append(0, np.cumsum(widths))


def _group_rows(entries: list[Entry], header: int, random: Random) -> set[int]:
    """The rows that open the body or a group in it."""
    last = max(entry.row for entry in entries)
    opening = {e.row for e in entries if not e.col and (e.down > 1 or e.across > 2)}
    opening |= {e.row + e.down for e in entries if not e.col and e.down > 1}
    chosen = {row for row in range(last + 1) if not opening and random.random() < 0.15}
    return {row for row in opening | chosen if header < row <= last} | {header}


def _row_edges(
    entries: list[Entry], lines: list[list[list[str]]], groups: set[int], house: House
) -> Floats:
    """For each border, where the text above it ends and the text below it starts."""
    heights = np.zeros(max(entry.row + entry.down for entry in entries))
    for entry, text in sorted(zip(entries, lines, strict=True), key=lambda pair: pair[0].down):
        span = heights[entry.row : entry.row + entry.down]
        span += max(len(text) * house.leading - span.sum(), 0) / entry.down
    gaps = np.full(len(heights) + 1, float(house.row_gap))
    if house.plumb == "none":
        gaps[sorted(groups) if house.level == "groups" else min(groups)] += 0.5
    starts = np.append(0, np.cumsum(heights)) + np.cumsum(gaps)
    return np.column_stack([starts - gaps, starts])
