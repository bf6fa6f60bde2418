"""`codex library add`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from codex.cli import parameters
from codex.cli.library.parameters import Db
from codex.cli.messages import Verbose, say
from codex.pipeline.limits import Budget
from codex.pipeline.options import Options

EXAMPLES = """\b
Examples:
  codex library add papers/ ~/Zotero refs.bib
  codex library add                         whatever has changed in every source
  codex library add papers/ --cluster tcp://scheduler:8786
"""


def add(
    sources: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="SOURCE",
            readable=False,
            help="Folders, PDFs, a Zotero data folder, .bib or .ris files.  [default: all so far]",
        ),
    ] = None,
    db: Db = None,
    retry: Annotated[
        bool, typer.Option("--retry", "--retry-failed", help="Read the papers that failed again.")
    ] = False,
    base: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", exists=True, file_okay=False, help="Where else attached files are."
        ),
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler, or local.")
    ] = None,
    structure_only: parameters.StructureOnly = False,
    password: parameters.Password = None,
    reader: parameters.Reader = Options.reader,
    labeller: parameters.Labeller = Options.labeller,
    tables: parameters.Tables = Options.tables,
    model: parameters.Models = None,
    kg: parameters.Graphs = None,
    workers: parameters.Workers = None,
    timeout: parameters.Timeout = Budget.seconds,
    max_memory: parameters.MaxMemory = Budget.megabytes,
    verbose: Verbose = False,
) -> None:
    """Read what is new or changed. After any interruption, the same command goes on."""
    from codex.cli.library.adding import Adding
    from codex.library.reading import on_this_machine
    from codex.library.recipe import recipe_of

    options = Options(
        structure_only=structure_only,
        password=password,
        reader=reader,
        labeller=labeller,
        tables=tables,
        models=model or Options.models,
        graphs=kg or Options.graphs,
    )
    run = partial(on_this_machine, options=options, budget=Budget(timeout, max_memory))
    if cluster:
        from codex.library.cluster import on_cluster

        idle = partial(say, "Waiting for the cluster to have workers")
        run = partial(on_cluster, **run.keywords, address=cluster, on_idle=idle)
    adding = Adding(partial(run, workers=workers), recipe_of(options), retry or bool(password))
    adding.add(db, sources or [], base and base.resolve())
    raise typer.Exit(int(adding.failed))
