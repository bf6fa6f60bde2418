"""Codex beside its peers on one folder of PDFs: CPU time, a cold start and, with JATS, accuracy."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import Annotated

import pypdfium2
import typer

import codex
from benchmarks.commands import EXTRACT, Command, cost_of, link_into
from benchmarks.markdown import read_markdown
from benchmarks.peers import TOOLS
from codex.cli.evaluate.batch import Split
from codex.cli.scores import AsJson, print_scores
from codex.corpora.jats import read_jats
from codex.corpora.pairs import Pair, list_pairs
from codex.document import Document
from codex.evaluation.articles import score_article

YARDSTICK = "liteparse"
FIGURES = "title", "body", "headings", "captions", "tables"  # those that Markdown can hold
LONG_RUN = 120  # CPU seconds; a run this long is steady enough not to be repeated
USUAL_PAGES = 10


def main(
    data: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="A folder of PDFs.")],
    peers: Annotated[Path, typer.Option(exists=True, help="The peers' virtual environment.")],
    split: Split = None,
    skip: Annotated[list[str] | None, typer.Option(metavar="TOOL", help="Repeatable.")] = None,
    rounds: Annotated[int, typer.Option(min=1, help="The median of these is reported.")] = 3,
    plot: Annotated[Path | None, typer.Option(help="Write the plot here; needs JATS.")] = None,
    as_json: AsJson = False,
) -> None:
    pairs = list_pairs(data, split) if split or plot or any(data.glob("*.*xml*")) else []
    pdfs = [pair.pdf for pair in pairs] or sorted(data.rglob("*.pdf"))
    pages = {pdf: page_count(pdf) for pdf in pdfs}
    usual = min(pdfs, key=lambda pdf: abs(pages[pdf] - USUAL_PAGES))
    with TemporaryDirectory() as scratch:
        many, one = (
            commands(peers, link_into(Path(scratch, name), inputs), skip or [])
            for name, inputs in (("many", pdfs), ("one", [usual]))
        )
        cold, seconds = take_turns(one, rounds, "wall"), take_turns(many, rounds, "cpu")
        scores = {
            tool: {
                "ms a page": 1000 * spent / sum(pages.values()),
                f"times {YARDSTICK}": spent / seconds[YARDSTICK],
                "cold start, s": cold[tool],
                **accuracy(Path(scratch, f"many {tool}"), pairs),
            }
            for tool, spent in seconds.items()
        }
    print_scores(f"{len(pdfs):,} PDFs, {sum(pages.values()):,} pages", scores, as_json)
    if plot:
        from benchmarks.plot import plot as draw

        draw({tool: (row["ms a page"], row["mean"]) for tool, row in scores.items()}, plot)


def commands(peers: Path, inputs: Path, skipped: Sequence[str]) -> dict[str, Command]:
    """Each tool's command, whose last argument is a folder of its own beside `inputs`."""
    python = peers / "bin" / "python", "-P", Path(__file__).with_name("peers.py")
    liteparse = peers / "bin" / "lit", "batch-parse", "--format", "markdown", "--no-ocr", "--quiet"
    starts = {
        YARDSTICK: [*liteparse, inputs],
        "codex --structure-only": [*EXTRACT, inputs, "--structure-only", "--workers", "1", "-o"],
        "codex": [*EXTRACT, inputs, "--workers", "1", "-o"],
        **{tool: [*python, tool, inputs] for tool in TOOLS},
    }
    return {
        tool: [*start, f"{inputs} {tool}"] for tool, start in starts.items() if tool not in skipped
    }


def take_turns(tools: dict[str, Command], rounds: int, clock: str) -> dict[str, float]:
    """Median seconds. The tools take turns, so that a change in the machine's load falls on all."""
    times: dict[str, list[float]] = {tool: [] for tool in tools}
    for _ in range(rounds):
        for tool, command in tools.items():
            if max(times[tool], default=0) < LONG_RUN:
                times[tool].append(getattr(cost_of(command), clock))
    return {tool: median(own) for tool, own in times.items()}


def accuracy(output: Path, pairs: list[Pair]) -> dict[str, float]:
    scores = []
    for number, pair in enumerate(pairs):
        truth = read_jats(pair.truth)
        scores.append(score_article(result(output, number, truth), truth))
    means = {
        figure: fmean(values)
        for figure in FIGURES
        if (values := [own[figure] for own in scores if figure in own])
    }
    return means | {"mean": fmean(means.values())} if means else {}


def result(output: Path, number: int, truth: Document) -> Document:
    for path in output.glob(f"{number:05}.*"):
        if path.suffix == ".json":
            return codex.load(path)
        return read_markdown(path.read_text("utf-8"), truth)
    return Document(source=truth.source)


def page_count(pdf: Path) -> int:
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return len(document)


if __name__ == "__main__":
    typer.run(main)
