"""CPU time of Codex and of liteparse on the same PDFs, start-up and workers included."""

from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import pypdfium2
import typer

from benchmarks.commands import EXTRACT, cpu_seconds, link_into
from codex.cli.scores import AsJson, print_scores

PEER = "liteparse"


def main(
    folders: Annotated[list[Path], typer.Argument(exists=True, help="Searched for PDFs.")],
    liteparse: Annotated[Path, typer.Option(exists=True, help="liteparse's `lit` program.")],
    rounds: Annotated[int, typer.Option(min=1, help="The median of these is reported.")] = 3,
    full: Annotated[bool, typer.Option(help="Also time entities and links.")] = True,
    as_json: AsJson = False,
) -> None:
    pdfs = [pdf for folder in folders for pdf in sorted(folder.rglob("*.pdf"))]
    pages = sum(map(page_count, pdfs))
    with TemporaryDirectory() as scratch:
        inputs, output = link_into(Path(scratch, "in"), pdfs), Path(scratch, "out")
        peer = [liteparse, "batch-parse", inputs, output, "--quiet"]
        codex = [*EXTRACT, inputs, "-o", output, "--workers", "1"]
        commands = {
            PEER: [*peer, "--format", "markdown", "--no-ocr"],
            "codex --structure-only": [*codex, "--structure-only"],
            **({"codex": codex} if full else {}),
        }
        # The tools take turns, so that a change in the machine's load falls on all of them.
        times = [{name: cpu_seconds(*c) for name, c in commands.items()} for _ in range(rounds)]
    seconds = {name: median(one_round[name] for one_round in times) for name in commands}
    scores = {
        name: {"CPU s": spent, "ms a page": 1000 * spent / pages, "ratio": spent / seconds[PEER]}
        for name, spent in seconds.items()
    }
    print_scores(f"{len(pdfs):,} PDFs, {pages:,} pages", scores, as_json)


def page_count(pdf: Path) -> int:
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return len(document)


if __name__ == "__main__":
    typer.run(main)
