"""The Python interface. The stages are imported on first use, so `import codex` is quick."""

from __future__ import annotations

import io
import os
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from codex.errors import CodexError
from codex.pipeline.inputs import Content, Readable, find_inputs, hold, read_input
from codex.pipeline.limits import Budget, collecting_seldom
from codex.pipeline.options import Options
from codex.resources import LIVE

if TYPE_CHECKING:
    from codex.document import Document

# Two threads in PDFium would crash the caller's process, and two in `collecting_seldom` would
# leave its garbage collector changed.
ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Outcome:
    """What became of one input: a document or an error, never both."""

    source: Path | Content  # bytes and open files come back as their `data` and `name`
    document: Document | None = None
    error: CodexError | None = None

    @property
    def ok(self) -> bool:
        return self.error is None


def extract(source: Readable, **options: Any) -> Document:
    """Extract a PDF or text file, given as a path, bytes or a binary file, in this process.

    The options are the fields of `Options`. Bad input raises a `CodexError`.
    """
    return extract_input(source, Options(**options))


def extract_many(
    sources: Iterable[Readable] | Readable,
    *,
    workers: int | None = None,
    timeout: float = Budget.seconds,
    max_memory: float = Budget.megabytes,
    **options: Any,
) -> Iterator[Outcome]:
    """Extract files and folders in worker processes, and yield the outcomes in order.

    A document that fails, crashes, takes over `timeout` seconds or needs over `max_memory`
    megabytes is an outcome with an `error`. The options are the fields of `Options`.
    """
    from codex.pipeline.pool import run_isolated

    chosen = Options(**options)
    results = run_isolated(
        partial(extract_input, options=chosen),
        each_input(sources),
        workers=workers,
        budget=Budget(timeout, max_memory),
        prepare=partial(warm_up, chosen),
    )
    return (
        Outcome(source, error=result) if isinstance(result, CodexError) else Outcome(source, result)
        for source, result in results
    )


def link(source: Readable, *, header: bool | None = None, **options: Any) -> Document:
    """Link the tables of a CSV, TSV or XLSX file. The options are `graphs` and `linking`."""
    from codex.pipeline.links import link_file

    chosen = Options(**options)
    with ONE_AT_A_TIME:
        return link_file(source, chosen.graphs, chosen.linking, header)


def each_input(sources: Iterable[Readable] | Readable) -> Iterator[Path | Content]:
    # A lone path or file is iterable too, but nobody means its characters or lines.
    lone = isinstance(sources, str | os.PathLike | bytes | io.IOBase)
    for source in cast(Iterable[Readable], [sources] if lone else sources):
        if isinstance(source, str | os.PathLike):
            yield from (found.path for found in find_inputs([Path(source).expanduser()]))
        else:
            yield hold(source)


def extract_input(source: Readable | Content, options: Options) -> Document:
    from codex.pipeline import stages

    content = read_input(source)
    with ONE_AT_A_TIME, collecting_seldom():
        return stages.extract(content.data, content.name, options)


def warm_up(options: Options) -> None:
    """Load the code, models and graphs, so that no document's time limit pays for them."""
    offline = replace(options, graphs=[name for name in options.graphs if name != LIVE])
    extract_input(Content(b"Aspirin eases headache.", "sample.txt"), offline)
