"""`codex eval bc5cdr`."""

from typing import Annotated, Literal

import typer

from codex.cli.parameters import Models
from codex.cli.scores import AsJson, Data, print_scores
from codex.pipeline.options import Options


def bc5cdr(
    data: Data,
    split: Annotated[
        Literal["train", "dev", "test"], typer.Option(help="The set to score.")
    ] = "test",
    model: Models = None,
    as_json: AsJson = False,
) -> None:
    """Chemicals and diseases, and their links to MeSH. DATA is the corpus's folder."""
    from codex.corpora.pubtator import read_bc5cdr
    from codex.evaluation.bc5cdr import score_abstracts

    options = Options(models=model or Options.models)
    print_scores("type", score_abstracts(read_bc5cdr(data, split), options), as_json)
