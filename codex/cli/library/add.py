"""`codex library add`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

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
    context: typer.Context,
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
    gazetteer: parameters.Gazetteers = None,
    domain: parameters.Domain = Options.domain,
    kg: parameters.Graphs = None,
    workers: parameters.Workers = None,
    timeout: parameters.Timeout = Budget.seconds,
    max_memory: parameters.MaxMemory = Budget.megabytes,
    verbose: Verbose = False,
) -> None:
    """Read what is new or changed. After any interruption, the same command goes on."""
    from codex.cli.library.adding import Adding
    from codex.library.reading import on_this_machine

    budget = Budget(timeout, max_memory)
    run = partial(on_this_machine, budget=budget, workers=workers)
    if cluster:
        from codex.library.cluster import on_cluster

        idle = partial(say, "Waiting for the cluster to have workers")
        run = partial(on_cluster, budget=budget, workers=workers, address=cluster, on_idle=idle)
    # What is not given stays as the library last had it.
    methods = {"reader": reader, "labeller": labeller, "tables": tables, "domain": domain}
    chosen: dict[str, Any] = {name: v for name, v in methods.items() if is_given(context, name)}
    lists = {"models": model, "gazetteers": gazetteer, "graphs": kg}
    chosen |= {name: v for name, v in lists.items() if v}
    chosen |= {"structure_only": structure_only, "password": password}
    adding = Adding(run, chosen, retry or bool(password))
    adding.add(db, sources or [], base and base.resolve())
    raise typer.Exit(int(adding.failed))


def is_given(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name != "DEFAULT"
