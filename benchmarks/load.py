"""Many clients at once against `codex serve`, beside `codex extract` on the same files.

A tenth of the files are broken, and one worker is killed halfway. An answer is right if it has the
bytes that the command wrote. A refusal is right if it has the cause that the command printed.
"""

import os
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated, NamedTuple

import httpx
import psutil
import typer

from benchmarks.commands import EXTRACT, link_into
from benchmarks.serving import cpu_so_far, served
from codex.cli.scores import AsJson, print_scores
from codex.pipeline.limits import MEGABYTE

BROKEN_EVERY = 10
BREAKAGES = (
    lambda data: data[: len(data) // 2],
    lambda data: b"<html><body>Sign in to read this article</body></html>",
    lambda data: data[:16] + bytes(len(data)) + b"\n%%EOF",
    lambda data: b"",
)
RIGHT, REFUSED, WRONG = "right answers", "right refusals", "wrong"


class Reply(NamedTuple):
    verdict: str
    retries: int  # after a 503
    seconds: float
    server_megabytes: float
    all_megabytes: float
    worker_megabytes: float  # of the largest


def main(
    folders: Annotated[list[Path], typer.Argument(exists=True, help="Searched for PDFs.")],
    requests: Annotated[int, typer.Option(min=BROKEN_EVERY)] = 500,
    clients: Annotated[int, typer.Option(min=1)] = 16,
    workers: Annotated[int, typer.Option(min=1)] = 2,
    queue: Annotated[int, typer.Option(min=0, help="Make it small to see 503s.")] = 32,
    as_json: AsJson = False,
) -> None:
    pdfs = [pdf for folder in folders for pdf in sorted(folder.rglob("*.pdf"))]
    with TemporaryDirectory() as scratch:
        inputs = link_into(Path(scratch, "in"), list(islice(cycle(pdfs), requests)))
        files, expected = sorted(inputs.iterdir()), Path(scratch, "out")
        for file, breakage in zip(files[BROKEN_EVERY - 1 :: BROKEN_EVERY], cycle(BREAKAGES)):
            data = breakage(file.read_bytes())
            file.unlink()  # a link to the user's own file
            file.write_bytes(data)

        # Both clocks include the start.
        start, command = time.perf_counter(), [*EXTRACT, inputs, "-o", expected]
        run = subprocess.run([*command, "--workers", str(workers)], capture_output=True, text=True)
        command_cost = time.perf_counter() - start, sum(os.times()[2:4])
        start = time.perf_counter()
        with served("--workers", str(workers), "--queue", str(queue)) as (client, server):

            def ask(file: Path) -> Reply:
                if file == files[requests // 2]:
                    server.children()[0].kill()
                return judged(file, client, server, expected, run.stderr)

            with ThreadPoolExecutor(clients) as threads:
                replies = list(threads.map(ask, files))
            server_cost = time.perf_counter() - start, cpu_so_far(server)

    verdicts = Counter(reply.verdict for reply in replies)
    scores = {
        "replies": {
            **{verdict: verdicts[verdict] for verdict in (RIGHT, REFUSED, WRONG)},
            "503s": sum(reply.retries for reply in replies),
            "median s": median(reply.seconds for reply in replies),
        },
        **{
            clock: {"command": alone, "server": serving, "throughput": alone / serving}
            for clock, alone, serving in zip(
                ("wall s", "CPU s"), command_cost, server_cost, strict=True
            )
        },
        "MB, server": by_quarter([reply.server_megabytes for reply in replies]),
        "MB, with workers": by_quarter([reply.all_megabytes for reply in replies]),
        "MB, largest worker": by_quarter([reply.worker_megabytes for reply in replies]),
    }
    title = f"{requests} requests, {clients} clients, {workers} workers"
    if as_json:
        print_scores(title, scores, as_json)
    else:
        print(title)
        for name, figures in scores.items():
            print(f"{name}:", ", ".join(f"{key} {value:.4g}" for key, value in figures.items()))
    raise typer.Exit(1 if verdicts[WRONG] else 0)


def judged(
    file: Path, client: httpx.Client, server: psutil.Process, expected: Path, complaints: str
) -> Reply:
    start, retries, upload = time.perf_counter(), 0, {"file": (file.name, file.read_bytes())}
    while (reply := client.post("/v1/extract", files=upload)).status_code == 503:
        retries += 1
        time.sleep(float(reply.headers["Retry-After"]))
    seconds, written = time.perf_counter() - start, expected / f"{file.stem}.json"
    if written.exists():
        verdict = RIGHT if reply.content == written.read_bytes() else WRONG
    elif reply.status_code == 422:
        cause = reply.json()["detail"].partition(";")[0]
        verdict = REFUSED if f"{file.name}: {cause}" in complaints else WRONG
    else:
        verdict = WRONG
    if verdict == WRONG:
        typer.echo(f"{file.resolve()}: {reply.status_code} {reply.text:.200}", err=True)
    own, workers = megabytes(server), list(map(megabytes, server.children()))
    return Reply(verdict, retries, seconds, own, own + sum(workers), max(workers, default=0))


def megabytes(process: psutil.Process) -> float:
    with suppress(psutil.NoSuchProcess):
        return process.memory_info().rss / MEGABYTE
    return 0


def by_quarter(values: list[float]) -> dict[str, float]:
    """The peak in each quarter of the requests."""
    size = len(values)
    return {f"quarter {n + 1}": max(values[size * n // 4 : size * (n + 1) // 4]) for n in range(4)}


if __name__ == "__main__":
    typer.run(main)
