"""Running a command as a user would, and what it cost."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]

EXTRACT = [sys.executable, "-m", "codex", "extract"]
NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1"}  # of onnxruntime, which pymupdf4llm loads


class Cost(NamedTuple):
    wall: float
    cpu: float  # user and system time, with all the processes that the command starts


def cost_of(command: Command) -> Cost:
    """The seconds that a command takes. It must succeed."""
    before = os.times()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | NO_TELEMETRY)
    after = os.times()
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return Cost(after.elapsed - before.elapsed, cpu)


def link_into(folder: Path, pdfs: list[Path]) -> Path:
    """A new folder that holds just these PDFs, in this order; one may come several times."""
    folder.mkdir()
    for number, pdf in enumerate(pdfs):
        (folder / f"{number:05}.pdf").symlink_to(pdf.resolve())
    return folder
