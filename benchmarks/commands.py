"""Running a command as a user would, and what it cost."""

import os
import subprocess
import sys
from pathlib import Path

EXTRACT = [sys.executable, "-m", "codex", "extract"]


def cpu_seconds(*command: str | Path) -> float:
    """User and system time of a command that must succeed, with all the processes it starts."""
    before = os.times()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def link_into(folder: Path, pdfs: list[Path]) -> Path:
    """A new folder that holds just these PDFs, in this order; one may come several times."""
    folder.mkdir()
    for number, pdf in enumerate(pdfs):
        (folder / f"{number:05}.pdf").symlink_to(pdf.resolve())
    return folder
