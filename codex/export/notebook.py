"""What Jupyter shows for a document or a table."""

from collections import Counter

from codex.document import Document, Table
from codex.export.flow import entities_by_passage
from codex.export.markup import Content, element, html_text, optional
from codex.export.views import front, item_view

_COMMONEST_ENTITIES = 20


def table_view(table: Table) -> str:
    return _shown(item_view(table, {}))


def document_view(document: Document) -> str:
    """The front matter, with the rest folded away."""
    entities = entities_by_passage(document)
    outline = [
        element("div", "\u2003" * (section.level - 1), section.title)
        for section in document.sections
        if section.title
    ]
    names = Counter((e.link.label if e.link else e.text, e.type) for e in document.entities)
    commonest = [
        element("div", f"{name} ({kind}) × {count}")
        for (name, kind), count in names.most_common(_COMMONEST_ENTITIES)
    ]
    folds: dict[str, Content] = {
        f"Warnings ({len(document.warnings)})": [
            element("div", notice.message) for notice in document.warnings
        ],
        f"Sections ({len(outline)})": outline,
        f"Tables ({len(document.tables)})": [item_view(t, entities) for t in document.tables],
        f"Figures ({len(document.figures)})": [item_view(f, entities) for f in document.figures],
        f"References ({len(document.references)})": optional(
            "ol", (element("li", reference.raw) for reference in document.references), start=0
        ),
        f"Entities ({len(document.entities)})": commonest,
    }
    return _shown(
        front(document, entities),
        (
            element("details", element("summary", name), content)
            for name, content in folds.items()
            if not name.endswith("(0)")
        ),
    )


def _shown(*content: Content) -> str:
    # These classes keep Jupyter from typesetting what stands between two dollar signs.
    return html_text(element("div", content, class_="tex2jax_ignore mathjax_ignore"))
