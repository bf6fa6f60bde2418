"""The typed result.

Pages count from 1; rows, columns and list positions from 0. Offsets count code points.
Unknown is None or an empty list, never a guess.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Literal, NamedTuple

from pydantic import BaseModel, Field

if TYPE_CHECKING:
    import pandas
    import spacy

    from codex.export.chunks import Chunk

BBox = tuple[float, float, float, float]
"""x0, top, x1, bottom, in points from the top left of the page as displayed."""

Role = Literal[
    "introduction",
    "related_work",
    "methods",
    "results",
    "discussion",
    "conclusion",
    "acknowledgements",
    "funding",
    "conflicts",
    "contributions",
    "availability",
    "ethics",
    "abbreviations",
    "supplement",
    "notes",
    "appendix",
    "references",
]


class Label(StrEnum):
    """What a piece of printed text is."""

    TITLE = "title"
    AUTHOR = "author"
    AFFILIATION = "affiliation"
    ABSTRACT = "abstract"
    KEYWORDS = "keywords"
    METADATA = "metadata"  # dates, licence, correspondence, the journal's masthead
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    LIST_ITEM = "list_item"
    EQUATION = "equation"
    CAPTION = "caption"
    FIGURE = "figure"  # text inside a figure
    TABLE = "table"
    TABLE_NOTE = "table_note"
    FOOTNOTE = "footnote"
    REFERENCE = "reference"
    FURNITURE = "furniture"  # running heads, page and line numbers, stamps, watermarks


class Source(BaseModel):
    name: str
    sha256: str
    pages: int | None = None


class Notice(BaseModel):
    """A warning: something that the result may have wrong or lack."""

    code: str
    page: int | None = None
    message: str

    def __str__(self) -> str:
        return f"page {self.page}: {self.message}" if self.page else self.message


class Person(BaseModel):
    given: str | None = None
    family: str


class Author(Person):
    email: str | None = None
    orcid: str | None = None
    affiliations: list[int] = Field(default_factory=list)


class Affiliation(BaseModel):
    text: str


class Metadata(BaseModel):
    title: str | None = None
    abstract: str | None = None
    keywords: list[str] = Field(default_factory=list)
    journal: str | None = None
    volume: str | None = None
    issue: str | None = None
    first_page: str | None = None
    last_page: str | None = None
    year: int | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    license: str | None = None
    authors: list[Author] = Field(default_factory=list)
    affiliations: list[Affiliation] = Field(default_factory=list)


class Block(BaseModel):
    label: Label
    text: str
    page: int
    bbox: BBox


class Region(BaseModel):
    """Where a paragraph is printed, from offset `start` to the next region's."""

    page: int
    bbox: BBox
    start: int = 0


class Citation(BaseModel):
    start: int
    end: int
    references: list[int]


class Pointer(BaseModel):
    """A mention such as "Fig. 3a", with the ids of the figures or tables that it names."""

    start: int
    end: int
    targets: list[str]


class Paragraph(BaseModel):
    id: str
    text: str
    kind: Literal["text", "list_item"] = "text"
    regions: list[Region] = Field(default_factory=list)
    citations: list[Citation] = Field(default_factory=list)
    pointers: list[Pointer] = Field(default_factory=list)


class Section(BaseModel):
    title: str
    level: int = 1
    part: Literal["body", "back"] = "body"
    role: Role | None = None
    page: int | None = None
    bbox: BBox | None = None
    paragraphs: list[Paragraph] = Field(default_factory=list)


class Equation(BaseModel):
    id: str
    number: str | None = None
    text: str
    page: int
    bbox: BBox
    after: str | None = None  # the id of the paragraph printed before it


class Footnote(BaseModel):
    text: str
    page: int
    bbox: BBox


class Figure(BaseModel):
    id: str
    label: str | None = None
    caption: str | None = None
    page: int
    bbox: BBox


class Concept(BaseModel):
    id: str
    label: str


class Alternative(Concept):
    score: float  # the probability that it is right


class Link(Alternative):
    runners_up: list[Alternative] = Field(default_factory=list)
    reasons: list[str] = Field(default_factory=list)  # filled by `codex link --explain`


class Quantity(BaseModel):
    """The numbers printed in a cell or a numeric value."""

    value: float | None = None  # None for a bare range
    comparator: Literal["<", ">", "≤", "≥", "~"] | None = None
    unit: str | None = None  # as printed; in a cell, only a per cent or currency sign
    uncertainty: float | None = None  # 12.3 ± 0.4
    low: float | None = None  # 0.8 (0.5–1.1)
    high: float | None = None
    total: float | None = None  # 45/375
    percent: float | None = None  # 45 (12%)
    bracketed: float | None = None  # 45 (12): the header says what it is


class Cell(BaseModel):
    id: str
    row: int
    col: int
    row_span: int = 1
    col_span: int = 1
    header: bool = False
    page: int | None = None
    bbox: BBox | None = None
    text: str
    quantity: Quantity | None = None
    indent: int = 0  # how many group rows it is set in under
    notes: list[int] = Field(default_factory=list)  # positions in Table.notes, from its marks
    link: Link | None = None


def height_of(cells: Iterable[Cell]) -> int:
    """The number of rows down to the end of the lowest cell."""
    return max((cell.row + cell.row_span for cell in cells), default=0)


class Column(BaseModel):
    col: int
    type: Concept | None = None
    property: Concept | None = None  # leads to this column from the entities of `subject`
    subject: int | None = None


class Row(BaseModel):
    """As a `Column`, in a table whose entities run along its rows."""

    row: int
    type: Concept | None = None
    property: Concept | None = None
    subject: int | None = None


class Table(BaseModel):
    id: str
    label: str | None = None
    caption: str | None = None
    notes: list[str] = Field(default_factory=list)
    page: int | None = None
    bbox: BBox | None = None
    cells: list[Cell] = Field(default_factory=list)
    columns: list[Column] = Field(default_factory=list)
    rows: list[Row] = Field(default_factory=list)
    confidence: float | None = None  # the expected share of neighbouring cells that are right

    def to_pandas(self, *, numeric: bool = False) -> "pandas.DataFrame":
        """The header rows name the columns. With `numeric`, numbers replace their printed text."""
        from codex.export.dataframe import to_pandas

        return to_pandas(self, numeric=numeric)

    def _repr_html_(self) -> str:
        from codex.export.notebook import table_view

        return table_view(self)


class Reference(BaseModel):
    raw: str
    label: str | None = None  # the printed number or key, without brackets
    authors: list[Person] = Field(default_factory=list)
    title: str | None = None
    journal: str | None = None
    year: int | None = None
    volume: str | None = None
    issue: str | None = None
    first_page: str | None = None
    last_page: str | None = None
    doi: str | None = None
    page: int | None = None
    bbox: BBox | None = None


class Entity(BaseModel):
    id: str
    type: str
    text: str
    passage: str
    start: int
    end: int
    page: int | None = None
    score: float
    long_form: str | None = None  # the text with the paper's own abbreviations spelt out
    quantity: Quantity | None = None  # of a numeric value
    link: Link | None = None


class Relation(BaseModel):
    type: str
    head: str
    tail: str
    score: float
    evidence: str | None = None  # the sentence of its two mentions, or the two joined by " … "


class Result(BaseModel):
    method: str | None = None
    task: str | None = None
    dataset: str | None = None
    split: Literal["train", "dev", "test"] | None = None  # of the data set
    metric: str | None = None
    value: float
    passage: str
    start: int | None = None  # where the value is in the passage, unless that is a cell
    end: int | None = None


class Passage(NamedTuple):
    """A text that entities point into."""

    id: str
    text: str
    page: int | None
    regions: tuple[Region, ...] = ()

    def page_at(self, offset: int) -> int | None:
        begun = bisect_right(self.regions, offset, key=lambda region: region.start)
        return self.regions[begun - 1].page if begun else self.page


class Document(BaseModel):
    schema_version: Literal[1] = 1
    source: Source
    warnings: list[Notice] = Field(default_factory=list)
    metadata: Metadata = Field(default_factory=Metadata)
    blocks: list[Block] = Field(default_factory=list)
    sections: list[Section] = Field(default_factory=list)
    equations: list[Equation] = Field(default_factory=list)
    footnotes: list[Footnote] = Field(default_factory=list)
    figures: list[Figure] = Field(default_factory=list)
    tables: list[Table] = Field(default_factory=list)
    references: list[Reference] = Field(default_factory=list)
    entities: list[Entity] = Field(default_factory=list)
    relations: list[Relation] = Field(default_factory=list)
    results: list[Result] = Field(default_factory=list)

    def paragraphs(self) -> Iterator[Paragraph]:
        for section in self.sections:
            yield from section.paragraphs

    def floats(self) -> list[Figure | Table]:
        return [*self.figures, *self.tables]

    def passages(self) -> Iterator[Passage]:
        """Title, abstract, paragraphs, captions and filled cells."""
        for label, text in (
            (Label.TITLE, self.metadata.title),
            (Label.ABSTRACT, self.metadata.abstract),
        ):
            if text:
                page = next((block.page for block in self.blocks if block.label is label), None)
                yield Passage(label.value, text, page)
        for paragraph in self.paragraphs():
            yield Passage(paragraph.id, paragraph.text, None, tuple(paragraph.regions))
        yield from (Passage(f.id, f.caption, f.page) for f in self.floats() if f.caption)
        for table in self.tables:
            yield from (Passage(cell.id, cell.text, cell.page) for cell in table.cells if cell.text)

    def to_markdown(self) -> str:
        from codex.export.markdown import to_markdown

        return to_markdown(self)

    def export(self, format: str) -> bytes:
        """The document in any format that `--to` takes."""
        from codex.export import format_named

        return format_named(format).stream(self)

    def chunks(self, max_chars: int = 2000, length: Callable[[str], int] = len) -> "list[Chunk]":
        """Pieces for retrieval. With a `length` that counts tokens, the limit is in tokens."""
        from codex.export.chunks import chunks

        return chunks(self, max_chars, length)

    def to_spacy(self, nlp: "spacy.language.Language | None" = None) -> "spacy.tokens.Doc":
        """All passages with their entities, cut into tokens by `nlp` or a blank English one."""
        from codex.export.spacy_doc import to_spacy

        return to_spacy(self, nlp)

    def _repr_html_(self) -> str:
        from codex.export.notebook import document_view

        return document_view(self)
