"""Codex's own JSON."""

from codex.document import Document


def to_json(document: Document) -> str:
    """One line, so that the documents of several inputs make JSON Lines."""
    return document.model_dump_json() + "\n"
