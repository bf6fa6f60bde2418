"""Hangs, crashes, signals, full disks and closed pipes, through the real command."""

import errno
import os
import signal
from pathlib import Path

import psutil
import pytest

from codex.cli import destinations
from codex.cli.batch import Batch
from codex.errors import OutputError
from codex.pipeline.limits import Budget
from codex.pipeline.options import Options
from tests.pipeline.hazards import ends

EXTRACT = ("extract", "--structure-only", "--workers", "1")


@pytest.mark.parametrize(
    ("limit", "words"),
    [("--timeout=0.2", "timed out after 0.2 s"), ("--max-memory=1", "more than 1 MB of memory")],
)
def test_limits_hold_for_a_single_file(run, here, stuck, limit, words):
    status, _, [message] = run(*EXTRACT, "stuck.pdf", "-o", "out", limit)
    assert status == 1
    assert message.startswith("stuck.pdf: ")
    assert words in message
    assert not (here / "out").exists()


def test_a_crash_costs_one_file(start, here, stuck):
    command = start(*EXTRACT, "stuck.pdf", "paper.pdf", "-o", "out")
    with stuck.open("wb"):  # returns once the worker is reading
        [worker] = psutil.Process(command.pid).children()
        worker.send_signal(signal.SIGSEGV)
        messages = command.communicate()[1].decode().splitlines()
    assert command.returncode == 1
    assert messages[0].startswith("stuck.pdf: the process that was reading it died")
    assert [path.name for path in (here / "out").iterdir()] == ["paper.json"]


@pytest.mark.parametrize(
    ("name", "to_group", "status"),
    [("SIGINT", True, 130), ("SIGTERM", False, 143), ("SIGKILL", False, -9)],
)
def test_a_stopped_run_leaves_no_process_and_no_file(start, here, stuck, name, to_group, status):
    # A shell's background job ignores Ctrl-C, and the tests may be one.
    heed_ctrl_c = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    command = start(*EXTRACT, "stuck.pdf", "paper.pdf", "-o", "out", preexec_fn=heed_ctrl_c)
    with stuck.open("wb"):
        [worker] = psutil.Process(command.pid).children()
        (os.killpg if to_group else os.kill)(command.pid, getattr(signal, name))
        _, messages = command.communicate()
        assert ends(worker.pid)
    assert (command.returncode, messages.strip()) == (status, b"")
    assert not (here / "out").exists()


def test_a_closed_pipe_ends_the_run_quietly(start):
    command = start(*EXTRACT, "paper.pdf")
    command.stdout.close()
    assert command.stderr.read() == b""
    assert command.wait() == 1


def test_a_run_whose_streams_are_all_closed_still_writes_its_files(start, here):
    command = start(*EXTRACT, "paper.pdf", "-o", "out", preexec_fn=lambda: os.closerange(0, 3))
    assert command.wait() == 0
    assert (here / "out/paper.json").exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_behind_standard_output_is_one_line(run):
    with Path("/dev/full").open("wb") as full:
        status, _, [message] = run(*EXTRACT, "paper.pdf", stdout=full)
    assert status == 1
    assert os.strerror(errno.ENOSPC) in message


def test_a_full_disk_stops_the_run_at_the_first_file(here, monkeypatch):
    tried = []

    def write_to_full_disk(files):
        tried.extend(files)
        raise OutputError("no room", "make some") from OSError(errno.ENOSPC, "")

    monkeypatch.setattr(destinations, "write_files", write_to_full_disk)
    (here / "notes.txt").write_text("One line.")
    batch = Batch(Options(structure_only=True), Budget(), workers=1)
    with pytest.raises(OutputError, match="no room"):
        batch.run([here], "out", [], images=False, skip_existing=False)
    assert len(tried) == 1
