"""Builds XML and HTML as trees, so that a paper's text can never turn into markup."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from lxml import etree

from codex.document import Cell, Table
from codex.export.grid import header_height, slots, spans, starting_cells
from codex.export.wording import legible

Element: TypeAlias = etree._Element
Content: TypeAlias = Element | str | int | Iterable["Content"] | None

_XLINK = "http://www.w3.org/1999/xlink"
_QUALIFIED = {
    "xml_id": "{http://www.w3.org/XML/1998/namespace}id",
    "xlink_href": f"{{{_XLINK}}}href",
}
etree.register_namespace("xlink", _XLINK)


def element(tag: str, /, *content: Content, **attributes: str | int | None) -> Element:
    """None is left out. An attribute `ref_type` is written `ref-type`, and `class_` is `class`."""
    node = etree.Element(tag)
    for name, value in attributes.items():
        if value is not None:
            node.set(
                _QUALIFIED.get(name) or name.rstrip("_").replace("_", "-"), legible(str(value))
            )
    _fill(node, content, None)
    return node


def optional(tag: str, /, *content: Content, **attributes: str | int | None) -> Element | None:
    """An element, unless it would be empty."""
    node = element(tag, *content, **attributes)
    return node if node.text or len(node) else None


def _fill(node: Element, content: Iterable[Content], last: Element | None) -> Element | None:
    for part in content:
        if isinstance(part, str | int):
            if last is None:
                node.text = (node.text or "") + legible(str(part))
            else:
                last.tail = (last.tail or "") + legible(str(part))
        elif isinstance(part, Element):
            node.append(part)
            last = part
        elif part is not None:
            last = _fill(node, part, last)
    return last


def xml_text(root: Element, doctype: str | None = None) -> str:
    """Indented, except inside an element that was given any text, even an empty one."""
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', *([doctype] if doctype else [])]
    return "\n".join([*lines, etree.tostring(root, encoding="unicode", pretty_print=True)])


def html_text(root: Element) -> str:
    return etree.tostring(root, encoding="unicode", method="html")


def xhtml_table(table: Table, cell_element: Callable[[str, Cell], Element]) -> Element | None:
    """The table model that JATS and HTML share. `cell_element` takes a tag and a cell."""
    rows = slots(table)
    top = header_height(table)
    # No cell may span the head and the body, and there must be a body.
    if top == len(rows) or any(cell and cell.row < top for cell in rows[top]):
        top = 0

    def placed(cell: Cell | None) -> Element:
        if cell is None:
            return element("td")
        node = cell_element("th" if cell.header else "td", cell)
        for name, span in zip(("rowspan", "colspan"), spans(cell), strict=True):
            if span:
                node.set(name, str(span))
        return node

    # A row may not be empty, even where cells from above cover all of it.
    lines = [element("tr", map(placed, row or [None])) for row in starting_cells(rows)]
    return optional("table", optional("thead", lines[:top]), optional("tbody", lines[top:]))
