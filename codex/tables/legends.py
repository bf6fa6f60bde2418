"""The captions above tables and the notes below them."""

import re
from dataclasses import dataclass

from codex.document import Label
from codex.geometry import Box, Floats, enclose, x_overlap
from codex.layout.captions import CaptionLabel, caption_label
from codex.layout.types import Frame, Line

# In ems.
SAME_ROW = 0.4
NEXT_LINE = 1.65  # from baseline to baseline
LOOSE_LINE = 2.6
TITLE_GAP = 6.0  # between a label and its title
NOTE_GAP = 2.0

PROSE_GOES_ON = re.compile(r"[a-z,)]")
CONTINUED = re.compile(r"\W*(?:cont(?:inue[ds]?|inuation|inuação|inuación|'?d)?|concluded)\b", re.I)
CONTINUES = re.compile(
    r"[(\[]?\b(?:table (?:\w+ )?)?(?:continued|continues|cont\.|cont'd)\W*"
    r"(?:(?:on|from|in) .{0,20})?$",
    re.I,
)
NOTE_MARK = re.compile(r"[*∗†‡§¶#‖]+|[ʰ-˿ᴬ-ᵡᶛ-ᶿⁿⁱ]|[⁰¹²³⁴-⁹]+")
NOTE_WORD = re.compile(r"(?i:notes?|sources?|abbreviations?|legend|key|fonte|fuente)\s?[:.—]")
CREDIT = re.compile(r"(?:Adapted|Cited|Modified|Reprinted|Reproduced)(?: \w+){0,3} from\b")


@dataclass(frozen=True, slots=True, eq=False)
class Caption:
    label: CaptionLabel
    lines: list[Line]
    box: Box


def find_captions(frame: Frame, level: Floats) -> list[Caption]:
    """The captions of figures as well, as they tell where a table is not."""
    captions = []
    for position, line in enumerate(frame.lines):
        label = caption_label(line.text) if line.words else None
        if label and _opens_caption(line, label, frame.lines[position - 1] if position else None):
            lines = _caption_lines(line, label, frame, level)
            captions.append(Caption(label, lines, enclose(line.box for line in lines)))
    return captions


def in_sentence(previous: Line | None, line: Line) -> bool:
    """Whether a line goes on with unfinished prose, even if it opens with "Table 2."."""
    return (
        previous is not None
        and previous.label is Label.PARAGRAPH
        and (previous.cluster, previous.style) == (line.cluster, line.style)
        and previous.text[-1].islower()
    )


def _opens_caption(line: Line, label: CaptionLabel, previous: Line | None) -> bool:
    in_paragraph = previous and previous.cluster == line.cluster and previous.style == line.style
    if line.label is Label.CAPTION and line.opens:
        return not in_sentence(previous, line)
    goes_on = PROSE_GOES_ON.match(line.text, label.end) and not CONTINUED.match(
        line.text, label.end
    )
    return not in_paragraph and not goes_on and line.label is not Label.REFERENCE


def _caption_lines(first: Line, label: CaptionLabel, frame: Frame, level: Floats) -> list[Line]:
    em, lines, box = first.size, [first], first.box
    later = [line for line in frame.lines if line.baseline > first.baseline - SAME_ROW * em]
    for row in _rows([line for line in later if line is not first]):
        last = lines[-1]
        step = (row[0].baseline - last.baseline) / em
        bare = len(lines) == 1 and label.end >= len(first.text)
        if step < SAME_ROW:
            for line in row:
                near = 0 <= line.box.x0 - box.x1 < (TITLE_GAP if bare else 1) * em
                if near and (
                    line.label is Label.CAPTION or line.cluster not in _clusters_above(frame, first)
                ):
                    lines.append(line)
                    box, bare = enclose([box, line.box]), False
            continue
        under = [line for line in row if x_overlap(line.box, box) > 0]
        if bare and not under:
            under = [line for line in row if line.label is Label.CAPTION][:1]
        if step > LOOSE_LINE:
            break
        if not under:
            continue
        line = under[0]
        titles = bare and len(row) == 1 and line.label is not Label.TABLE
        ruled_off = _ruled_off(last, line, level) and not titles
        if len(under) > 1 or caption_label(line.text) or ruled_off:
            break
        if line.label is not Label.CAPTION and not _wraps(last, line, row, box, bare):
            break
        lines.append(line)
        box = enclose([box, line.box])
    return lines


def _clusters_above(frame: Frame, line: Line) -> set[int]:
    """Text that began higher up is another column's, not the title that follows a label."""
    return {other.cluster for other in frame.lines if other.box.bottom < line.box.top}


def _wraps(last: Line, line: Line, row: list[Line], box: Box, bare: bool) -> bool:
    """Whether a line that has another label goes on with the caption all the same."""
    if line.label is Label.TABLE or any(
        o.box.x0 - line.box.x1 > 0 and o.box.x0 < box.x1 for o in row
    ):
        return False
    if bare:
        return len(line.words) > 2
    close = line.baseline - last.baseline < NEXT_LINE * last.size
    return close and abs(line.size - last.size) < 0.1 * last.size and len(last.words) > 4


def _ruled_off(upper: Line, lower: Line, level: Floats) -> bool:
    y, x0, x1 = level.T
    across = (x0 < lower.box.x0 + 1) & (x1 > lower.box.x1 - 1)
    return bool(
        (
            across
            & (y > upper.baseline + 0.25 * upper.size)
            & (y < lower.baseline - 0.3 * lower.size)
        ).any()
    )


def _rows(lines: list[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if rows and line.baseline - rows[-1][0].baseline < SAME_ROW * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.box.x0) for row in rows]


def subtitle(caption: Caption, table: Box, free: set[Line]) -> list[Line]:
    """A line such as "(In billions of dollars)" between a caption and its table."""
    between = [
        line
        for line in free
        if caption.box.bottom < line.baseline < table.top
        and min(x_overlap(line.box, table), x_overlap(line.box, caption.box)) > 0
    ]
    return between if len(between) == 1 else []


def opens_note(line: Line) -> bool:
    return any(cue.match(line.text) for cue in (NOTE_MARK, NOTE_WORD, CREDIT, CONTINUES))


def find_notes(box: Box, free: list[Line], body_size: float) -> list[list[Line]]:
    """The lines of each note under a table, from among those that nothing else has taken."""
    below = [line for line in free if line.baseline > box.bottom and x_overlap(line.box, box) > 0]
    notes: list[list[Line]] = []
    bottom, right = box.bottom, box.x1
    for row in _rows(below):
        first, last = row[0], notes[-1][-1] if notes else None
        gap = (first.box.top - bottom) / first.size
        marked = opens_note(first)
        labelled = first.label is Label.TABLE_NOTE
        wraps = last is not None and gap < 0.6 and abs(first.size - last.size) < 0.3
        small = first.size < body_size - 0.4 and first.label not in (Label.HEADING, Label.FURNITURE)
        if gap > (NOTE_GAP if labelled or marked else 1.2) or not (
            labelled or marked or wraps or small
        ):
            break
        short = last is not None and last.box.x1 + 6 * last.size < max(right, first.box.x1)
        if last is None or marked or (short and not first.text[0].islower()):
            notes.append([])
        notes[-1] += row
        bottom = max(line.box.bottom for line in row)
        right = max(line.box.x1 for note in notes for line in note)
    return notes
