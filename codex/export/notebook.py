"""What Jupyter shows for a document or a table."""

from collections import Counter

from codex.document import Document, Table
from codex.export.flow import entities_by_passage
from codex.export.markup import Content, element, html_text
from codex.export.views import front, item_view
from codex.export.wording import full_reference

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
    references = [element("div", full_reference(entry)) for entry in document.references]
    folds = [
        ("Warnings", len(document.warnings), [element("div", str(w)) for w in document.warnings]),
        ("Sections", len(outline), outline),
        ("Tables", len(document.tables), [item_view(t, entities) for t in document.tables]),
        ("Figures", len(document.figures), [item_view(f, entities) for f in document.figures]),
        ("References", len(references), references),
        ("Entities", len(document.entities), commonest),
    ]
    return _shown(
        front(document, entities),
        (
            element("details", element("summary", f"{name} ({count})"), content)
            for name, count, content in folds
            if count
        ),
    )


def _shown(*content: Content) -> str:
    # These classes keep Jupyter from typesetting what stands between two dollar signs.
    return html_text(element("div", content, class_="tex2jax_ignore mathjax_ignore"))
