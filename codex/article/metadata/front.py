"""The title page, past any cover sheet, and the title on it."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz

from codex.article.marks import NOTE_SIGNS, RAISED_DIGITS
from codex.article.names import fold
from codex.document import Label
from codex.geometry import x_overlap, y_overlap
from codex.layout.types import Frame, Layout, Line

COVER_WORDING = re.compile(
    r"author[’']?s[’']? (?:accepted |final )?version|accepted (?:manuscript|version)|to cite this"
    r"|repository|recommended citation|citation for (?:the )?published|terms (?:and|&) conditions"
    r"|terms of use|take.?down policy|researchgate|jstor|journal pre-?proof|open access archive",
    re.IGNORECASE,
)
NO_TITLE = re.compile(
    r"(?:(?:original|research|review|brief|short|case|full|technical|regular|open|invited|rapid"
    r"|systematic|clinical|article|paper|report|communication|access|editorial|letter|note|length"
    r"|abstract|commentary|perspective|contribution|investigation)s?)+$"
    r"|(?:international|the)?journalof.{0,40}$|arxiv\d|https?|proceedingsof|provisionalpdf"
)
TITLE_MARK = re.compile(rf"\s?[{re.escape(NOTE_SIGNS)},]+$|(?<=[a-z?]{{4}})\s?[{RAISED_DIGITS}]$")
MOST_COVER_PAGES = 2
SAME_SIZE = 0.06  # as a share of the larger size
TITLE_LEADING = 2.1  # the most, in font sizes
TITLE_TYPE = 1.15  # the least size of a title that stands out, against the body's
LONGEST_TITLE = 400


@dataclass(frozen=True, slots=True)
class Front:
    layout: Layout
    frames: list[Frame]  # from the title page on
    title_lines: list[Line]

    @property
    def title(self) -> str | None:
        return TITLE_MARK.sub("", self.layout.text(self.title_lines)) or None

    def lines(self, *labels: Label, pages: int = 1) -> list[Line]:
        """Those with one of these labels, or with any, on the first so many pages."""
        return [
            line
            for frame in self.frames
            if frame.page < self.frames[0].page + pages
            for line in frame.lines
            if not labels or line.label in labels
        ]

    def paragraphs(self, *labels: Label, pages: int = 1) -> list[str]:
        groups: list[list[Line]] = []
        for line in self.lines(*labels, pages=pages):
            if not groups or line.label is not groups[-1][-1].label or line.opens:
                groups.append([])
            groups[-1].append(line)
        return [self.layout.text(group) for group in groups]


def find_front(layout: Layout) -> Front:
    pages: dict[int, list[Frame]] = {}
    for frame in layout.frames:
        pages.setdefault(frame.page, []).append(frame)
    main = [max(frames, key=lambda frame: len(frame.words.text)) for frames in pages.values()]
    main = main[: MOST_COVER_PAGES + 1]
    titles = [_title_lines(frame, layout) for frame in main]
    first = 0
    while first + 1 < len(main) and _is_cover(main[first], titles[first + 1], layout):
        first += 1
    frames = [frame for frame in layout.frames if frame.page >= main[first].page]
    return Front(layout, frames, titles[first] if titles else [])


def _is_cover(frame: Frame, next_title: list[Line], layout: Layout) -> bool:
    """A cover sheet says that it is one, or gives the title that the next page gives again."""
    labelled = any(line.label is Label.TITLE for line in next_title)
    if not next_title or not (labelled or next_title[0].size > TITLE_TYPE * layout.body.size):
        return False
    text, title = " ".join(line.text for line in frame.lines), fold(layout.text(next_title))
    if len(title) < 15 or next_title[0].label is Label.FURNITURE:
        return False
    prose = sum(len(line.text) for line in frame.lines if line.label is Label.PARAGRAPH)
    worded = len(COVER_WORDING.findall(text))
    if title in fold(text):
        return worded > 0 or prose < 500
    untitled = all(line.label is not Label.TITLE for line in frame.lines)
    return labelled and (worded > 1 or (untitled and len(text) < 500))


def _title_lines(frame: Frame, layout: Layout) -> list[Line]:
    runs = [run for run in _runs(frame.lines) if 3 < sum(len(x.text) for x in run) < LONGEST_TITLE]
    largest = max((run[0].size for run in runs if len(run[0].words) > 2), default=0.0)
    runs = [run for run in runs if run[0].label is Label.TITLE or run[0].size > 0.6 * largest]
    stated = fold(layout.pdf.info.get("Title", ""))
    scores = [_title_score(run, frame, largest, stated, layout) for run in runs]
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
        above = runs[-1][-1] if runs else None
        if (
            above
            and abs(above.size - line.size) <= SAME_SIZE * line.size
            and _is_below(above, line)
            and (above.label is line.label or (above.style == line.style and _loose(above, line)))
        ):
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def _loose(above: Line, line: Line) -> bool:
    return not {above.label, line.label} & {Label.AUTHOR, Label.AFFILIATION, Label.ABSTRACT}


def _is_below(above: Line, line: Line) -> bool:
    if y_overlap(above.box, line.box) > line.box.height / 2:
        return 0 < line.box.x0 - above.box.x1 < 4 * line.size
    drop = line.baseline - above.baseline
    return 0 < drop < TITLE_LEADING * above.size and x_overlap(above.box, line.box) > -above.size


def _title_score(
    run: list[Line], frame: Frame, largest: float, stated: str, layout: Layout
) -> float:
    key = fold(layout.text(run))
    if len(key) < 3 or NO_TITLE.match(key) or not any(map(str.isalpha, key)):
        return 0
    labelled = sum(line.label is Label.TITLE for line in run) / len(run)
    stands_out = run[0].size > TITLE_TYPE * layout.body.size
    size = min(run[0].size / max(largest, 1), 1)
    # The PDF's own title field is often a file name, but when it is printed it is right.
    confirmed = len(stated) > 15 and fuzz.ratio(key, stated) > 90
    brief = len(key) < 15
    return (
        1.5 * labelled
        + size
        + stands_out / 2
        + confirmed
        - brief / 2
        - run[0].box.top / frame.height / 2
    )


def _is_subtitle(title: list[Line], following: list[Line], stated: str, layout: Layout) -> bool:
    """Whether lines in another size go on with the title, rather than translate it."""
    text, more = layout.text(title), layout.text(following)
    if not 0 < following[0].baseline - title[-1].baseline < 3 * title[-1].size:
        return False
    if fold(text + more) == stated:
        return True
    return following[0].label is Label.TITLE and (
        text.endswith((":", "-", "–", "—", ",")) or more[0].islower()
    )
