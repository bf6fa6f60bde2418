"""`codex train references`."""

from pathlib import Path
from typing import Annotated

import typer

from codex.cli.messages import plural, progress, say
from codex.cli.scores import Data


def references(
    data: Data,
    output: Annotated[Path, typer.Option("--output", "-o", dir_okay=False, help="The model file.")],
    articles: Annotated[
        Path | None,
        typer.Option(
            exists=True,
            file_okay=False,
            help="Also learn from these PDF and JATS pairs: the freely licensed train split.",
        ),
    ] = None,
) -> None:
    """Train the reference parser on the GROBID and AnyStyle corpora in a folder."""
    from codex.corpora.pairs import list_pairs
    from codex.corpora.references import read_reference_corpora
    from codex.learn.modelfile import save_model
    from codex.training.references import train_references
    from codex.training.references.printed import read_printed

    labelled = read_reference_corpora(data)
    pairs = [pair for pair in list_pairs(articles, "train") if pair.shippable] if articles else []
    with progress(len(pairs), shown=bool(pairs)) as advance:
        for pair in pairs:
            labelled += read_printed(pair)
            advance()
    say(f"Training on {plural(len(labelled), 'reference')}")
    save_model(train_references(labelled), output)
