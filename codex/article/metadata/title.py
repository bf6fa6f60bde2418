"""The title on a page: the labeller's word, weighed with type size and the PDF's own field."""

import re

from rapidfuzz import fuzz

from codex.article.marks import NOTE_SIGNS, RAISED, RAISED_DIGITS
from codex.article.metadata.language import is_english
from codex.article.names import fold
from codex.document import Label
from codex.geometry import x_overlap, y_overlap
from codex.layout.types import Frame, Layout, Line

NO_TITLE = re.compile(
    r"(?:(?:original|research|review|brief|short|case|full|technical|regular|open|invited|rapid"
    r"|systematic|clinical|article|paper|report|communication|access|editorial|letter|note|length"
    r"|abstract|commentary|perspective|contribution|investigation|mini|study|special)s?)+$"
    r"|(?:international|the)?journalof.{0,40}$|arxiv\d|https?|proceedingsof|provisionalpdf"
)
TITLE_MARKS = re.compile(
    rf"\s?[{re.escape(NOTE_SIGNS)}][{re.escape(NOTE_SIGNS)}{RAISED}, ]*$"
    rf"|(?<=[a-z?]{{4}})\s?[{RAISED_DIGITS}ᵃ][)⁾]?$|\s\[v(?:ersion )?\d[^\]]*\]?$"
)
OPEN_ENDS = (":", "-", "–", "—", ",")
SAME_SIZE = 0.06  # as a share of the larger size
TITLE_LEADING = 2.6  # the most, in font sizes
TITLE_TYPE = 1.15  # the least size of a title that stands out, against the body's
DISPLAY_TYPE = 24.0  # points; stands out even where there is no body
LARGEST_BYLINE = 15.0  # points
LONGEST_TITLE = 400


def title_text(lines: list[Line], layout: Layout) -> str | None:
    return TITLE_MARKS.sub("", layout.text(lines)) or None


def find_title(frame: Frame, layout: Layout, expected: str = "") -> list[Line]:
    """`expected` is the title that a cover sheet has given, if any."""
    runs = [run for run in _runs(frame.lines) if 3 < sum(len(x.text) for x in run) < LONGEST_TITLE]
    largest = max((run[0].size for run in runs if len(run[0].words) > 2), default=0.0)
    runs = [run for run in runs if run[0].label is Label.TITLE or run[0].size > 0.6 * largest]
    stated = fold(expected or layout.pdf.info.get("Title", ""))
    scores = [_score(run, frame, largest, stated, layout) for run in runs]
    if max(scores, default=0) <= 1:
        return []
    best = scores.index(max(scores))
    lines = runs[best]
    for following in runs[best + 1 : best + 3]:
        if not _is_subtitle(lines, following, stated, layout):
            break
        lines = lines + following
    return lines


def _runs(lines: list[Line]) -> list[list[Line]]:
    """Lines of one size that are set together. A title never runs on into a byline."""
    runs: list[list[Line]] = []
    for line in lines:
        if runs and _goes_on(runs[-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def _goes_on(run: list[Line], line: Line) -> bool:
    above = run[-1]
    if abs(above.size - line.size) > SAME_SIZE * line.size or not _is_below(above, line):
        return False
    apart = line.opens or line.style != above.style
    if len(run) == 1 and apart and NO_TITLE.match(fold(above.text)):
        return False  # the kind of article
    if Label.TITLE not in (above.label, line.label):
        return above.label is line.label or (above.style == line.style and not _names(line))
    drop = line.baseline - above.baseline
    leading = above.baseline - run[-2].baseline if len(run) > 1 else 0
    if 0 < leading < drop / 1.15 and line.opens and not above.text.endswith(":"):
        return False  # a translation
    if line.size > LARGEST_BYLINE and (above.style == line.style or line.text[0].islower()):
        return True
    byline = line.label is Label.AUTHOR and above.cluster != line.cluster
    return above.label is line.label or (above.style == line.style and not byline)


def _names(line: Line) -> bool:
    return line.label is Label.AUTHOR and line.opens


def _is_below(above: Line, line: Line) -> bool:
    if y_overlap(above.box, line.box) > line.box.height / 2:
        return 0 < line.box.x0 - above.box.x1 < 4 * line.size
    drop = line.baseline - above.baseline
    return 0 < drop < TITLE_LEADING * above.size and x_overlap(above.box, line.box) > -above.size


def _score(run: list[Line], frame: Frame, largest: float, stated: str, layout: Layout) -> float:
    key = fold(layout.text(run))
    if len(key) < 3 or NO_TITLE.match(key) or not any(map(str.isalpha, key)):
        return 0
    if run[0].label is Label.CAPTION or (run[0].label is Label.HEADING and key[0].isdigit()):
        return 0
    bylines = (line for line in frame.lines if line.label is Label.AUTHOR and line not in run)
    over_byline = any(_is_below(run[-1], line) for line in bylines)
    labelled = sum(line.label is Label.TITLE for line in run) / len(run)
    stands_out = run[0].size > min(TITLE_TYPE * layout.body.size, DISPLAY_TYPE)
    size = min(run[0].size / max(largest, 1), 1)
    # The PDF's own title field is often a file name, but when it is printed it is right.
    confirmed = len(stated) > 15 and fuzz.ratio(key, stated) > 90
    brief = len(key) < 15
    return (
        1.5 * labelled
        + size
        + stands_out / 2
        + confirmed
        + (over_byline and all(line.label is not Label.TITLE for line in frame.lines)) * 0.75
        - brief / 2
        - (len(run) == len(run[0].words) == 1 and key.isascii()) / 2
        - 1.5 * (not confirmed and _is_masthead(key, run, frame, layout))
        - run[0].box.top / frame.height / 2
    )


def _is_masthead(key: str, run: list[Line], frame: Frame, layout: Layout) -> bool:
    """A journal's name is printed again before its volume or year, or opens the PDF's subject."""
    if len(key) > 60 or run[0].box.top > frame.height / 4:
        return False
    small = (fold(x.text) for x in frame.lines if x not in run and x.box.top < frame.height / 4)
    texts = [*small, fold(layout.pdf.info.get("Subject", ""))]
    return any(re.match(rf"{re.escape(key)}(?:vol|http|\d)", text) for text in texts)


def _is_subtitle(title: list[Line], following: list[Line], stated: str, layout: Layout) -> bool:
    """Whether lines in another size go on with the title, rather than translate it."""
    text, more = layout.text(title), layout.text(following)
    if not 0 < following[0].baseline - title[-1].baseline < 3 * title[-1].size:
        return False
    if fold(text + more) == stated:
        return True
    if following[0].label in (Label.AUTHOR, Label.AFFILIATION) or following[0].size < (
        TITLE_TYPE * layout.body.size
    ):
        return following[0].label is Label.TITLE and text.endswith(OPEN_ENDS)
    goes_on = more[0] in "-–—" or (more[0].islower() and is_english(more))
    return text.endswith(OPEN_ENDS) or (goes_on and not more.startswith(("by ", "http", "www")))
