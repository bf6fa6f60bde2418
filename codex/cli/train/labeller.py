"""`codex train labeller`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from codex.cli.messages import plural, progress, say
from codex.errors import UsageError


def labeller(
    data: Annotated[
        list[Path],
        typer.Argument(exists=True, file_okay=False, help="Folders of PDF and JATS pairs."),
    ],
    out: Annotated[Path, typer.Option("--out", "-o", dir_okay=False, help="The model's file.")],
    steps: Annotated[int, typer.Option(min=50, help="Steps of each network.")] = 8000,
) -> None:
    """Train the line labeller on the freely licensed articles of the train split."""
    from codex.corpora.pairs import list_pairs
    from codex.learn.modelfile import save_model

    if not find_spec("torch"):
        raise UsageError("training the labeller needs PyTorch", "install the `train` extra")
    from codex.training.labeller import MEMBERS, read_article, train_labeller

    pairs = [pair for folder in data for pair in list_pairs(folder) if pair.shippable]
    if not pairs:
        raise UsageError(
            "no article has the split `train` and a free licence",
            "give them in the columns `split` and `licence` of index.tsv",
        )
    articles = []
    with progress(len(pairs), shown=True) as advance:
        for pair in pairs:
            articles.append(read_article(pair))
            advance()
    with progress(MEMBERS * steps, shown=True) as advance:
        save_model(train_labeller(articles, steps, advance), out)
    say(f"Wrote {out}, trained on {plural(len(articles), 'article')}")
