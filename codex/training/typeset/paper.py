"""A paper to be printed. Both typesetters and the JATS writer work from this alone."""

from dataclasses import dataclass
from typing import Literal

Field = Literal["life", "computing", "physics"]
Face = Literal["plain", "bold", "italic", "mono", "raised", "maths", "footnote"]


@dataclass(frozen=True)
class Formula:
    tex: str
    typst: str
    plain: str


@dataclass(frozen=True)
class Run:
    """A stretch of text in one face."""

    text: str
    face: Face = "plain"
    tag: str = ""  # the JATS element, for a field of a reference
    cites: tuple[int, ...] = ()
    formula: Formula | None = None


Text = list[Run]


@dataclass(frozen=True)
class Heading:
    title: Text
    rank: int  # which of the layout's four looks it has; its depth follows from the ranks before it
    numbered: bool = True
    kind: str = "heading"


@dataclass(frozen=True)
class Prose:
    text: Text
    resumes: bool = False  # it goes on after an equation
    kind: str = "prose"


@dataclass(frozen=True)
class Items:
    items: list[Text]
    numbered: bool
    kind: str = "items"


@dataclass(frozen=True)
class Equation:
    rows: list[Formula]
    numbered: bool
    kind: str = "equation"


@dataclass(frozen=True)
class Statement:
    """A theorem, a definition or a proof. Its label looks like a run-in heading, and is none."""

    label: str
    text: Text
    kind: str = "statement"


@dataclass(frozen=True)
class Mark:
    """Part of a drawing. Places are shares of the drawing's width and height."""

    shape: Literal["line", "box", "dot", "picture", "text", "turned text"]
    x: float
    y: float
    width: float = 0
    height: float = 0
    text: str = ""


@dataclass(frozen=True)
class Figure:
    caption: Text
    marks: list[Mark]
    wide: bool
    kind: str = "figure"


@dataclass(frozen=True)
class Table:
    caption: Text
    rows: list[list[str]]
    note: str
    wide: bool
    wordy: bool = False  # its cells wrap
    kind: str = "table"


@dataclass(frozen=True)
class Algorithm:
    caption: Text
    steps: list[tuple[int, Text]]  # each with its depth
    kind: str = "algorithm"


@dataclass(frozen=True)
class Panel:
    """A box of key points, which is no part of the body."""

    title: str
    points: list[str]
    kind: str = "panel"


Block = Heading | Prose | Items | Equation | Statement | Figure | Table | Algorithm | Panel


@dataclass(frozen=True)
class Author:
    given: str
    family: str
    email: str
    affiliations: list[int]


@dataclass(frozen=True)
class Front:
    title: str
    authors: list[Author]
    affiliations: list[str]
    abstract: list[tuple[str, str]]  # parts, each with its label or ""
    keywords: list[str]
    notes: list[str]  # correspondence, dates, licence
    journal: str
    year: int
    imprint: str  # volume, year and pages
    doi: str
    translation: tuple[str, str] | None  # of the title and of the abstract


@dataclass(frozen=True)
class Paper:
    front: Front
    body: list[Block]
    statements: list[Block]  # acknowledgements and declarations
    references: list[Text]
    numbered_references: bool
    appendix: list[Block]
    references_title: str
    closing: list[Text]  # notices after the references


@dataclass(frozen=True)
class House:
    """What a layout asks of the paper that it prints."""

    field: Field
    words: int
    reference_style: str
