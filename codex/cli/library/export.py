"""`codex library export`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from codex.cli.library import parameters
from codex.cli.messages import Verbose, plural, say
from codex.errors import UsageError

EXAMPLES = """\b
Examples:
  codex library export -o library.parquet
  codex library export metformin --year 2020- -o metformin.bib
"""


def export(
    query: parameters.Query = None,
    db: parameters.Db = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", dir_okay=False, help="Its ending is the format."
        ),
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help="jsonl csv parquet bibtex ttl.  [default: jsonl]"),
    ] = None,
    entity: parameters.Entities = None,
    types: parameters.Types = None,
    parts: parameters.Parts = None,
    years: parameters.Years = None,
    author: parameters.Authors = None,
    collection: parameters.Collections = None,
    tag: parameters.Tags = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=0, max=10**9, help="Papers to write; 0 for all.")
    ] = 0,
    verbose: Verbose = False,
) -> None:
    """Write the whole library, or the papers that a search finds."""
    from codex.library.export import FORMATS, choose_format, save, write
    from codex.library.search import Filters, Hit, search
    from codex.library.store import open_library

    chosen = choose_format(to, output)
    if chosen is FORMATS["parquet"] and not output and sys.stdout.isatty():
        raise UsageError("Parquet is not text", "name a file with -o")
    only = Filters(
        entity or (), types or (), parts or (), years, author or (), collection or (), tag or ()
    )
    written = 0

    def counted(hits: Iterator[Hit]) -> Iterator[Hit]:
        nonlocal written
        for hit in hits:
            written += 1
            yield hit

    with open_library(db) as store:
        hits = counted(search(store, " ".join(query or ()), only, limit))
        if output:
            save(store, hits, chosen, output.expanduser())
            say(f"{plural(written, 'paper')} written to {output}")
        else:
            write(store, hits, chosen, sys.stdout.buffer)
