"""What each command and Python call costs, start-up included, on a small and a large input."""

import json
import os
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.commands import cost_of, link_into
from codex.cli.scores import AsJson, print_scores

# In order: later ones use what earlier ones wrote.
COMMANDS = (
    "--help",
    "extract papers/00000.pdf -o paper.json",
    "extract papers/00000.pdf -o paper.html",
    "inspect papers/00000.pdf -o pages",
    "convert paper.json -o paper.jats.xml",
    "library add papers --workers 1",
    "library search patients",
    "library stats",
    "library export -o library.csv",
    "kg add things things.csv",
    "kg embed things --model rotate",
    "kg search things zorba",
    "link table.csv --kg things",
    "train entities texts.jsonl -o model.npz",
)
CALLS = (
    "",
    "codex.extract('papers/00000.pdf')",
    "list(codex.extract_many('papers', workers=1))",
    "codex.save(codex.load('paper.json'), 'paper.xlsx')",
    "codex.load('paper.json').to_spacy()",
    "codex.link('table.csv', graphs='things')",
)
SYLLABLES = [consonant + vowel for consonant in "bdgklmnprstvz" for vowel in "aeiou"]

Pdf = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]


def main(small: Pdf, large: Pdf, as_json: AsJson = False) -> None:
    """Beside the two PDFs, the other large inputs are ten times the small ones."""
    scores: dict[str, dict[str, float]] = {}
    pdfs = {"small": (small.resolve(), 1), "large": (large.resolve(), 10)}
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
    for size, (pdf, times) in pdfs.items():
        with TemporaryDirectory() as scratch:
            os.chdir(scratch)
            os.environ["CODEX_SCI_HOME"] = scratch
            link_into(Path("papers"), [pdf])
            write_inputs(times)
            runs = {f"codex {line}": ["-m", "codex", *line.split()] for line in COMMANDS}
            runs |= {call or "import codex": ["-c", f"import codex; {call}"] for call in CALLS}
            for name, arguments in runs.items():
                scores.setdefault(name, {})[size] = cost_of([sys.executable, *arguments]).cpu
            os.chdir(pdf.parent)
    print_scores("CPU seconds", scores, as_json)


def write_inputs(times: int) -> None:
    """A graph of 5,000 entities, a table of 500 rows and 200 annotated texts, so many times."""
    random = Random(0)
    names = ["".join(random.choices(SYLLABLES, k=4)).title() for _ in range(5000 * times)]
    things = (f"e{n},{name},kind{n % 9},e{n // 20}" for n, name in enumerate(names))
    Path("things.csv").write_text("\n".join(["id,label,type,part of", *things]))
    rows = (f"{names[n]},{names[n // 20]},{n}" for n in range(0, len(names), 9)[: 500 * times])
    Path("table.csv").write_text("\n".join(["Thing,Part of,Count", *rows]))
    texts = (
        {"text": f"We ran {name} on {n} samples.", "entities": [[7, 7 + len(name), "tool"]]}
        for n, name in enumerate(names[: 200 * times])
    )
    Path("texts.jsonl").write_text("\n".join(map(json.dumps, texts)))


if __name__ == "__main__":
    typer.run(main)
