"""`codex library`: one module a command."""

import typer

from codex.cli.library import add, export, remove, reports, search
from codex.cli.library.parameters import QueryCommand

app = typer.Typer(help="Process a whole reference library, and search it.", no_args_is_help=True)
app.command(epilog=add.EXAMPLES)(add.add)
app.command()(reports.status)
app.command(cls=QueryCommand, epilog=search.EXAMPLES)(search.search)
app.command()(reports.stats)
app.command(cls=QueryCommand, epilog=export.EXAMPLES)(export.export)
app.command()(remove.remove)
