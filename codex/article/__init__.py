"""A labelled layout into an article: metadata, sections, figures, references and citations."""

from codex.article.citations import find_citations
from codex.article.figures import read_figures
from codex.article.metadata import read_metadata
from codex.article.pointers import add_pointers
from codex.article.references import read_references
from codex.article.sections import read_sections
from codex.article.units import gather_units
from codex.document import Block, Document, Footnote, Label, Source, Table
from codex.layout.blocks import text_blocks
from codex.layout.types import Layout


def read_article(layout: Layout, source: Source, tables: list[Table]) -> Document:
    metadata, references = read_metadata(layout), read_references(layout)
    blocks = text_blocks(layout)
    units = gather_units(blocks)
    sections, equations = read_sections(units, layout)
    figures = read_figures(units, blocks, layout)

    paragraphs = [paragraph for section in sections for paragraph in section.paragraphs]
    cited = find_citations([paragraph.text for paragraph in paragraphs], references)
    for paragraph, citations in zip(paragraphs, cited, strict=True):
        paragraph.citations = citations
    add_pointers(paragraphs, [*figures, *tables])

    return Document(
        source=source,
        warnings=layout.pdf.warnings,
        metadata=metadata,
        blocks=[
            Block(label=b.label, text=layout.text(b.lines), page=b.frame.page, bbox=b.bbox)
            for b in blocks
        ],
        sections=sections,
        equations=equations,
        footnotes=[
            Footnote(text=layout.text(unit.lines), page=unit.page, bbox=unit.blocks[0].bbox)
            for unit in units
            if unit.label is Label.FOOTNOTE
        ],
        figures=figures,
        tables=tables,
        references=references,
    )
