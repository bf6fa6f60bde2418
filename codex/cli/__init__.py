"""The command line: parse, call, present.

Each command imports what it needs when it runs, so that `--help` answers at once.
"""

import os
import signal
import sys
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

import codex
from codex.cli import convert, evaluate, extract, inspect, kg, library, link, serve, train
from codex.cli.messages import Verbose, complain
from codex.errors import explain
from codex.pipeline.inputs import ENDINGS

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(epilog=extract.EXAMPLES)(extract.extract)
app.command(epilog=link.EXAMPLES)(link.link)
app.command(epilog=inspect.EXAMPLES)(inspect.inspect)
app.command(epilog=convert.EXAMPLES)(convert.convert)
app.command()(convert.schema)
app.command(epilog=serve.EXAMPLES)(serve.serve)
app.add_typer(kg.app, name="kg")
app.add_typer(library.app, name="library")
app.add_typer(train.app, name="train")
app.add_typer(evaluate.app, name="eval")


def print_version(wanted: bool) -> None:
    if wanted:
        print(f"codex {codex.__version__}")
        raise typer.Exit


@app.callback(epilog=extract.EXAMPLES)
def root(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=print_version, is_eager=True, help="Show the version and exit."
        ),
    ] = False,
    verbose: Verbose = False,
) -> None:
    """Turn scientific PDFs into knowledge."""


def as_path(argument: str) -> str:
    """A file such as `-draft.pdf`, which `*.pdf` may bring in, is not an option."""
    dashed = argument.startswith("-") and argument.lower().endswith(ENDINGS)
    return f"./{argument}" if dashed and os.path.exists(argument) else argument


def main() -> None:
    sys.argv[1:] = map(as_path, sys.argv[1:])
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by whoever started the command
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115
    # Being told to end unwinds as Ctrl-C does: workers are killed and drafts removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # So does closing the terminal, unless nohup has asked to carry on.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack a character
    try:
        app(prog_name="codex")
    except Exception as error:
        failure = explain(error)
        complain("codex", failure)
        with suppress(OSError):
            sys.stdout.close()  # or a full disk would be reported again on the way out
        sys.exit(failure.exit_status)
