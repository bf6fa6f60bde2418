"""The lines that name the authors: the likeliest one, and those in its type around it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from codex.article.marks import RAISED
from codex.article.metadata.cues import ABSTRACT_HEAD
from codex.article.metadata.front import Front
from codex.article.metadata.name_list import Name, is_all_names, read_names
from codex.article.names import PARTICLES, fold, is_initials
from codex.document import Label
from codex.layout.cues import AFFILIATION
from codex.layout.types import Frame, Layout, Line, Style

NEVER = (Label.REFERENCE, Label.CAPTION, Label.KEYWORDS, Label.EQUATION)
SMALL_WORD = re.compile(r"(?<![\w@./])[a-z]{3,}(?![\w@]|\.\w)")
LISTS_ON = re.compile(r"(?:[,;&·•|]|\band)[^a-zA-Z]*$")
AUTHORS_HEAD = re.compile(r"(?i)(?:presenting |lead |first |co-?)?authors?\s?:")
SMALLER = 0.87  # than a name: the type of a mark, an icon or an affiliation on the same line
WIDE_GAP = 0.7  # in font sizes, and at least twice the line's usual space
LONGEST_LINE = 250
FIRST_LINES = 2


class Candidate(NamedTuple):
    line: Line
    text: str  # without what is in smaller type, and with bars for wide gaps
    style: Style  # of its first name
    names: list[Name]


def read_byline(front: Front) -> tuple[list[Name], list[Line]]:
    for frame, lines in _searches(front):
        if found := _byline(front, frame, lines):
            rows = [(candidate.line, candidate.text) for candidate in _by_rows(found)]
            return read_names(rows), [line for line, _ in rows]
    return [], []


def _searches(front: Front) -> Iterator[tuple[Frame, list[Line]]]:
    """Where to look, in turn: lines of a likely size, the whole title page, later pages."""
    frame = front.frames[0]
    lines = [x for x in frame.lines if x not in front.title_lines and _may_be_byline(x)]
    if any(line.label is Label.AUTHOR for line in lines):
        top = front.title_lines[-1].baseline if front.title_lines else 0
        under = sorted((x for x in lines if x.baseline > top), key=lambda x: x.baseline)
        sizes = {x: {round(x.size), round(front.layout.styles[x.styles[0]].size)} for x in lines}
        seeds = (x for x in lines if x.label is Label.AUTHOR or x in under[:FIRST_LINES])
        likely = {size for line in seeds for size in sizes[line]}
        yield frame, [line for line in lines if len(line.text) < 8 or sizes[line] & likely]
    if front.title_lines:
        yield frame, lines
    for frame in front.frames[1:]:
        if labelled := [x for x in frame.lines if x.label is Label.AUTHOR and _may_be_byline(x)]:
            yield frame, labelled


def _byline(front: Front, frame: Frame, lines: list[Line]) -> list[Candidate]:
    candidates = [_candidate(line, frame, front.layout) for line in lines]
    named = [c for c in candidates if c.names and is_all_names(c.text, c.names)]
    common = set(SMALL_WORD.findall(" ".join(line.text for line in front.lines(pages=2))))
    named = [c for c in named if not all(_is_phrase(name, common) for name in c.names)]
    scores = [_score(candidate, front, frame) for candidate in named]
    if max(scores, default=0) <= 0:
        return []
    seed = named[scores.index(max(scores))]
    alike = [c for c in candidates if _same_type(c, seed)]
    # Where addresses share the type of names, type says nothing, and labels and commas must.
    distinct = not any(AFFILIATION.search(c.text) and not c.names for c in alike)
    zone = _zone(front, frame, seed)
    found = [seed]
    for group in (alike, alike[::-1], alike):
        for candidate in group:
            is_named = any(candidate is c for c in named)
            if all(candidate is not c for c in found) and (
                _adjoins(candidate, found, is_named, distinct)
                or (is_named and _stands_alone(candidate, seed, frame, distinct, zone))
            ):
                found.append(candidate)
    marks = [c for c in candidates if not any(map(str.isalpha, c.text)) and c.text.strip()]
    return found + [
        c
        for c in marks
        if any(_is_level(c, f) and c.line.box.x0 > f.line.box.x0 for f in found)
        and all(c is not f for f in found)
    ]


def _may_be_byline(line: Line) -> bool:
    if line.label is Label.AUTHOR:
        return len(line.text) < LONGEST_LINE
    words = line.text.split()
    small = sum(word[0].islower() and word.islower() and len(word) > 3 for word in words)
    return line.label not in NEVER and 4 * small <= len(words) and len(line.text) < LONGEST_LINE


def _candidate(line: Line, frame: Frame, layout: Layout) -> Candidate:
    styles = list(map(layout.styles.__getitem__, line.styles.tolist()))
    capitals = (i for i, char in enumerate(line.text) if char.isupper())
    first = next((i for i in capitals if styles[i].size > SMALLER * line.size), 0)
    least = SMALLER * styles[first].size
    words = []
    for match in re.finditer("[^ ]+", line.text):
        word, sizes = match[0], [style.size for style in styles[match.start() : match.end()]]
        # Small capitals are smaller too, but no word of them has a lower-case letter.
        if min(sizes) < least and word not in PARTICLES and not _in_small_capitals(word, sizes):
            chars = zip(word, sizes, strict=True)
            word = "".join("," if s < least and _is_letter(c) else c for c, s in chars)
        words.append(word)
    text = _with_gaps(words, line, frame)
    return Candidate(line, text, styles[first], read_names([(line, text)]))


def _in_small_capitals(word: str, sizes: list[float]) -> bool:
    return "".join(filter(_is_letter, word)).isupper() and sizes[0] > sizes[:2][-1]


def _is_letter(char: str) -> bool:
    return char.isalpha() and char not in RAISED


def _with_gaps(words: list[str], line: Line, frame: Frame) -> str:
    """The line's text, with a bar where only white space parts two names."""
    boxes = frame.words.box[line.words]
    if len(words) != len(boxes) or len(words) < 3:
        return " ".join(words)
    gaps = (boxes[1:, 0] - boxes[:-1, 2]).tolist()
    least = 2 * WIDE_GAP if re.search(r"[^\W\d], ", line.text) else WIDE_GAP
    wide = max(least * line.size, 2 * min(median(gaps), min(gaps) + line.size / 4))
    return words[0] + "".join(
        (" | " if gap > wide and word[:1].isupper() else " ") + word
        for gap, word in zip(gaps, words[1:], strict=True)
    )


def _is_phrase(name: Name, common: set[str]) -> bool:
    """Whether the paper uses all of a name's words as ordinary ones, as in "Short Paper"."""
    return not name.marks and all(word.lower() in common for word in name.words)


def _score(candidate: Candidate, front: Front, frame: Frame) -> float:
    line, names = candidate.line, candidate.names
    stated = fold(front.layout.pdf.info.get("Author", ""))
    title = front.title_lines[-1].box if front.title_lines and frame is front.frames[0] else None
    below = (line.box.top - title.top) / frame.height if title else 0.6
    after_prose = title is not None and any(
        x.label is Label.PARAGRAPH and len(x.words) > 7 and title.top < x.box.top < line.box.top
        for x in frame.lines
    )
    return (
        1.5 * (line.label is Label.AUTHOR or _is_announced(line, frame))
        - 0.75 * after_prose
        - (line.label in (Label.FURNITURE, Label.HEADING))
        + any(name.marks for name in names) / 2
        + any(is_initials(word) for name in names for word in name.words[:-1]) / 4
        + (len(names) > 1) / 4
        + any(fold("".join(name.words)) in stated for name in names) / 2
        + (1 - 2.5 * below if below > 0 else -0.5)
        - 0.1
    )


def _is_announced(line: Line, frame: Frame) -> bool:
    """Whether a word such as "Authors:" stands to its left, as on a slide or a report."""
    return any(
        x.box.x1 < line.box.x0
        and abs(x.baseline - line.baseline) < line.size / 2
        and AUTHORS_HEAD.fullmatch(x.text)
        for x in frame.lines
    )


def _same_type(candidate: Candidate, seed: Candidate) -> bool:
    """One author may be set off in bold, which the label then has to excuse."""
    a, b = candidate.style, seed.style
    same_face = (a.bold, a.italic) == (b.bold, b.italic)
    excused = candidate.line.label is Label.AUTHOR and any(name.marks for name in candidate.names)
    return abs(a.size - b.size) < 0.3 and (same_face or excused)


def _zone(front: Front, frame: Frame, seed: Candidate) -> tuple[float, float]:
    """From the title, if that is above the byline, down to the abstract or other prose."""
    box = seed.line.box
    titles = (x.box.bottom for x in front.title_lines if frame is front.frames[0])
    start = max((bottom for bottom in titles if bottom < box.top), default=box.top)
    prose = (
        x.box.top
        for x in frame.lines
        if (x.label in (Label.ABSTRACT, Label.PARAGRAPH) and len(x.words) > 7)
        or (ABSTRACT_HEAD.fullmatch(x.text) and x.box.x0 < box.x1)
    )
    return start - seed.style.size, min((t for t in prose if t > box.bottom), default=frame.height)


def _is_level(a: Candidate, b: Candidate) -> bool:
    return abs(a.line.baseline - b.line.baseline) < 0.6 * b.style.size


def _adjoins(candidate: Candidate, found: list[Candidate], is_named: bool, distinct: bool) -> bool:
    """Whether a line carries on a list of names, or leads into one."""
    line = candidate.line
    for other in found:
        drop = (line.baseline - other.line.baseline) / other.style.size
        shares_width = line.box.x0 < other.line.box.x1 and other.line.box.x0 < line.box.x1
        if not shares_width or not 0.6 < abs(drop) < 2.6 or AFFILIATION.search(other.line.text):
            continue
        upper = other if drop > 0 else candidate
        listed = LISTS_ON.search(upper.text) or candidate.text.startswith(("and ", "& "))
        broken = len(other.names) > 1 or len(candidate.text.split()) == 1
        labelled = line.label is Label.AUTHOR
        if is_named and (distinct or listed or labelled or candidate.names[0].marks):
            return True
        if drop > 0 and not AFFILIATION.search(line.text) and (labelled or distinct):
            return bool(listed) or (broken and (labelled or line.cluster == other.line.cluster))
    return False


def _stands_alone(
    candidate: Candidate, seed: Candidate, frame: Frame, distinct: bool, zone: tuple[float, float]
) -> bool:
    """Whether a line apart from the others names an author too, as in a grid."""
    line = candidate.line
    labelled = line.label is Label.AUTHOR
    start = min(zone[0], seed.line.box.top - 12 * seed.style.size) if labelled else zone[0]
    if not start < line.box.top < zone[1]:
        return False
    if all(AFFILIATION.search(c.line.text) for c in (seed, candidate)):
        return True  # one author a line, each with an affiliation
    leads = all(x.cluster != line.cluster or x.baseline >= line.baseline for x in frame.lines)
    # A mark that cannot be read, as in a dingbat font, has left a comma.
    has_mark = bool(candidate.names[0].marks) or candidate.text[-1] == "," != line.text[-1]
    marked = has_mark and line.box.top < seed.line.box.top + frame.height / 4
    return _is_level(candidate, seed) or distinct + labelled + (leads or marked) >= 2


def _by_rows(found: list[Candidate]) -> list[Candidate]:
    """Row by row, but the end of a name that wraps in its cell of a grid stays with its start."""
    ends = {
        upper.line: lower
        for upper, lower in pairwise(sorted(found, key=lambda c: (c.line.cluster, c.line.baseline)))
        if upper.line.cluster == lower.line.cluster
        and len(upper.names) == 1
        and not lower.names
        and lower.line.baseline > upper.line.baseline + upper.style.size / 2
    }
    rows: list[list[Candidate]] = []
    for candidate in sorted(found, key=lambda c: c.line.baseline):
        if any(candidate is end for end in ends.values()):
            continue
        if not rows or not (_is_level(candidate, rows[-1][0]) or _is_level(rows[-1][0], candidate)):
            rows.append([])
        rows[-1].append(candidate)
    ordered = (c for row in rows for c in sorted(row, key=lambda c: c.line.box.x0))
    return [part for c in ordered for part in (c, ends.get(c.line)) if part]
