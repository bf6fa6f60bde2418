"""A server of the benchmark's own, started as a user would start it."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

SERVE = [sys.executable, "-m", "codex", "serve", "--port", "0"]


@contextmanager
def served(*arguments: str | Path) -> Iterator[tuple[httpx.Client, psutil.Process]]:
    with subprocess.Popen([*SERVE, *arguments], stderr=subprocess.PIPE, text=True) as server:
        try:
            greeting = server.stderr.readline()
            if not (url := re.search(r"http://\S+", greeting)):
                sys.exit(greeting)
            with httpx.Client(base_url=url[0], timeout=600, trust_env=False) as client:
                yield client, psutil.Process(server.pid)
        finally:
            server.terminate()
            print(server.stderr.read(), end="", file=sys.stderr)


def cpu_so_far(server: psutil.Process) -> float:
    """Seconds that the server and its workers have used, those that have ended too."""
    seconds = sum(server.cpu_times()[:4])
    for worker in server.children():
        with suppress(psutil.NoSuchProcess):
            seconds += sum(worker.cpu_times()[:4])
    return seconds
