"""The command line: parse, call, present.

Each command imports what it needs when it runs, so that `--help` answers at once.
"""

import sys
from typing import Annotated

import typer

import codex
from codex.cli import evaluate, train
from codex.errors import CodexError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(train.app, name="train")
app.add_typer(evaluate.app, name="eval")


def print_version(wanted: bool) -> None:
    if wanted:
        print(f"codex {codex.__version__}")
        raise typer.Exit


@app.callback()
def root(
    version: Annotated[
        bool, typer.Option("--version", callback=print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Turn scientific PDFs into knowledge."""


def main() -> None:
    try:
        app(prog_name="codex")
    except CodexError as error:
        print(f"codex: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
