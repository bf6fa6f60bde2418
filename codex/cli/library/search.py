"""`codex library search`."""

import json
from typing import Annotated

import typer

from codex.cli.library import parameters
from codex.cli.messages import Verbose, say
from codex.cli.scores import AsJson
from codex.errors import UsageError

EXAMPLES = """\b
Examples:
  codex library search IL-6 sepsis --year 2015-
  codex library search --entity acetaminophen --in methods
  codex library search '"hazard ratio"' --in table --in caption --json
"""


def search(
    query: parameters.Query = None,
    db: parameters.Db = None,
    entity: parameters.Entities = None,
    types: parameters.Types = None,
    parts: parameters.Parts = None,
    years: parameters.Years = None,
    author: parameters.Authors = None,
    collection: parameters.Collections = None,
    tag: parameters.Tags = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=0, max=10**9, help="Papers to show; 0 for all.")
    ] = 10,
    as_json: AsJson = False,
    verbose: Verbose = False,
) -> None:
    """Find papers, each with its best passage and that passage's page."""
    from codex.library.search import Filters, search
    from codex.library.store import open_library

    only = Filters(
        entity or (), types or (), parts or (), years, author or (), collection or (), tag or ()
    )
    if query is None and only == Filters():
        raise UsageError("there is nothing to search for", "give words, or a filter")
    with open_library(db) as store:
        hits = list(search(store, " ".join(query or ()), only, limit and limit + 1))
    hits, more = hits[: limit or None], 0 < limit < len(hits)
    if as_json:
        print(json.dumps([hit.as_dict() for hit in hits], indent=2))
    elif hits:
        from codex.cli.library.views import print_hits

        print_hits(hits)
        if more:
            say("More papers match; -n 0 shows all")
    else:
        say("No paper matches")
