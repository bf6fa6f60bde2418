"""What goes to standard error: one line for each thing that went wrong, and progress."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

# A file name or a PDF may hold codes that a terminal would obey.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")

verbose = False


def set_verbose(wanted: bool) -> None:
    global verbose
    verbose |= wanted


Verbose = Annotated[
    bool,
    typer.Option(
        "--verbose", "-v", callback=set_verbose, help="Show every warning, and tracebacks."
    ),
]


def printable(text: object) -> str:
    return CONTROL.sub(" ", str(text))


def say(*parts: object) -> None:
    print(*map(printable, parts), sep=": ", file=sys.stderr)


def complain(subject: object, error: Exception) -> None:
    say(subject, error)
    if verbose:
        print(*getattr(error, "__notes__", ()), end="", file=sys.stderr)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@contextmanager
def progress(total: int, shown: bool) -> Iterator[Callable[[], None]]:
    """A bar on a terminal and nothing in a log. Call what it gives after each item."""
    if not (shown and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    with Progress(
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.advance(task)
