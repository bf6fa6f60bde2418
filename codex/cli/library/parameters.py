"""The options that the library's commands share."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

OPTION = re.compile(r"--.*|-[hvo]|-n\d*|-o\S+\.\w+", re.DOTALL)


class QueryCommand(TyperCommand):
    """Takes an argument such as `-80 °C` for words to find, and not for an unknown option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        valued = {
            name
            for option in self.params
            if not getattr(option, "is_flag", True)
            for name in option.opts
        }
        words = [
            f" {arg}"
            if arg.startswith("-") and before not in valued and not OPTION.fullmatch(arg)
            else arg
            for before, arg in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, words)


def repeatable(*names: str, metavar: str = "NAME", help: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=f"Repeatable. {help}")


Db = Annotated[
    Path | None,
    typer.Option(
        envvar="CODEX_SCI_LIBRARY",
        metavar="FILE",
        help="The library.  [default: library.db in the user's data folder]",
    ),
]
Query = Annotated[
    list[str] | None,
    typer.Argument(metavar="QUERY", help='Words, "a phrase", this OR that, NOT this, prefix*.'),
]
Entities = Annotated[
    list[str] | None, repeatable("--entity", help="Mentions this, under any of its names.")
]
Types = Annotated[list[str] | None, repeatable("--type", help="Entities of this type.")]
Parts = Annotated[
    list[str] | None,
    repeatable(
        "--in",
        "--section",
        "--role",
        metavar="PART",
        help="Look only in title, abstract, methods, results, table, caption ...",
    ),
]
Years = Annotated[
    str | None, typer.Option("--year", metavar="YEARS", help="2020, 2015-2020 or 2015-.")
]
Authors = Annotated[list[str] | None, repeatable("--author", help="Smith, or J. Smith.")]
Collections = Annotated[
    list[str] | None, repeatable("--collection", help="A collection, group or sub-folder.")
]
Tags = Annotated[list[str] | None, repeatable("--tag", help="One of your tags.")]
