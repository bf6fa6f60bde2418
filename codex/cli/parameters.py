"""The options that several commands share."""

from typing import Annotated

import typer

from codex import choices
from codex.export import FORMATS
from codex.pipeline import options

Output = Annotated[
    str | None,
    typer.Option(
        "--output", "-o", metavar="PATH", help="A folder, or a file whose ending is the format."
    ),
]
To = Annotated[
    list[str] | None,
    typer.Option(metavar="FORMAT", help=f"Repeatable. One of: {' '.join(FORMATS)}."),
]
Images = Annotated[bool, typer.Option("--images", help="Save each figure as a PNG. Needs -o.")]
Pages = Annotated[
    str | None, typer.Option(metavar="RANGES", help="Read only these pages, such as 1-3,7.")
]
Password = Annotated[
    str | None,
    typer.Option(envvar="CODEX_SCI_PASSWORD", metavar="TEXT", help="Opens an encrypted PDF."),
]
Reader = Annotated[
    choices.Reader, typer.Option(help="The PDF library; auto tries pdfminer when PDFium fails.")
]
Labeller = Annotated[choices.Labeller, typer.Option(help="How lines get their labels.")]
Tables = Annotated[choices.TableMethod, typer.Option(help="How tables are cut into cells.")]
Models = Annotated[
    list[str] | None,
    typer.Option(
        "--model",
        metavar="NAME",
        help="Repeatable. builtin, or a file from `codex train entities`.  [default: builtin]",
    ),
]
Graphs = Annotated[
    list[str] | None,
    typer.Option("--kg", metavar="NAME", help="Repeatable. Graphs to link to.  [default: builtin]"),
]
StructureOnly = Annotated[
    bool, typer.Option("--structure-only", help="No entities, links, relations or results.")
]
Workers = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Processes to use.  [default: one a core]")
]
Gazetteers = Annotated[
    list[str] | None,
    typer.Option(
        "--gazetteer", metavar="FILE", help="Repeatable. Your own names: a list, or CSV with types."
    ),
]
Domain = Annotated[options.Domain, typer.Option(help="The field, which picks the entity taggers.")]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", help="Time allowed for one document.")]
MaxMemory = Annotated[float, typer.Option(metavar="MB", help="Memory allowed for one worker.")]
