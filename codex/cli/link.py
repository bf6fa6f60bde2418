"""`codex link`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from codex.cli import link_options, parameters
from codex.cli.messages import Verbose, complain, plural, printable
from codex.errors import InputError, UsageError, explain
from codex.linking.settings import Linking, Radar
from codex.pipeline.options import Options

if TYPE_CHECKING:
    from codex.document import Document, Table

EXAMPLES = """\b
Examples:
  codex link drugs.csv                      a summary; JSON when piped
  codex link drugs.csv -o linked.xlsx       the table, with identifiers
  codex link lakes.xlsx --kg places --explain
  codex link tables/ --kg places -o out/
"""
SHOWN = 20


def link(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="TABLE", readable=False, help="CSV, TSV or XLSX files, or folders."),
    ],
    kg: parameters.Graphs = None,
    output: parameters.Output = None,
    to: parameters.To = None,
    why: Annotated[bool, typer.Option("--explain", help="Give the reasons for each link.")] = False,
    header: Annotated[
        bool | None,
        typer.Option(
            "--header/--no-header",
            show_default=False,
            help="Whether row 0 names the columns.  [default: unless it holds numbers]",
        ),
    ] = None,
    min_score: link_options.MinScore = Linking.min_score,
    types: link_options.Types = Linking.types,
    radar: link_options.UseRadar = True,
    embedding: link_options.Embedding = None,
    tolerance: link_options.Tolerance = Radar.tolerance,
    k: link_options.K = Radar.k,
    alpha: link_options.Alpha = Radar.alpha,
    verbose: Verbose = False,
) -> None:
    """Link the cells of tables to knowledge graphs, and find their columns' types."""
    from codex.cli.destinations import choose_destination
    from codex.export import render
    from codex.export.identifiers import CELLS_ONLY, with_identifiers
    from codex.pipeline.inputs import find_inputs
    from codex.pipeline.links import link_file
    from codex.pipeline.sheets import ENDINGS

    linking = Linking(
        min_score=min_score,
        types=types,
        radar=Radar(tolerance=tolerance, k=k, alpha=alpha) if radar else None,
        embedding=embedding,
        explain=why,
    )
    inputs = find_inputs(paths, Path(output) if output else None, ENDINGS)
    if not inputs:
        raise InputError("there is no table to link", "name CSV, TSV or XLSX files")
    destination = choose_destination(output, inputs, to or [])
    failed = False
    for found, stem in zip(inputs, destination.stems, strict=True):
        try:
            document = link_file(found.path, kg or Options.graphs, linking, header)
            if sys.stdout.isatty() and not (output or to):
                print(*map(printable, summary(document, why)), sep="\n")
            else:
                files: dict[str, bytes] = {}
                for each in destination.formats:
                    shown = with_identifiers(document) if each.name in CELLS_ONLY else document
                    files |= render(shown, [each], stem.name if stem else None)
                destination.write(stem, files)
        except (BrokenPipeError, UsageError):
            raise
        except Exception as error:
            complain(found.path, explain(error))
            failed = True
    raise typer.Exit(int(failed))


def summary(document: "Document", everything: bool) -> Iterator[str]:
    for table in document.tables:
        links = [(cell, cell.link) for cell in table.cells if cell.link]
        yield f"{document.source.name} {table.label or table.id}: {plural(len(links), 'link')}"
        yield from _lines_of(table)
        for cell, found in links if everything else links[:SHOWN]:
            yield f"  {cell.id} {cell.text} → {found.label} {found.score:.2f} {found.id}"
            yield from (f"      {reason}" for reason in found.reasons)
            if everything:
                yield from (f"      or {each.label} {each.score:.2f}" for each in found.runners_up)
        if len(links) > SHOWN and not everything:
            yield f"  and {len(links) - SHOWN:,} more; -o writes them all"


def _lines_of(table: "Table") -> Iterator[str]:
    described = [
        *((f"column {column.col}", column.type, column.property) for column in table.columns),
        *((f"row {row.row}", row.type, row.property) for row in table.rows),
    ]
    for place, kind, predicate in described:
        parts = {"type": kind, "property": predicate}.items()
        yield f"  {place}: {', '.join(f'{what} {it.label}' for what, it in parts if it)}"
