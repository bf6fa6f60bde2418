"""`codex library status` and `codex library stats`."""

import json
from typing import Annotated

import typer

from codex.cli.library.parameters import Db, Types
from codex.cli.messages import Verbose
from codex.cli.scores import AsJson


def status(db: Db = None, as_json: AsJson = False, verbose: Verbose = False) -> None:
    """Show what is done, what failed and why, and which entries have no PDF."""
    from codex.cli.library.views import print_status
    from codex.library import reports
    from codex.library.store import open_library

    with open_library(db) as store:
        report = reports.status(store)
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        print_status(report)


def stats(
    db: Db = None,
    types: Types = None,
    top: Annotated[int, typer.Option(min=1, max=10**9, help="How many to list of each.")] = 10,
    as_json: AsJson = False,
    verbose: Verbose = False,
) -> None:
    """Show the top entities of each type, the most cited papers, and those that are lacking."""
    from codex.cli.library.views import print_stats
    from codex.library import reports
    from codex.library.store import open_library

    with open_library(db) as store:
        report = reports.stats(store, top, types or ())
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        print_stats(report)
