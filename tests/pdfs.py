"""Small PDFs for tests.

    page = Page()
    page.line("1 Introduction", font=BOLD, size=12)
    page.paragraph(prose(60))
    data = pdf(page)

Places are in points from the top left, as in results, and `y` is a baseline. Text goes below
the text before it unless `y` is given.
"""

import io
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from PIL import Image
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

ROMAN, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"
SANS, SANS_BOLD, MONO = "Helvetica", "Helvetica-Bold", "Courier"
EMBEDDED = "Vera"  # a TrueType font with a Unicode map; the others are PDF's standard fonts
registerFont(TTFont(EMBEDDED, "Vera.ttf"))

MARGIN = 72.0
LEADING = 1.2
WORDS = (
    "the of and in with were was for that samples cells results method measured growth rate "
    "higher lower than control group analysis shows each model between values observed during"
)


@dataclass(frozen=True)
class Span:
    """Part of a line in its own look. A positive `rise` makes it a superscript."""

    text: str
    font: str | None = None
    size: float | None = None
    rise: float = 0


@dataclass
class Page:
    width: float = 612
    height: float = 792
    x: float = MARGIN  # where lines start
    y: float = MARGIN  # the last baseline
    _steps: list[Callable[[Canvas], object]] = field(default_factory=list)

    def line(
        self,
        *parts: str | Span,
        x: float | None = None,
        y: float | None = None,
        font: str = ROMAN,
        size: float = 10,
        gap: float = 0,
        centred: bool = False,
        angle: float = 0,
        colour: str = "black",
        word_space: float = 0,
    ) -> None:
        """One line, `gap` lower than it would follow, turned anticlockwise by `angle`."""
        spans = [Span(part) if isinstance(part, str) else part for part in parts]
        length = sum(stringWidth(s.text, s.font or font, s.size or size) for s in spans)
        left = (self.width - length) / 2 if centred else self.x if x is None else x
        self.y = baseline = self.y + LEADING * size + gap if y is None else y

        def step(canvas: Canvas) -> None:
            canvas.translate(left, self.height - baseline)
            canvas.rotate(angle)
            canvas.setFillColor(colour)
            text = canvas.beginText()
            text.setWordSpace(word_space)
            for span in spans:
                text.setFont(span.font or font, span.size or size)
                text.setRise(span.rise)
                text.textOut(span.text)
            canvas.drawText(text)

        self.draw(step)

    def paragraph(
        self,
        text: str,
        *,
        x: float | None = None,
        y: float | None = None,
        width: float | None = None,
        font: str = ROMAN,
        size: float = 10,
        gap: float = 6,
        indent: float = 0,
    ) -> list[str]:
        """Justified text; returns its lines. A negative `indent` hangs the first line out."""
        left = self.x if x is None else x
        width = width or self.width - MARGIN - left
        first = simpleSplit(text, font, size, width - indent)[0]
        lines = [first, *simpleSplit(text[len(first) :], font, size, width)]
        self.y = self.y + gap if y is None else y - LEADING * size
        for number, line in enumerate(lines):
            inset = 0 if number else indent
            slack = width - inset - stringWidth(line, font, size) if number < len(lines) - 1 else 0
            spread = slack / max(line.count(" "), 1)
            self.line(line, x=left + inset, font=font, size=size, word_space=spread)
        return lines

    def row(self, cells: Sequence[str], xs: Sequence[float], font: str = ROMAN) -> None:
        """A table's row: each cell starts at its place in `xs`."""
        y = self.y + 14
        for cell, x in zip(cells, xs, strict=True):
            self.line(cell, x=x, y=y, font=font, size=9)

    def rule(self, x0: float, y0: float, x1: float, y1: float, thickness: float = 0.5) -> None:
        def step(canvas: Canvas) -> None:
            canvas.setLineWidth(thickness)
            canvas.line(x0, self.height - y0, x1, self.height - y1)

        self.draw(step)

    def image(self, x0: float, top: float, x1: float, bottom: float) -> None:
        """A grey picture. The next line goes below it."""
        grey = ImageReader(Image.new("L", (8, 8), 128))
        self.draw(
            lambda canvas: canvas.drawImage(grey, x0, self.height - bottom, x1 - x0, bottom - top)
        )
        self.y = bottom

    def draw(self, step: Callable[[Canvas], object]) -> None:
        """Anything else, on reportlab's canvas, whose origin is at the bottom left."""
        self._steps.append(step)


def pdf(*pages: Page, **options: object) -> bytes:
    """The same bytes for the same pages. `options` are the canvas's, such as `encrypt`."""
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True, **options)
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        for step in page._steps:
            canvas.saveState()
            step(canvas)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def prose(words: int, seed: int = 0) -> str:
    """Sentences of filler, with this many words in all."""
    chosen = random.Random(seed).choices(WORDS.split(), k=words)
    sentences = (" ".join(chosen[start : start + 14]) for start in range(0, words, 14))
    return " ".join(sentence.capitalize() + "." for sentence in sentences)
