"""`codex extract`."""

from pathlib import Path
from typing import Annotated

import typer

from codex.cli import link_options, parameters
from codex.cli.messages import Verbose
from codex.linking.settings import Linking, Radar
from codex.pipeline.limits import Budget
from codex.pipeline.options import Options

EXAMPLES = """\b
Examples:
  codex extract paper.pdf                   a summary; JSON when piped
  codex extract paper.pdf -o paper.md       Markdown
  codex extract papers/ -o out/ --to json --to md
  codex extract papers/ -o out/ --skip-existing
"""


def extract(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH",
            readable=False,
            help="PDFs, .txt files, folders, or - for a PDF on standard input.",
        ),
    ],
    output: parameters.Output = None,
    to: parameters.To = None,
    images: parameters.Images = False,
    skip_existing: Annotated[
        bool, typer.Option("--skip-existing", help="Leave out inputs whose output is there.")
    ] = False,
    structure_only: parameters.StructureOnly = False,
    pages: parameters.Pages = None,
    password: parameters.Password = None,
    reader: parameters.Reader = Options.reader,
    labeller: parameters.Labeller = Options.labeller,
    tables: parameters.Tables = Options.tables,
    model: parameters.Models = None,
    gazetteer: parameters.Gazetteers = None,
    domain: parameters.Domain = Options.domain,
    kg: parameters.Graphs = None,
    min_score: link_options.MinScore = Linking.min_score,
    ranking: link_options.Ranking = Linking.ranking,
    radar: link_options.UseRadar = True,
    tolerance: link_options.Tolerance = Radar.tolerance,
    k: link_options.K = Radar.k,
    alpha: link_options.Alpha = Radar.alpha,
    workers: parameters.Workers = None,
    timeout: parameters.Timeout = Budget.seconds,
    max_memory: parameters.MaxMemory = Budget.megabytes,
    verbose: Verbose = False,
) -> None:
    """Extract metadata, text, tables, references and linked entities."""
    from codex.cli.batch import Batch

    options = Options(
        structure_only=structure_only,
        pages=pages,
        password=password,
        reader=reader,
        labeller=labeller,
        tables=tables,
        models=model or Options.models,
        gazetteers=gazetteer or (),
        domain=domain,
        graphs=kg or Options.graphs,
        linking=Linking(
            min_score=min_score,
            ranking=ranking,
            radar=Radar(tolerance=tolerance, k=k, alpha=alpha) if radar else None,
        ),
    )
    batch = Batch(options, Budget(timeout, max_memory), workers)
    batch.run(paths, output, to or [], images=images, skip_existing=skip_existing)
    raise typer.Exit(1 if batch.failed else 0)
