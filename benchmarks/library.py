"""The reference library: what `add` costs, whether it survives kills, and how it scales."""

import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.commands import EXTRACT, cost_of, link_into
from benchmarks.large_library import large
from codex.cli.scores import AsJson, print_scores
from codex.errors import InputError
from codex.library.reports import counts
from codex.library.store import open_library

ADD = [sys.executable, "-m", "codex", "library", "add"]
Folder = Annotated[Path, typer.Argument(exists=True, help="Searched for PDFs.")]

app = typer.Typer(add_completion=False, help=__doc__)
app.command()(large)


@app.command()
def speed(
    folder: Folder,
    count: Annotated[int, typer.Option(min=2, help="PDFs to use.")] = 300,
    as_json: AsJson = False,
) -> None:
    """Two workers against one, add against extract, and no change. Needs a quiet machine."""
    with TemporaryDirectory() as name:
        scratch = Path(name)
        pdfs = link_into(scratch / "in", sorted(folder.rglob("*.pdf"))[:count])
        two = timed(*ADD, pdfs, "--db", scratch / "two.db", "--workers", "2")
        one = timed(*ADD, pdfs, "--db", scratch / "one.db", "--workers", "1")
        extract = timed(*EXTRACT, pdfs, "-o", scratch / "out", "--workers", "2")
        # The same files under more names: what counts now is how many are looked at.
        many = link_into(scratch / "many", (sorted(pdfs.iterdir()) * 1000)[:1000])
        timed(*ADD, many, "--db", scratch / "one.db")
        unchanged = timed(*ADD, many, "--db", scratch / "one.db")
    scores = {
        "add, one worker": one,
        "add, two workers": two,
        "extract, two workers": extract,
        "one worker / two": {"wall": one["wall"] / two["wall"]},
        "add / extract": {clock: two[clock] / extract[clock] for clock in two},
        "add, 1,000 unchanged files": unchanged,
    }
    print_scores("Seconds", scores, as_json)


def timed(*command: str | Path) -> dict[str, float]:
    wall, cpu = cost_of(command)
    return {"wall": wall, "CPU": cpu}


@app.command()
def kills(
    folder: Folder,
    output: Annotated[Path, typer.Argument(help="A new folder for the two libraries.")],
    workers: int = 2,
) -> None:
    """Add once unbroken and once through three kills, and compare every row."""
    output.mkdir(parents=True)
    whole, broken = output / "unbroken.db", output / "killed.db"
    command = [*ADD, str(folder), "--workers", str(workers), "--db"]
    subprocess.run([*command, whole], check=True)
    total = done_in(whole)
    for quarter in (1, 2, 3):
        with subprocess.Popen([*command, broken], start_new_session=True) as run:
            while run.poll() is None and done_in(broken) < total * quarter // 4:
                time.sleep(0.3)
            os.killpg(run.pid, signal.SIGKILL)
        print(f"Killed at {done_in(broken):,} of {total:,}")
    subprocess.run([*command, broken], check=True)
    expected, found = table_digests(whole), table_digests(broken)
    differing = [table for table in expected if expected[table] != found[table]]
    print(f"{len(expected)} tables compared; different: {', '.join(differing) or 'none'}")
    raise typer.Exit(bool(differing))


def done_in(library: Path) -> int:
    with suppress(InputError), open_library(library) as store:
        return counts(store)["done"]
    return 0


def table_digests(library: Path) -> dict[str, list[bytes]]:
    """The index is compared by what it holds, since its segments depend on the order of writing."""
    with closing(sqlite3.connect(library)) as store:
        store.execute("INSERT INTO words (words) VALUES ('integrity-check')")
        tables = store.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'words_*'"
        ).fetchall()
        return {
            table: sorted(
                hashlib.sha256(repr(row).encode()).digest()
                for row in store.execute(f"SELECT * FROM {table}")
            )
            for (table,) in tables
        }


if __name__ == "__main__":
    app()
