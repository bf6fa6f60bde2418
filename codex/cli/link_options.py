"""The options of the commands that link."""

from typing import Annotated

import typer

from codex.linking import settings

MinScore = Annotated[float, typer.Option(metavar="P", help="A link must be likelier than this.")]
Ranking = Annotated[settings.Ranking, typer.Option(help="How a mention's candidates are ranked.")]
Types = Annotated[settings.TypeMethod, typer.Option(help="How a column gets its type.")]
UseRadar = Annotated[bool, typer.Option("--radar/--no-radar", help="Use Radar Station.")]
Embedding = Annotated[
    str | None, typer.Option(metavar="NAME", help="For Radar Station.  [default: the newest]")
]
Tolerance = Annotated[
    float,
    typer.Option(metavar="T", help="Candidates with this share of the top score are ambiguous."),
]
K = Annotated[
    int, typer.Option("--k", metavar="K", help="Nearest entities that Radar Station hears.")
]
Alpha = Annotated[float, typer.Option(metavar="A", help="The weight of what it hears.")]
