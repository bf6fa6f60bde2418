"""What every benchmark command shares: its data argument, and scores as a table or JSON."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

Data = Annotated[Path, typer.Argument(exists=True, metavar="DATA", help="The corpus.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]

Scores = Mapping[str, Mapping[str, float | None]]
"""Row name to column name to value, such as {"disease": {"precision": 0.9, "count": 12}}."""


def print_scores(title: str, scores: Scores, as_json: bool) -> None:
    if as_json:
        print(json.dumps(scores, indent=2))
        return
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = list(dict.fromkeys(name for row in scores.values() for name in row))
    table = Table(title, *(Column(name, justify="right") for name in columns), box=box.SIMPLE_HEAD)
    for name, row in scores.items():
        table.add_row(name, *(format_score(row.get(column)) for column in columns))
    Console(markup=False, emoji=False).print(table)


def format_score(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,}" if isinstance(value, int) else f"{value:.3f}"
