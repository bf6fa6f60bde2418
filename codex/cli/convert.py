"""`codex convert` and `codex schema`: commands about saved results."""

from pathlib import Path
from typing import Annotated

import typer

from codex.cli import parameters
from codex.cli.messages import Verbose, complain
from codex.errors import InputError, UsageError, explain
from codex.export import FORMATS, format_of, render

EXAMPLES = """\b
Examples:
  codex convert paper.json --to bibtex
  codex convert paper.json -o tables.xlsx
  codex convert out/ -o reports/ --to html --pdf papers/
"""


def convert(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH",
            readable=False,
            help="JSON files that Codex wrote, folders of them, or - for standard input.",
        ),
    ],
    output: parameters.Output = None,
    to: parameters.To = None,
    images: parameters.Images = False,
    pdf: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="The PDF or its folder, for html's pages and --images."),
    ] = None,
    password: parameters.Password = None,
    verbose: Verbose = False,
) -> None:
    """Write saved results in other formats, without extracting again."""
    from codex.cli.batch import STANDARD_INPUT, source_of
    from codex.cli.destinations import Stream, choose_destination
    from codex.pipeline.inputs import Found, find_inputs
    from codex.pipeline.saved import load, original_of

    named = set(paths)
    inputs = [
        Found(found.path, Path("stdin")) if found.path == STANDARD_INPUT else found
        for found in find_inputs(paths, Path(output) if output else None, (".json",))
        if found.path in named or format_of(found.path.name) is FORMATS["json"]
    ]
    if not inputs:
        raise InputError("there is no saved result to convert", "write some with codex extract -o")
    destination = choose_destination(output, inputs, to or [])
    if images and (pdf is None or isinstance(destination, Stream)):
        raise UsageError("--images cuts figures from the PDF into files", "give --pdf and -o")
    failed = False
    for found, stem in zip(inputs, destination.stems, strict=True):
        try:
            document, original = load(source_of(found)), None
            if pdf:
                file = pdf / found.relative.parent / document.source.name if pdf.is_dir() else pdf
                original = original_of(document, file, password)
            name = stem.name if stem else None
            destination.write(stem, render(document, destination.formats, name, original, images))
        except BrokenPipeError:
            raise
        except Exception as error:
            complain(found.path, explain(error))
            failed = True
    raise typer.Exit(int(failed))


def schema() -> None:
    """Print the JSON Schema of the result."""
    from codex.export.native import json_schema

    print(json_schema(), end="")
