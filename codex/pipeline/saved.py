"""Reading a saved result back, and saving one in any format."""

from __future__ import annotations

import os
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from codex.errors import InputError, UsageError
from codex.export import FORMATS, Original, format_of, render
from codex.pipeline.inputs import Content, Readable, read_input
from codex.writing import write_files

if TYPE_CHECKING:
    from codex.document import Document


def load(source: Readable | Content) -> Document:
    """The document in a JSON file that Codex wrote, given as a path, bytes or a binary file."""
    from codex.export.native import from_json

    return from_json(read_input(source).data)


def save(
    document: Document,
    path: str | os.PathLike[str],
    *,
    pdf: Readable | None = None,
    password: str | None = None,
    images: bool = False,
) -> list[Path]:
    """Write the format that the path's ending names, and return the files written.

    With the `pdf` that the document came from, HTML shows its pages and `images` saves its figures.
    """
    file = Path(path).expanduser()
    output = format_of(file.name)
    if output is None:
        endings = " ".join(known.ending for known in FORMATS.values())
        raise UsageError(f"{file.name} names no format", f"end it in one of {endings}")
    if images and pdf is None:
        raise UsageError("images are cut from the PDF", "pass it as pdf=")
    original = None if pdf is None else original_of(document, pdf, password)
    stem = file.name[: -len(output.ending)]
    files = {
        file if name == stem + output.ending else file.with_name(name): data
        for name, data in render(document, [output], stem, original, images).items()
    }
    write_files(files)
    return list(files)


def original_of(
    document: Document, pdf: Readable | Content, password: str | None
) -> Original | None:
    """The PDF, if it is the very file: another copy's pages may not fit the document's boxes."""
    if not document.source.pages:
        return None
    try:
        content = read_input(pdf)
    except InputError as error:
        raise InputError(f"{document.source.name}: {error.cause}", error.remedy) from error
    if sha256(content.data).hexdigest() != document.source.sha256:
        raise InputError(
            f"{content.name} is not the file that was extracted",
            f"give {document.source.name} as it was then",
        )
    return Original(content.data, password)
