import os
import subprocess
import sys

import pytest

from tests.pdfs import Page, pdf, prose


@pytest.fixture
def here(tmp_path, monkeypatch):
    """The working folder, which holds a small `paper.pdf`."""
    monkeypatch.chdir(tmp_path)
    page = Page()
    page.paragraph(f"Café doses of 10 g. {prose(80)}")
    (tmp_path / "paper.pdf").write_bytes(pdf(page))
    return tmp_path


@pytest.fixture
def start(here):
    """Starts the real command, in a process group of its own as a shell would."""
    started = []

    def start(*arguments, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "codex", *arguments]
        started.append(subprocess.Popen(command, start_new_session=True, **pipes | options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def run(start):
    """Runs the real command, and gives its status, its output and its lines of messages."""

    def run(*arguments, given=b"", **options):
        process = start(*arguments, **options)
        output, messages = process.communicate(given, timeout=120)
        return process.returncode, output, messages.decode().splitlines()

    return run


@pytest.fixture
def stuck(here):
    """An input that blocks its reader in a system call for ever: a pipe that nobody fills."""
    if not hasattr(os, "mkfifo"):
        pytest.skip("needs named pipes")
    os.mkfifo(here / "stuck.pdf")
    return here / "stuck.pdf"
