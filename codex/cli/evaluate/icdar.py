"""`codex eval icdar`."""

from typing import Annotated, cast, get_args

import typer

from codex.choices import TableMethod
from codex.cli import parameters
from codex.cli.messages import progress
from codex.cli.scores import AsJson, Data, print_scores
from codex.errors import UsageError
from codex.pipeline.options import Options

OWN_METHODS = [name for name in get_args(TableMethod) if name not in ("camelot", "none")]


def icdar(
    data: Data,
    tables: Annotated[
        list[str] | None,
        typer.Option(metavar="METHOD", help="Repeatable.  [default: all but camelot]"),
    ] = None,
    only: Annotated[
        str, typer.Option(metavar="PATTERN", help="Score only these PDFs, such as 'eu-*'.")
    ] = "*",
    labeller: parameters.Labeller = Options.labeller,
    as_json: AsJson = False,
) -> None:
    """Table regions, cells and adjacency, on files in the ICDAR 2013 competition's format."""
    from codex.corpora.icdar import list_documents
    from codex.evaluation.icdar import score_document, summarise

    methods = [
        Options(tables=cast(TableMethod, name), labeller=labeller) for name in tables or OWN_METHODS
    ]
    documents = {pdf: truths for pdf, truths in list_documents(data).items() if pdf.match(only)}
    if not documents:
        raise UsageError(f"no PDF in {data} matches {only}", "check --only")
    rows: dict[str, dict[str, float]] = {}
    with progress(len(methods) * len(documents), shown=True) as advance:
        for options in methods:
            scores = []
            for pdf, truths in documents.items():
                scores.append(score_document(pdf, truths, options))
                advance()
            for measure, value in summarise(scores).items():
                rows.setdefault(measure, {})[options.tables] = value
    print_scores("measure", rows, as_json)
