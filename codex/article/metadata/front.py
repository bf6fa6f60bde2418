"""The opening pages of a paper, past any cover sheet."""

import re
from dataclasses import dataclass
from itertools import groupby

from codex.article.metadata.title import TITLE_TYPE, find_title
from codex.article.names import fold
from codex.article.passages import Passage, passages_of
from codex.document import Label
from codex.layout.types import Frame, Layout, Line

COVER_WORDING = re.compile(
    r"author[’']?s[’']? (?:accepted |final )?version|accepted (?:manuscript|version)|to cite this"
    r"|repository|recommended citation|citation for (?:the )?published|terms (?:and|&) conditions"
    r"|terms of use|take.?down policy|researchgate|jstor|journal pre-?proof|open access archive",
    re.IGNORECASE,
)
MOST_COVER_PAGES = 2
FRONT_PAGES = 3


@dataclass(frozen=True, slots=True)
class Front:
    layout: Layout
    frames: list[Frame]  # from the title page on, which is the first
    title_lines: list[Line]

    def lines(self, *labels: Label, pages: int = 1) -> list[Line]:
        """Those with one of these labels, or with any, on the first so many pages."""
        frames = self._first(pages)
        return [x for frame in frames for x in frame.lines if not labels or x.label in labels]

    def passages(self, pages: int = FRONT_PAGES) -> list[Passage]:
        return passages_of(self._first(pages))

    def _first(self, pages: int) -> list[Frame]:
        return [frame for frame in self.frames if frame.page < self.frames[0].page + pages]


def find_front(layout: Layout) -> Front:
    pages = groupby(layout.frames, key=lambda frame: frame.page)
    main = [max(frames, key=lambda frame: len(frame.words.text)) for _, frames in pages]
    main = [frame for frame in main if frame.lines][: MOST_COVER_PAGES + 1]
    if not main:
        return Front(layout, [], [])
    page, title = main[0], find_title(main[0], layout)
    for following in main[1:]:
        next_title = find_title(following, layout, layout.text(title))
        if not _is_cover(page, title, next_title, layout):
            break
        page, title = following, next_title
    rest = (frame for frame in layout.frames if frame.page >= page.page and frame is not page)
    return Front(layout, [page, *rest], title)


def _is_cover(frame: Frame, title: list[Line], next_title: list[Line], layout: Layout) -> bool:
    """A cover sheet says that it is one, or gives the title that the next page gives again."""
    labelled = any(line.label is Label.TITLE for line in next_title)
    if not next_title or not (labelled or next_title[0].size > TITLE_TYPE * layout.body.size):
        return False
    text, again = " ".join(line.text for line in frame.lines), fold(layout.text(next_title))
    if len(again) < 15 or next_title[0].label is Label.FURNITURE:
        return False
    prose = sum(len(line.text) for line in frame.lines if line.label is Label.PARAGRAPH)
    worded = len(COVER_WORDING.findall(text))
    if again == fold(layout.text(title)):
        return worded > 0 or prose < 500
    if again in fold(text):
        return worded > 0 and (labelled or len(again) > 30)
    untitled = all(line.label is not Label.TITLE for line in frame.lines)
    return labelled and ((worded > 1 and prose < 500) or (untitled and len(text) < 500))
