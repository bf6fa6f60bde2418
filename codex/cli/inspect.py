"""`codex inspect`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from codex.cli import parameters
from codex.cli.messages import Verbose, plural, say
from codex.pipeline.limits import Budget
from codex.pipeline.options import Options

EXAMPLES = """\b
Example:
  codex inspect paper.pdf -o pages/ --pages 3-4
"""


def inspect(
    path: Annotated[Path, typer.Argument(metavar="PDF", readable=False, dir_okay=False)],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="DIR", file_okay=False, help="For the pictures."),
    ],
    dpi: Annotated[int, typer.Option(min=36, max=600, metavar="N", help="Resolution.")] = 120,
    pages: parameters.Pages = None,
    password: parameters.Password = None,
    reader: parameters.Reader = Options.reader,
    labeller: parameters.Labeller = Options.labeller,
    tables: parameters.Tables = Options.tables,
    timeout: parameters.Timeout = Budget.seconds,
    max_memory: parameters.MaxMemory = Budget.megabytes,
    verbose: Verbose = False,
) -> None:
    """Draw each page with its blocks, labels, order and table cells."""
    from codex.cli.batch import Batch
    from codex.pipeline import tasks
    from codex.writing import write_files

    options = Options(
        structure_only=True,
        pages=pages,
        password=password,
        reader=reader,
        labeller=labeller,
        tables=tables,
    )
    batch = Batch(options, Budget(timeout, max_memory), workers=1)
    task = partial(tasks.inspect, options=options, dpi=dpi)
    for _, product in batch.successes(task, [tasks.Job(path, output / path.stem)]):
        write_files({output / name: png for name, png in product.files.items()})
        for warning in product.warnings:
            say(path, "warning", warning)
        say(f"{plural(len(product.files), 'page')} drawn in {output}")
    raise typer.Exit(1 if batch.failed else 0)
