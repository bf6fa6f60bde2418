"""`codex eval`: one module a benchmark, each added here with `app.command(name)(function)`."""

import typer

from codex.cli.evaluate import articles, bc5cdr, grotoap, icdar

app = typer.Typer(help="Score the product on a benchmark.", no_args_is_help=True)
app.command()(articles.articles)
app.command()(articles.outlines)
app.command()(grotoap.grotoap)
app.command()(bc5cdr.bc5cdr)
app.command()(icdar.icdar)
