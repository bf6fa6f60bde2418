"""Giving each stretch of the article's text to the one line that prints it."""

import re
from collections import Counter

from rapidfuzz import fuzz

from codex.layout.captions import caption_label
from codex.training.alignment.search import Stream
from codex.training.alignment.sheet import Match, Row, same_size, set_together
from codex.training.alignment.units import ABSTRACT, CAPTION, EQUATION, HEADING, PROSE, TABLE, Unit

DISTINCTIVE = 22  # a key this long is seldom found by chance
SHORT = 5  # a key shorter than this must touch the line that it follows
ALIKE = 82  # rapidfuzz's ratio
NEARLY_EQUAL = 92
SLIP = 14  # characters, such as a citation that is printed otherwise
PROSE_GOES_ON = re.compile(r" [a-z]{2,} ")  # after "Table 2"
LOOK_BACK = 3  # placed lines; a caption or a footnote may come between two lines of prose


def _may_be_heading(row: Row) -> bool:
    return any(match.unit.labels == HEADING for match in row.options)


def _close(a: Row, b: Row) -> bool:
    return a.frame is b.frame and abs(a.line.baseline - b.line.baseline) < 4 * a.line.size


class Placer:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._taken = bytearray(len(stream.text))

    def place_all(self, rows: list[Row]) -> None:
        self._place_captions(rows)
        # Prose, tables and captions repeat the words of headings, so neighbours place those first.
        self._place_distinctive([row for row in rows if not _may_be_heading(row)])
        self._spread(rows)
        self._place_distinctive(rows)
        self._place_headings(rows)
        self._spread(rows)

    def is_open(self, match: Match) -> bool:
        """Whether most of a stretch is still without a line."""
        taken = self._taken.count(1, match.start, match.end)
        return match.unit.unordered or 2 * taken < match.end - match.start

    def _place(self, row: Row, match: Match) -> None:
        for stretch, state in ((row.match, b"\0"), (match, b"\1")):
            if stretch and not stretch.unit.unordered:
                self._taken[stretch.start : stretch.end] = state * (stretch.end - stretch.start)
        row.match = match

    def _place_captions(self, rows: list[Row]) -> None:
        """Captions are often short, alike or quoted. Their labels single out their first lines."""
        waiting = [unit for unit in self._stream.units if unit.labels == CAPTION and unit.origin]
        for row in rows:
            label = caption_label(row.line.text)
            if not (label and waiting and row.free and len(row.bare) > SHORT):
                continue
            if PROSE_GOES_ON.match(row.line.text, len(label.label)):
                continue
            fits = [fuzz.ratio(row.bare, unit.key[: len(row.bare)]) for unit in waiting]
            if max(fits) >= NEARLY_EQUAL:
                unit = waiting.pop(fits.index(max(fits)))
                end = min(unit.start + len(row.bare), unit.end)
                self._place(row, Match(unit, unit.start, end, len(row.key) - len(row.bare), 1.0))

    def _place_distinctive(self, rows: list[Row]) -> None:
        """Long lines with one place to go, the best first: a quotation of them finds it taken."""
        waiting = [row for row in rows if row.free and row.options and len(row.key) >= DISTINCTIVE]
        for row in sorted(waiting, key=lambda row: -len(row.key) * row.options[0].share):
            options = [match for match in row.options if self.is_open(match)]
            if row.key.startswith(("http", "doi")):  # as printed in a margin, and cited in the text
                options = [
                    m for m in options if m.unit.origin or not m.unit.labels & (PROSE | ABSTRACT)
                ]
            if len({m.unit if m.unit.unordered else m.start for m in options}) == 1:
                self._place(row, options[0])

    def _spread(self, rows: list[Row]) -> None:
        """Other lines go where the text of a neighbour leaves off, forwards and then backwards."""
        for forwards in (True, False):
            placed: list[Row] = []
            for row in rows if forwards else reversed(rows):
                if row.free and row.key:
                    for neighbour in placed[: -LOOK_BACK - 1 : -1]:
                        if match := self._next_to(row, neighbour, forwards):
                            self._place(row, match)
                            break
                elif placed:
                    self._reclaim(row, placed[-1], forwards)
                if row.match and not row.match.unit.unordered:
                    placed.append(row)

    def _reclaim(self, row: Row, neighbour: Row, forwards: bool) -> None:
        """Move a line that went to a twin of its sentence, such as one in the abstract."""
        assert neighbour.match
        unit = neighbour.match.unit
        if row.match and row.match.unit is not unit and set_together(row, neighbour):
            match = self._next_to(row, neighbour, forwards)
            if (
                match
                and match.unit is unit
                and unit.start <= match.start < match.end <= unit.end + SLIP
            ):
                self._place(row, match)

    def _next_to(self, row: Row, neighbour: Row, forwards: bool) -> Match | None:
        assert neighbour.match
        if len(row.key) < SHORT and not set_together(row, neighbour):
            return self._whole_unit_next_to(row, neighbour.match, forwards)
        edge = neighbour.match.end if forwards else neighbour.match.start
        fits = []
        for key in filter(None, dict.fromkeys((row.key, row.bare))):
            start = edge if forwards else edge - len(key)
            there = self._stream.text[max(start, 0) : start + len(key)]
            if start >= 0 and (ratio := fuzz.ratio(key, there)) >= ALIKE:
                head = len(row.key) - len(key)
                fits.append(self._stream.match(start, start + len(there), head, ratio / 100))
        for match in sorted(fits, key=lambda match: -match.share):
            if self._may_follow(row, match, neighbour):
                return match
        for match in row.options:
            gap = match.start - match.head - edge if forwards else edge - match.end
            if abs(gap) <= SLIP and self._may_follow(row, match, neighbour):
                return match
        return None

    def _may_follow(self, row: Row, match: Match, neighbour: Row) -> bool:
        assert neighbour.match
        if match.unit.unordered or not self.is_open(match):
            return False
        # Tables, and a table of contents after the front matter, repeat the words of headings.
        in_table = any(option.unit.labels == TABLE for option in row.options)
        in_front = neighbour.match.unit.level is None
        if match.unit.labels == HEADING and (in_table or in_front) and not _close(row, neighbour):
            return False
        # A word of a figure may happen to be the next word of the text.
        whole = 2 * (match.end - match.start) > len(match.unit.key)
        return (
            whole
            or len(row.key) >= DISTINCTIVE
            or same_size(row, neighbour)
            or match.unit is not neighbour.match.unit
        )

    def _whole_unit_next_to(self, row: Row, known: Match, forwards: bool) -> Match | None:
        unit = self._stream.units[self._stream.position(known.end if forwards else known.start - 1)]
        if unit.key and unit.key in (row.key, row.bare) and unit.labels not in (TABLE, EQUATION):
            match = Match(unit, unit.start, unit.end, len(row.key) - len(unit.key), 1.0)
            return match if self.is_open(match) else None
        return None

    def _place_headings(self, rows: list[Row]) -> None:
        """A heading away from its text goes to the line with its words and a heading's style."""
        styles = Counter(r.line.style for r in rows if r.match and r.match.unit.labels == HEADING)
        lines: dict[str, list[Row]] = {}
        for row in rows:
            if row.free:
                for key in {row.key, row.bare}:
                    lines.setdefault(key, []).append(row)
        for unit in self._stream.units:
            if unit.labels == HEADING:
                self._place_heading(unit, lines.get(unit.key, []), styles)

    def _place_heading(self, unit: Unit, rows: list[Row], styles: Counter[int]) -> None:
        free = [row for row in rows if row.free]
        fitting = [row for row in free if styles[row.line.style]] or free
        if len(fitting) == 1:
            match = Match(unit, unit.start, unit.end, len(fitting[0].key) - len(unit.key), 1.0)
            if self.is_open(match):
                self._place(fitting[0], match)
