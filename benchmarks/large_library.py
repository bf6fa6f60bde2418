"""A library of any size, generated from a real one: the coordinator's memory, and search times.

Each paper has a real paper's text, entities and references, so words are as common as they really
are, under its own title and an abstract of invented words, so the vocabulary keeps growing. Only
the extraction is left out: the papers are listed, sent to a worker and stored as any others.
"""

import json
import random
import statistics
import string
import time
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Annotated

import psutil
import typer

from codex.cli.scores import AsJson, print_scores
from codex.library.listing import list_source
from codex.library.reading import read_due
from codex.library.records import Job, Record, record_of, unpack
from codex.library.reports import stats
from codex.library.search import Filters, search
from codex.library.sources import source_at
from codex.library.store import edit_library, open_library
from codex.pipeline.limits import MEGABYTE, Budget
from codex.pipeline.pool import run_isolated

FILES_PER_FOLDER = 500
COPIES_IN_A_ROW = 10  # so that generating costs less than storing
SEARCHES = {
    "metformin": Filters(),
    "IL-6": Filters(),
    "C++": Filters(),
    "patients": Filters(),
    "results": Filters(),
    "the": Filters(),
    "of the": Filters(),
    "immuno*": Filters(),
    "con*": Filters(),
    "cell growth": Filters(),
    '"quality of life"': Filters(),
    "effect of temperature on the growth rate": Filters(),
    "data analysis": Filters(parts=["methods"], years="2015-"),
    "mean": Filters(parts=["table", "caption"], collections=["3"]),
    "study": Filters(authors=["Wang"]),
    "": Filters(entities=["infection"], types=["chemical"]),
}


def large(
    seeds: Annotated[Path, typer.Argument(exists=True, help="A library of real papers.")],
    output: Annotated[Path, typer.Argument(help="A folder for the new one; 200 kB a paper.")],
    papers: Annotated[int, typer.Option(min=10)] = 20_000,
    as_json: AsJson = False,
) -> None:
    """Generate a large library and search it. If it is there already, only search."""
    library = output / "library.db"
    if not library.exists():
        print_scores("Adding", fill(library, stubs(output / "files", papers), seeds), as_json)
    times = {}
    for text, only in SEARCHES.items():
        named = [name for name, value in vars(only).items() if value]
        times[" + ".join(filter(None, [text, *named]))] = time_search(library, text, only)
    with open_library(library) as store:
        start = time.process_time()
        stats(store)
        times["(stats)"] = {"CPU ms": round(1000 * (time.process_time() - start))}
    print_scores("Search, median of 5", times, as_json)


def stubs(folder: Path, count: int) -> Path:
    for number in range(count):
        path = folder / str(number // FILES_PER_FOLDER) / f"{number}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(str(number))
    return folder


def fill(library: Path, files: Path, seeds: Path) -> dict[str, dict[str, float]]:
    run = partial(
        run_isolated,
        partial(generate, seeds=seeds),
        workers=1,
        budget=Budget(),
        prepare=partial(time.sleep, 0),
    )
    start, megabytes = time.process_time(), []
    with edit_library(library) as store:
        list_source(store, source_at(files), lambda: None, print)
        for _, error in read_due(store, run, "generated"):
            assert error is None, error
            megabytes.append(psutil.Process().memory_info().rss / MEGABYTE)
    count, tenth = len(megabytes), len(megabytes) // 10
    figures = {
        "coordinator's MB, first tenth": max(megabytes[:tenth]),
        "coordinator's MB, last tenth": max(megabytes[-tenth:]),
        "coordinator's CPU ms a paper": 1000 * (time.process_time() - start) / count,
        "kB a paper": library.stat().st_size / 1000 / count,
    }
    return {name: {f"{count:,} papers": value} for name, value in figures.items()}


def generate(job: Job, seeds: Path) -> Record:
    rng = random.Random(job.paper)
    chosen = documents(seeds)[job.paper // COPIES_IN_A_ROW % len(documents(seeds))]
    real = record_in(chosen)
    invented = ["".join(rng.choices(string.ascii_lowercase, k=8)) for _ in range(60)]
    own = {
        "title": " ".join(invented[:8]),
        "abstract": " ".join(invented[8:]),
        "doi": f"10.5555/{job.paper}",
    }
    return real._replace(metadata=json.dumps(json.loads(real.metadata) | own))


@cache
def documents(seeds: Path) -> list[bytes]:
    with open_library(seeds) as store:
        return [packed for (packed,) in store.execute("SELECT json FROM documents ORDER BY sha256")]


@lru_cache(maxsize=1)
def record_in(packed: bytes) -> Record:
    return record_of(unpack(packed))


def time_search(library: Path, text: str, only: Filters) -> dict[str, float]:
    """Each time on a new connection, as the command does."""
    wall, cpu = [], []
    for _ in range(5):
        start, cpu_start = time.perf_counter(), time.process_time()
        with open_library(library) as store:
            hits = list(search(store, text, only))
        wall.append(time.perf_counter() - start)
        cpu.append(time.process_time() - cpu_start)
    milliseconds = {"wall ms": wall, "CPU ms": cpu}
    return {"hits": len(hits)} | {
        name: round(1000 * statistics.median(times)) for name, times in milliseconds.items()
    }
