"""What a worker does with one input of the command line.

A task returns bytes and never writes, so killing a worker cannot leave half a file.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from codex.errors import InputError
from codex.export import Format, Original, render
from codex.pipeline.api import extract_input
from codex.pipeline.inputs import Content, read_input
from codex.pipeline.options import Options

if TYPE_CHECKING:
    from codex.document import Document


class Job(NamedTuple):
    source: Path | Content
    stem: Path | None = None  # where its files go, without their endings


class Product(NamedTuple):
    files: dict[str, bytes]  # by name; without a stem, one entry a format
    warnings: list[str]


def read(job: Job, options: Options) -> "Document":
    return extract_input(job.source, options)


def export(job: Job, options: Options, formats: Sequence[Format], images: bool) -> Product:
    content = read_input(job.source)
    document = extract_input(content, options)
    original = Original(content.data, options.password) if document.source.pages else None
    files = render(document, formats, job.stem.name if job.stem else None, original, images)
    return Product(files, [str(notice) for notice in document.warnings])


def inspect(job: Job, options: Options, dpi: float) -> Product:
    from codex.pipeline.drawing import draw_pages

    assert job.stem
    content = read_input(job.source)
    document = extract_input(content, options)
    if not document.source.pages:
        raise InputError("a text file has no pages to draw", "give a PDF")
    digits = len(str(document.source.pages))
    pages = draw_pages(document, content.data, dpi, options.password)
    files = {f"{job.stem.name}-{number:0{digits}}.png": png for number, png in pages}
    return Product(files, [str(notice) for notice in document.warnings])
