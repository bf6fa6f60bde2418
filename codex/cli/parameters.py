"""The options that several commands share."""

from typing import Annotated

import typer

from codex.pipeline import options

Pages = Annotated[
    str | None, typer.Option(metavar="RANGES", help="Read only these pages, such as 1-3,7.")
]
Password = Annotated[
    str | None,
    typer.Option(envvar="CODEX_SCI_PASSWORD", metavar="TEXT", help="Opens an encrypted PDF."),
]
Reader = Annotated[
    options.Reader, typer.Option(help="The PDF library; auto tries pdfminer when PDFium fails.")
]
Labeller = Annotated[options.Labeller, typer.Option(help="How lines get their labels.")]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", help="Time allowed for one document.")]
MaxMemory = Annotated[float, typer.Option(metavar="MB", help="Memory allowed for one worker.")]
