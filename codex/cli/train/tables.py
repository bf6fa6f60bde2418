"""`codex train tables`."""

from pathlib import Path
from typing import Annotated

import typer

from codex.cli.messages import plural, progress, say
from codex.cli.scores import Data


def tables(
    data: Data,
    out: Annotated[Path, typer.Option("--out", "-o", dir_okay=False, help="The model's file.")],
    typeset: Annotated[int, typer.Option(min=50, help="How many more tables to make.")] = 12_000,
    steps: Annotated[int, typer.Option(min=20, help="Batches for each network.")] = 4000,
) -> None:
    """Train the networks that cut tables into cells, on the freely licensed train articles."""
    from codex.corpora.pairs import list_pairs
    from codex.learn.modelfile import save_model
    from codex.training.tables import STAGES, train_tables

    pairs = [pair for pair in list_pairs(data) if pair.shippable]
    with progress(len(pairs) + STAGES, shown=True) as advance:
        model = train_tables(pairs, typeset, steps, advance)
    save_model(model, out)
    printed = plural(model.metadata["printed"], "printed table")
    say(f"Wrote {out}, trained on {printed} and {typeset:,} typeset ones")
