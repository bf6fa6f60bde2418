"""The final labels of a frame's lines, once its tables are known."""

from collections.abc import Iterable

from codex.document import Label
from codex.layout.types import Frame, Line
from codex.tables.legends import Caption, in_sentence
from codex.tables.parts import Part
from codex.tables.strips import reads_as_prose

LONGEST_AXIS_TITLE = 6  # words


def take_lines(part: Part) -> set[Line]:
    """Label the part's cells, notes and caption, and tell which lines those are."""
    own = set(part.lines)
    upright = [line for line in part.region.frame.lines if line in own]
    taken = _relabel(upright, Label.TABLE) | _relabel(part.lines[len(upright) :], Label.TABLE)
    for note in part.notes:
        taken |= _relabel(note, Label.TABLE_NOTE)
    return taken | take_caption(part.region.caption)


def take_caption(caption: Caption | None) -> set[Line]:
    return _relabel(caption.lines, Label.CAPTION) if caption else set()


def as_paragraph(caption: Caption) -> None:
    _relabel(caption.lines, Label.PARAGRAPH)


def give_back(frame: Frame, taken: set[Line]) -> None:
    """Text that the labeller took for a table's, but that no table holds, must not be lost."""
    illustrated = any(line.label is Label.FIGURE for line in frame.lines)
    # Last to first, so that no line is judged by one that has just been given back.
    for previous, line in list(zip([None, *frame.lines], frame.lines, strict=False))[::-1]:
        if line.label is Label.CAPTION and line not in taken and in_sentence(previous, line):
            line.label, line.opens = Label.PARAGRAPH, False
        elif line.label is Label.TABLE and line not in taken:
            prose = len(line.words) > LONGEST_AXIS_TITLE and reads_as_prose(line)
            line.label = Label.FIGURE if illustrated and not prose else Label.PARAGRAPH
        elif line.label is Label.TABLE_NOTE and line not in taken:
            line.label = Label.FOOTNOTE


def _relabel(lines: Iterable[Line], label: Label) -> set[Line]:
    taken: set[Line] = set()
    for line in lines:
        line.label, line.opens, line.run_in = label, not taken, False
        taken.add(line)
    return taken
