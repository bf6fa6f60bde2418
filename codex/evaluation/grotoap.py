"""Words, lines and blocks against GROTOAP's, counted as in Kern and Zwicklbauer (2014).

Each true character goes to the word found over its centre. A true unit is missed when none of
its characters has a word, split when they lie in several units found, merged when they lie in
one that holds another unit's too, and recognised otherwise.
"""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from codex.choices import Labeller
from codex.corpora.trueviz import TruePage, read_trueviz
from codex.document import Label
from codex.errors import InputError
from codex.geometry import Box, Boxes, Ints
from codex.layout import lay_out
from codex.layout.blocks import text_blocks
from codex.layout.types import TextBlock
from codex.pdf import read_pdf
from codex.pdf.types import Font, Glyphs, Page, Pdf

GRAINS = ("words", "lines", "blocks")
OUTCOMES = ("recognised", "split", "merged", "missed")
NOT_FOUND = "missed"
SLACK = 1.0  # points; readers disagree a little on a glyph's box
DESCENT = 0.2  # of a character's height


@dataclass
class Tally:
    outcomes: Counter[tuple[str, str]] = field(default_factory=Counter)  # by grain and outcome
    labels: Counter[tuple[str, str]] = field(default_factory=Counter)  # zones, by theirs and ours

    def add(self, other: "Tally") -> None:
        self.outcomes += other.outcomes
        self.labels += other.labels

    def segmentation(self) -> dict[str, dict[str, float]]:
        """For words, lines and blocks: how many the truth has, and the share of each outcome."""
        table = {}
        for grain in GRAINS:
            counts = {outcome: self.outcomes[grain, outcome] for outcome in OUTCOMES}
            total = sum(counts.values())
            shares = {outcome: round(n / max(total, 1), 4) for outcome, n in counts.items()}
            table[grain] = {"count": total, **shares}
        return table

    def contingency(self) -> dict[str, dict[str, int]]:
        """For each of GROTOAP's labels, how many of its zones got each of ours."""
        used = {own for _, own in self.labels}
        columns = [name for name in (*(label.value for label in Label), NOT_FOUND) if name in used]
        rows = sorted({theirs for theirs, _ in self.labels})
        return {row: {column: self.labels[row, column] for column in columns} for row in rows}


def score_document(files: tuple[Path, Path | None], labeller: Labeller) -> Tally:
    """Score a truth file against its PDF, or against its own characters if it has none."""
    truth, path = files
    pages = read_trueviz(truth)
    pdf = read_pdf(path.read_bytes()) if path else _as_pdf(pages)
    if pdf.page_count != len(pages):
        raise InputError(f"{truth.name} and its PDF differ in their pages", "remove one of them")
    blocks = text_blocks(lay_out(pdf, labeller))
    tally = Tally()
    for number, page in enumerate(pages, 1):
        tally.add(score_page(page, [block for block in blocks if block.frame.page == number]))
    return tally


def score_page(page: TruePage, blocks: list[TextBlock]) -> Tally:
    lines = [(line, b) for b, block in enumerate(blocks) for line in block.lines]
    words = [(w, n, b) for n, (line, b) in enumerate(lines) for w in line.words]
    boxes = [blocks[b].frame.on_page(Box(*blocks[b].frame.words.box[w])) for w, _, b in words]
    # The last row stands for no word.
    units = np.array([*((i, n, b) for i, (_, n, b) in enumerate(words)), (-1, -1, -1)])
    found = units[_covering(np.array(boxes).reshape(-1, 4), page.box)]
    tally = Tally()
    for grain, true, own in zip(GRAINS, page.units.T, found.T, strict=True):
        tally.outcomes.update((grain, outcome) for outcome in _outcomes(true, own))
    for zone in np.unique(page.units[:, 2]):
        holders = found[page.units[:, 2] == zone, 2]
        votes = Counter(blocks[b].label.value for b in holders if b >= 0)
        tally.labels[page.labels[zone], votes.most_common(1)[0][0] if votes else NOT_FOUND] += 1
    return tally


def _covering(words: Boxes, characters: Boxes) -> Ints:
    """For each character the word over its centre, the nearest if there are several, or -1."""
    if not len(words):
        return np.full(len(characters), -1)
    x, y = ((characters[:, :2] + characters[:, 2:]) / 2).T[:, :, None]
    x0, top, x1, bottom = words.T
    beyond = np.maximum(np.maximum(x0 - x, x - x1), np.maximum(top - y, y - bottom))
    return np.where(beyond.min(axis=1) <= SLACK, beyond.argmin(axis=1), -1)


def _outcomes(true: Ints, found: Ints) -> list[str]:
    meetings = {(t, f) for t, f in zip(true.tolist(), found.tolist(), strict=True) if f >= 0}
    pieces, sharers = Counter(t for t, _ in meetings), Counter(f for _, f in meetings)
    outcomes = dict.fromkeys(true.tolist(), "missed")
    for t, f in meetings:
        outcomes[t] = "split" if pieces[t] > 1 else "merged" if sharers[f] > 1 else "recognised"
    return list(outcomes.values())


def _as_pdf(pages: list[TruePage]) -> Pdf:
    """GROTOAP2 comes without PDFs. Its characters have boxes, but no fonts and no spaces."""
    boxes = np.vstack([np.zeros((1, 4)), *(page.box for page in pages)])
    width, height = (boxes[:, 2:].max(axis=0) + 50).tolist()
    drawn = [Page(n, width, height, _glyphs(page)) for n, page in enumerate(pages, 1)]
    return Pdf(len(pages), drawn, [Font("", bold=False, italic=False)])


def _glyphs(page: TruePage) -> Glyphs:
    size, zeros = (page.box[:, 3] - page.box[:, 1]).clip(1), np.zeros(len(page.text), int)
    return Glyphs(
        code=np.array([ord(text[0]) for text in page.text], int),
        box=page.box,
        baseline=page.box[:, 3] - DESCENT * size,
        size=size,
        font=zeros,
        colour=zeros,
        turn=zeros,
        spaced=zeros.astype(bool),
    )
