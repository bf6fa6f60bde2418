"""A peer's Markdown as a document that can be scored.

Markdown does not say what is the title or the body, so the truth picks both. That favours the peer.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from rapidfuzz import fuzz

from codex.corpora.keys import text_key
from codex.document import Cell, Document, Figure, Metadata, Paragraph, Section, Table
from codex.evaluation.articles.body import scored_sections

CAPTION = re.compile(
    r"(?i:fig\w*?|tab\w*?|scheme)\.?\s*[\dIVX]+\b(?!\s*[a-z,)])\W*"
)  # not "Table 2 shows"
ANCHOR = 150  # letters at each end of the true body


class Piece(NamedTuple):
    text: str
    level: int  # of a heading; 0 for other text


def read_markdown(markdown: str, truth: Document) -> Document:
    nodes = list(SyntaxTreeNode(MarkdownIt().enable("table").parse(markdown)).walk())
    pieces = [
        Piece(_text(node), int(node.tag[1]) if node.type == "heading" else 0)
        for node in nodes
        if node.type in ("heading", "paragraph", "fence", "code_block")
    ]
    captions, pieces = _without_captions(pieces)
    true_title = text_key(truth.metadata.title)
    headings = [piece.text for piece in pieces if piece.level]
    title = max(headings, key=lambda text: fuzz.ratio(text_key(text), true_title), default=None)
    return Document(
        source=truth.source,
        metadata=Metadata(title=title),
        sections=list(_sections(_body(pieces, truth))),
        figures=[Figure(id="", caption=text, page=1, bbox=(0, 0, 0, 0)) for text in captions],
        tables=[_table(node) for node in nodes if node.type == "table"],
    )


def _text(node: SyntaxTreeNode) -> str:
    leaves = (leaf for leaf in node.walk() if not leaf.children)
    return "".join(
        " " if leaf.type.endswith("break") or leaf.content == "<br>" else leaf.content
        for leaf in leaves
        if leaf.type != "html_inline" or leaf.content == "<br>"
    ).strip()


def _without_captions(pieces: list[Piece]) -> tuple[list[str], list[Piece]]:
    captions: list[str] = []
    rest = []
    for piece in pieces:
        if label := CAPTION.match(piece.text):
            captions.append(piece.text[label.end() :])
        elif captions and not captions[-1]:  # its label stood alone
            captions[-1] = piece.text
        else:
            rest.append(piece)
    return captions, rest


def _body(pieces: list[Piece], truth: Document) -> list[Piece]:
    """From the true body's first words, with the headings over them, to its last."""
    true = text_key(" ".join(p.text for s in scored_sections(truth) for p in s.paragraphs))
    keys = [text_key(piece.text) for piece in pieces]
    text, owners = "".join(keys), [number for number, key in enumerate(keys) for _ in key]
    opening, close = (
        fuzz.partial_ratio_alignment(a, text) for a in (true[:ANCHOR], true[-ANCHOR:])
    )
    if not (opening and close and opening.dest_end < close.dest_start):
        return pieces
    start, end = owners[opening.dest_start + ANCHOR // 15], owners[close.dest_end - ANCHOR // 15]
    while start and pieces[start - 1].level:
        start -= 1
    return pieces[start : end + 1]


def _sections(pieces: list[Piece]) -> Iterator[Section]:
    section = Section(title="")
    for text, level in pieces:
        if level:
            yield section
            section = Section(title=text, level=level)
        else:
            section.paragraphs.append(Paragraph(id="", text=text))
    yield section


def _table(table: SyntaxTreeNode) -> Table:
    rows = [row for part in table.children for row in part.children]
    cells = [
        Cell(id="", row=row, col=col, text=_text(cell))
        for row, node in enumerate(rows)
        for col, cell in enumerate(node.children)
    ]
    return Table(id="", cells=cells)
