"""Whether memory grows from file to file: early and late in one long run."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import psutil
import typer

import codex
from benchmarks.commands import EXTRACT, link_into
from codex.cli.scores import AsJson, print_scores
from codex.pipeline.limits import MEGABYTE

Samples = Iterator[tuple[int, float]]
"""Pairs of the number of documents done and the megabytes in use."""


def main(
    folder: Annotated[Path, typer.Argument(exists=True, help="Searched for PDFs.")],
    count: Annotated[int, typer.Option(min=10, help="Documents in the run.")] = 2000,
    structure_only: bool = False,
    in_process: Annotated[
        bool, typer.Option(help="Loop over codex.extract, where no worker is ever replaced.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    # Every tenth of the run holds the same PDFs, so that the first and the last compare fairly.
    tenth = count // 10
    pdfs = sorted(folder.rglob("*.pdf"))
    series = [pdfs[number % len(pdfs)] for number in range(tenth)] * 10
    samples = list((watch_loop if in_process else watch_command)(series, structure_only))
    early = max(used for done, used in samples if done <= tenth)
    late = max(used for done, used in samples if done > 9 * tenth)
    scores = {f"first {tenth:,}": early, f"last {tenth:,}": late, "ratio": late / early}
    print_scores(f"{len(series):,} documents", {"peak MB": scores}, as_json)


def watch_loop(series: list[Path], structure_only: bool) -> Samples:
    for done, pdf in enumerate(series, 1):
        codex.extract(pdf, structure_only=structure_only)
        yield done, psutil.Process().memory_info().rss / MEGABYTE


def watch_command(series: list[Path], structure_only: bool) -> Samples:
    with TemporaryDirectory() as scratch:
        inputs, output = link_into(Path(scratch, "in"), series), Path(scratch, "out")
        options = ["--workers", "1", *["--structure-only"] * structure_only]
        command = psutil.Popen([*EXTRACT, inputs, "-o", output, *options])
        while command.poll() is None:
            with suppress(psutil.NoSuchProcess):
                used = sum(p.memory_info().rss for p in (command, *command.children(True)))
                yield len(list(output.glob("*.json"))), used / MEGABYTE
            time.sleep(0.1)
        if command.returncode:
            raise subprocess.CalledProcessError(command.returncode, command.args)


if __name__ == "__main__":
    typer.run(main)
