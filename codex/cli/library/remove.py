"""`codex library remove`."""

from typing import Annotated

import typer

from codex.cli.library.parameters import Db
from codex.cli.messages import Verbose, complain, plural, say
from codex.errors import InputError, UsageError


def remove(
    targets: Annotated[
        list[str] | None,
        typer.Argument(metavar="WHAT", help="Sources, PDFs, citation keys, DOIs or checksums."),
    ] = None,
    db: Db = None,
    spare: Annotated[
        bool, typer.Option("--spare", help="Drop the results kept for files that have gone.")
    ] = False,
    verbose: Verbose = False,
) -> None:
    """Take sources or papers out of the library. Your files stay as they are."""
    from codex.cli.library.adding import say_waiting
    from codex.library import removing
    from codex.library.store import edit_library

    if not (targets or spare):
        raise UsageError("there is nothing to remove", "name a source or a paper")
    removed, failed = 0, False
    with edit_library(db, create=False, on_wait=say_waiting) as store:
        for target in targets or ():
            try:
                removed += removing.remove(store, target)
            except InputError as error:
                complain(target, error)
                failed = True
        if spare:
            say(f"{plural(removing.forget_spares(store), 'spare result')} dropped")
        removing.forget_names(store)
    if removed or (targets and not failed):
        say(f"{plural(removed, 'paper')} removed")
    raise typer.Exit(int(failed))
