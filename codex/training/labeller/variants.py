"""Articles as another publisher or user might have given them."""

from dataclasses import replace
from random import Random

import numpy as np

from codex.document import Label
from codex.layout.types import Style
from codex.training.labeller.examples import Article

CHANCE = 0.25  # of each change to each font
BLUE = 0x0000FF


def restyled(article: Article, random: Random) -> Article:
    """With no bookmarks or info fields, and with fonts that say less or other things."""
    if random.random() < CHANCE / 2:
        article = _with_plain_headings(article)
    layout, body = article.layout, article.layout.body
    names = sorted({style.font for style in layout.styles} - {body.font})
    renamed, unmarked, coloured, slanted = (
        {name for name in names if random.random() < chance}
        for chance in (CHANCE, CHANCE, CHANCE / 2, CHANCE / 4)
    )
    monochrome = random.random() < 2 * CHANCE

    def change(style: Style) -> Style:
        colour = body.colour if monochrome else style.colour
        return style._replace(
            font=style.font[::-1] if style.font in renamed else style.font,
            bold=style.bold and style.font not in unmarked,
            italic=(style.italic and style.font not in unmarked) or style.font in slanted,
            colour=BLUE if style.font in coloured else colour,
        )

    pdf = replace(layout.pdf, bookmarks=[], info={})
    return article._replace(
        layout=replace(layout, pdf=pdf, styles=list(map(change, layout.styles)))
    )


def _with_plain_headings(article: Article) -> Article:
    """With its second-level headings in the type of the text, told only by their place."""
    layout = article.layout
    body = layout.styles.index(layout.body)
    plain = {
        line: replace(
            line, style=body, styles=np.full_like(line.styles, body), size=layout.body.size
        )
        for line, truth in zip(layout.lines(), article.truth, strict=True)
        if truth.level == 2 and truth.labels == {Label.HEADING}
    }
    frames = [replace(f, lines=[plain.get(line, line) for line in f.lines]) for f in layout.frames]
    return article._replace(layout=replace(layout, frames=frames))


def excerpt(article: Article, random: Random) -> Article:
    """A few pages alone, as `--pages` gives them; half of the time the first ones."""
    frames = article.layout.frames
    start = random.choice([0, random.randrange(len(frames))])
    stop = start + random.randint(1, 3)
    first, last = (sum(len(frame.lines) for frame in frames[:end]) for end in (start, stop))
    kept = frames[start:stop]
    if random.random() < 0.5:  # saved as a file of their own
        kept = [replace(frame, page=frame.page - kept[0].page + 1) for frame in kept]
    layout = replace(article.layout, frames=kept)
    return article._replace(layout=layout, truth=article.truth[first:last])
