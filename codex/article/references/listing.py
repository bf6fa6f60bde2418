"""Which lines are the reference list: by labels, the heading, type size and wording together."""

import re
from collections import Counter
from itertools import pairwise

from codex.article.identifiers import YEAR
from codex.article.passages import Passage, passages_of
from codex.document import Label
from codex.layout.cues import REFERENCES
from codex.layout.types import Frame, Layout, Line

DATE = re.compile(rf"{YEAR}(?![\d%])")
INITIALS = re.compile(r"[A-Z](?:\. ?[A-Z,&(]|[A-Z]?[,.:] [A-Z]|\.; | et al)")
LOCATION = re.compile(r"\d\)?[,:;] ?[A-Za-z]?\d+|pp?\. ?\d|pages \d|doi|https?:|arXiv|\d[–-]\d+\.")
IN_PROSE = re.compile(r" (?:is|are|was|were|that|we|We|this|This|has|have|be|not|which) ")
NUMBERED = re.compile(r"\[?\d{1,3}[].](?: |$)")
NO_ENTRY = re.compile(
    r"(?=[A-Z©])(?i:(?:how )?to cite|cite this|(?:history: |manuscript )?received:? (?:\w+ )?\d"
    r"|citation:|submit your|publisher[’']?s note|©|copyright:? [©\d]|disclaimer\W|funding:"
    r"|open access:? this|this (?:article|work) is|acknowledge?ments?\b)"
)
APPENDIX = re.compile(r"(?i)appendi|supplementa")
FLOATS = (Label.TABLE, Label.TABLE_NOTE, Label.CAPTION, Label.FIGURE)
SAME_SIZE = 0.04
LINES_FOR_AN_ENTRY = 7  # the most that an entry has on average


def listed_lines(layout: Layout) -> list[tuple[Frame, Line]]:
    passages = _candidates(layout)
    # A table's column may be headed "Reference" too, but no entries follow that.
    worded = [i for i, passage in enumerate(passages) if _is_head(passage.lines[0])]
    firsts = {
        i: [p for p in passages[i + 1 : min(i + 7, stop)] if _reads_like_entries(p)]
        for i, stop in pairwise([*worded, len(passages)])
    }
    heads = [i for i in worded if firsts[i]]
    first = [passage for i in heads for passage in firsts[i]]
    sizes = Counter(line.size for p in first for line in p.lines)
    dated = (p for p in passages if p.share(Label.REFERENCE) and DATE.search(p.text))
    sizes.update(line.size for p in dated for line in p.lines if line.label is Label.REFERENCE)
    size = max(sizes, key=sizes.__getitem__, default=0)

    kept: list[Passage] = []
    inside = False  # the list has begun, and nothing has ended it
    for i, passage in enumerate(passages):
        sized = abs(passage.size - size) < SAME_SIZE * size
        last = kept[-1] if kept and kept[-1].frame.page + 1 >= passage.frame.page else None
        if heads and i < heads[0] and len(passage.text) > 5 and not _reads_like_entries(passage):
            continue
        if i in worded or NO_ENTRY.match(passage.text):
            inside = i in heads or (i in worded and not heads) or (inside and not sized)
        elif _goes_on(passage, last, sized) if inside else _begins(passage, last, sized):
            kept.append(passage)
            inside = inside or DATE.search(passage.text) is not None
        elif passage.lines[0].label is Label.HEADING:
            inside = False
    return [(passage.frame, line) for passage in kept for line in passage.lines]


def _candidates(layout: Layout) -> list[Passage]:
    """From the first page that has the heading, or a line labelled as a reference."""
    for i, frame in enumerate(layout.frames):
        if any(line.label is Label.REFERENCE or _is_head(line) for line in frame.lines):
            wholes = (p for p in passages_of(layout.frames[i:]) if p.share(Label.FURNITURE) <= 0.5)
            return [part for whole in wholes for part in whole.cut(_parted)]
    return []


def _parted(above: Line, line: Line) -> bool:
    if above.label is line.label is Label.REFERENCE and not line.opens:
        return _is_head(above)
    return _is_head(above) or _is_head(line) or NO_ENTRY.match(line.text) is not None


def _is_head(line: Line) -> bool:
    worded = len(line.text) < 32 and REFERENCES.match(line.text) is not None
    return worded and line.label not in FLOATS and (line.opens or line.text[-1] not in ".,")


def _reads_like_entries(passage: Passage) -> bool:
    text = passage.text
    dates, prose = len(DATE.findall(text)), len(IN_PROSE.findall(text))
    if dates < len(passage.lines) / LINES_FOR_AN_ENTRY or prose > 1 + len(text) / 250:
        return False
    return len(INITIALS.findall(text)) + len(LOCATION.findall(text)) >= max(2, dates)


def _begins(passage: Passage, last: Passage | None, sized: bool) -> bool:
    """Whether a passage starts a list, or takes it up again after something else."""
    labelled = passage.share(Label.REFERENCE)
    if labelled > 0.5 and sized:
        return len(passage.text) < 6 or len(passage.lines) > 3 or bool(DATE.search(passage.text))
    located = 2 * len(LOCATION.findall(passage.text)) >= len(DATE.findall(passage.text))
    resumes = sized and last is not None and passage.share(*FLOATS) < 0.5 and located
    return (labelled > 0.3 or resumes) and _reads_like_entries(passage)


def _goes_on(passage: Passage, last: Passage | None, sized: bool) -> bool:
    labelled, text = passage.share(Label.REFERENCE), passage.text
    if labelled >= (0.3 if sized else 0.6):
        return True
    if not sized or passage.share(*FLOATS) > 0.5 or APPENDIX.match(text):
        return False
    # What may lack a date: a number, a link, or an entry's end at the top of a column.
    turned = last and (last.frame is not passage.frame or last.box.top > passage.box.top)
    short = len(passage.lines) < 4 and not IN_PROSE.search(text)
    piece = short and (NUMBERED.match(text) or (turned and LOCATION.search(text)))
    return bool(piece) or _reads_like_entries(passage)
