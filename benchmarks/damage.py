"""Truncated and altered PDFs through `codex extract`: each must give a result or one clear line."""

import os
import random
import subprocess
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import psutil
import typer

from benchmarks import samples
from benchmarks.commands import EXTRACT
from codex.cli.scores import AsJson, print_scores
from tests.pdfs import pdf

EXAMPLE = Path(__file__).parents[1] / "examples" / "paper.pdf"
DIGITS = b"0123456789"
TIMEOUT = "60"

EXTRACTED, REFUSED = "extracted", "refused in one line"
# Words of a message, and the fault that they give away.
SYMPTOMS = {"fault in Codex": "internal error", "timed out": "hang", " died ": "crash"}
UNACCOUNTED, STRAY_LINE, LEFT_BEHIND = "unaccounted for", "stray line", "left behind"
FAULTS = [*SYMPTOMS.values(), UNACCOUNTED, STRAY_LINE, LEFT_BEHIND]


def main(
    count: int = 2000,
    seed: int = 0,
    structure_only: bool = False,
    keep: Annotated[
        Path | None, typer.Option(help="A folder for inputs that show a fault.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    # Without compression, a changed byte lands in the text, a font or a coordinate.
    originals = [
        EXAMPLE.read_bytes(),
        pdf(*samples.article(1)),
        pdf(*samples.article(1), pageCompression=0),
        pdf(samples.chapter(1), samples.plot(30), pageCompression=0),
    ]
    inputs = {
        f"{number}.pdf": damage(originals, random.Random(number))
        for number in range(seed, seed + count)
    }
    with TemporaryDirectory() as scratch:
        findings = extract_all(inputs, Path(scratch), ["--structure-only"] * structure_only)
    faults = [(kind, subject, line) for kind, subject, line in findings if kind in FAULTS]
    for kind, subject, line in faults:
        typer.echo(f"{kind}: {line or subject}", err=True)
        if keep and subject in inputs:
            keep.mkdir(parents=True, exist_ok=True)
            (keep / subject).write_bytes(inputs[subject])
    counts = Counter(kind for kind, _, _ in findings)
    scores = {kind: {"count": counts[kind]} for kind in (EXTRACTED, REFUSED, *FAULTS)}
    print_scores(f"{count:,} damaged PDFs", scores, as_json)
    raise typer.Exit(1 if faults else 0)


def damage(originals: list[bytes], chance: random.Random) -> bytes:
    data = bytearray(chance.choice(originals))
    changes = chance.choice([1, 3, 10, 30, 100])
    match chance.choice(["truncate", "bytes", "digits", "gap"]):
        case "truncate":
            del data[chance.randrange(len(data)) :]
        case "bytes":
            for place in chance.sample(range(len(data)), changes):
                data[place] = chance.randrange(256)
        case "digits":  # the syntax holds, so the damage reaches the later stages
            places = [place for place, byte in enumerate(data) if byte in DIGITS]
            for place in chance.sample(places, changes):
                data[place] = chance.choice(DIGITS + b"-.")
        case "gap":
            start = chance.randrange(len(data))
            del data[start : start + 20 * changes]
    return bytes(data)


def extract_all(
    inputs: dict[str, bytes], scratch: Path, options: list[str]
) -> list[tuple[str, str, str]]:
    """What became of each input, and anything else that the run left: kind, subject, message."""
    for name, data in inputs.items():
        (scratch / name).write_bytes(data)
    ran = subprocess.run(
        [*EXTRACT, ".", "-o", "out", "--timeout", TIMEOUT, *options],
        cwd=scratch,
        env=os.environ | {"TMPDIR": str(scratch), "PYTHONPATH": str(Path(__file__).parents[1])},
        stderr=subprocess.PIPE,
        text=True,
    )
    *lines, _summary = ran.stderr.splitlines()
    messages = {line.partition(": ")[0]: line for line in lines}
    findings = [
        (STRAY_LINE, "", line)
        for line in lines
        if (subject := line.partition(": ")[0]) not in inputs or messages[subject] is not line
    ]
    outputs = {name: (scratch / "out" / name).with_suffix(".json") for name in inputs}
    for name, output in outputs.items():
        line = messages.get(name, "")
        findings.append((verdict(output.exists(), line), name, line))
    expected = {scratch / "out", *outputs.values(), *(scratch / name for name in inputs)}
    strays = [str(path) for path in scratch.rglob("*") if path not in expected]
    for process in psutil.process_iter(["cwd", "name"]):
        if process.info["cwd"] == str(scratch.resolve()):
            strays.append(f"process {process.pid}, {process.info['name']}")
    return findings + [(LEFT_BEHIND, stray, "") for stray in strays]


def verdict(written: bool, message: str) -> str:
    if written == bool(message):
        return UNACCOUNTED
    if written:
        return EXTRACTED
    return next((fault for words, fault in SYMPTOMS.items() if words in message), REFUSED)


if __name__ == "__main__":
    typer.run(main)
