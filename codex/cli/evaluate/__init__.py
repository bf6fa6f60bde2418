"""`codex eval`: one module a benchmark, each added here with `app.command(name)(function)`."""

import typer

app = typer.Typer(help="Score the product on a benchmark.", no_args_is_help=True)
