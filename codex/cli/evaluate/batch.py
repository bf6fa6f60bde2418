"""Running a benchmark's documents in workers, so that one bad file costs only its own score."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Annotated, TypeVar

import typer

from codex.cli.messages import complain, progress
from codex.errors import CodexError
from codex.pipeline.api import warm_up
from codex.pipeline.limits import Budget
from codex.pipeline.options import Options

Item = TypeVar("Item")
Value = TypeVar("Value")

Split = Annotated[
    str | None, typer.Option(metavar="NAME", help="Only the papers of this split in index.tsv.")
]
Workers = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes to use.")]


def run_each(
    task: Callable[[Item], Value],
    items: Sequence[Item],
    name: Callable[[Item], object],
    workers: int | None,
) -> Iterator[Value | None]:
    """The values in order. A failure is reported, and gives None."""
    from codex.pipeline.pool import run_isolated

    prepare = partial(warm_up, Options(structure_only=True))
    results = run_isolated(task, items, workers=workers, budget=Budget(), prepare=prepare)
    with progress(len(items), shown=True) as advance:
        for item, result in results:
            advance()
            if isinstance(result, CodexError):
                complain(name(item), result)
            yield None if isinstance(result, CodexError) else result
