"""`codex serve`."""

from typing import Annotated

import typer

from codex.cli import parameters
from codex.cli.library.parameters import Db
from codex.cli.messages import Verbose, say
from codex.errors import UsageError
from codex.pipeline.limits import Budget
from codex.pipeline.options import Options
from codex.server.settings import Settings

EXAMPLES = """\b
Examples:
  codex serve                               the web app and the API, on this machine alone
  codex serve --db papers.db --kg genes     with this library and this graph
  CODEX_SCI_TOKEN=... codex serve --host 0.0.0.0
"""


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a token.")
    ] = Settings.host,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any that is free.")
    ] = Settings.port,
    token: Annotated[
        str | None,
        typer.Option(envvar="CODEX_SCI_TOKEN", metavar="TEXT", help="Requests must bring this."),
    ] = None,
    public_reconcile: Annotated[
        bool, typer.Option("--public-reconcile", help="/reconcile needs no token.")
    ] = False,
    db: Db = None,
    structure_only: parameters.StructureOnly = False,
    model: parameters.Models = None,
    gazetteer: parameters.Gazetteers = None,
    domain: parameters.Domain = Options.domain,
    kg: parameters.Graphs = None,
    workers: parameters.Workers = None,
    queue: Annotated[
        int, typer.Option(min=0, metavar="N", help="Requests that may wait for a worker.")
    ] = Settings.queue,
    max_upload: Annotated[
        float, typer.Option(min=0.001, max=1000, metavar="MB", help="The largest file to take.")
    ] = Settings.max_upload,
    timeout: parameters.Timeout = Settings.budget.seconds,
    job_timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="Time allowed for one job.")
    ] = Settings.job_budget.seconds,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="For jobs: a Dask scheduler, or local.")
    ] = None,
    max_memory: parameters.MaxMemory = Budget.megabytes,
    verbose: Verbose = False,
) -> None:
    """Start the REST API and the web app."""
    settings = Settings(
        host=host,
        port=port,
        token=token or None,
        public_reconcile=public_reconcile,
        db=db,
        options=Options(
            structure_only=structure_only,
            models=model or Options.models,
            gazetteers=gazetteer or (),
            domain=domain,
            graphs=kg or Options.graphs,
        ),
        workers=workers,
        queue=queue,
        max_upload=max_upload,
        budget=Budget(timeout, max_memory),
        job_budget=Budget(job_timeout, max_memory),
        cluster=cluster,
    )
    try:
        from codex.server.running import open_server
    except ImportError as error:
        raise UsageError(
            f"serve needs {error.name}", "install the extra: codex-sci[server]"
        ) from error

    with open_server(settings) as server:
        say(f"Codex is at {server.url} (Ctrl-C stops it)")
        server.run()
