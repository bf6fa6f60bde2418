"""Whether time grows in step with the job: five kinds of document, at two sizes each."""

import time

import typer

import codex
from benchmarks import samples
from codex.cli.scores import AsJson, print_scores
from tests.pdfs import pdf

JOBS = {
    "thesis, 100 and 1,000 pages": lambda times: samples.article(100 * times - 2),
    "table, 2,000 and 20,000 cells": lambda times: samples.long_table(2000 * times),
    "prose, 4,000 and 40,000 mentions": lambda times: samples.case_series(4000 * times),
    "review, 400 and 4,000 references": lambda times: samples.review(400 * times),
    "plot, 10,000 and 100,000 points": lambda times: [samples.plot(10_000 * times)],
}


def main(structure_only: bool = False, as_json: AsJson = False) -> None:
    def seconds(data: bytes) -> float:
        start = time.process_time()
        codex.extract(data, structure_only=structure_only)
        return time.process_time() - start

    seconds(pdf(*samples.article(1)))  # loads the models
    scores = {}
    for name, make in JOBS.items():
        small, large = (seconds(pdf(*make(times))) for times in (1, 10))
        scores[name] = {"small": small, "ten times as large": large, "ratio": large / small}
    print_scores("CPU seconds", scores, as_json)


if __name__ == "__main__":
    typer.run(main)
