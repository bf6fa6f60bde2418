"""A process that runs calls for us, and is killed when one hangs or eats memory.

It is a fresh interpreter, not a `multiprocessing` child. So it behaves alike on every platform,
never runs the caller's script again, and can be started from a notebook, a thread or a daemon.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import psutil

from codex.errors import CodexError, InputError, LimitError
from codex.pipeline.limits import MEGABYTE, Budget

T = TypeVar("T")

TICK = 0.05  # seconds between looks at a busy worker
# Workers already fill the cores; thread pools inside them would only compete.
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"
)
KILLED = (-1, -9, -15)  # the statuses that SIGHUP, SIGKILL and SIGTERM leave


class Killed(InputError):
    """Something outside ended the worker, so its input may well be sound."""


class TimedOut(LimitError):
    """A call used up its time."""


class Worker:
    def __init__(self) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "codex.pipeline.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        )
        self._process = psutil.Process(self._child.pid)
        self._overrun: LimitError | None = None

    @property
    def alive(self) -> bool:
        return self._overrun is None and self._child.poll() is None

    def megabytes(self) -> float:
        try:
            return self._interpreter().memory_info().rss / MEGABYTE
        except psutil.Error:
            return 0

    def run(self, call: Callable[[], T], budget: Budget) -> T | CodexError:
        """What the call returns, or why it did not."""
        assert self._child.stdin and self._child.stdout
        request = pickle.dumps(call)  # left packed, so that a failed import is the call's failure
        finished = threading.Event()
        watchdog = threading.Thread(target=self._watch, args=(budget, finished), daemon=True)
        watchdog.start()
        try:
            pickle.dump((request, budget.seconds), self._child.stdin)
            self._child.stdin.flush()
            result: T | CodexError = pickle.load(self._child.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            status = self._child.wait()
            return self._overrun or (Killed if status in KILLED else InputError)(
                f"the process that was reading it died (status {status})",
                "try --reader pdfminer, or get a fresh copy",
            )
        finally:
            finished.set()
            watchdog.join()
        return result

    def kill(self) -> None:
        """End the process, and any program that it started. Any thread may call this."""
        with suppress(psutil.Error):
            for process in [*self._process.children(recursive=True), self._process]:
                with suppress(psutil.Error):
                    process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._child:  # closes the pipes and waits
            pass

    def _interpreter(self) -> psutil.Process:
        # In a Windows virtual environment, python.exe only launches the real interpreter.
        launched = (
            self._process.children() if psutil.WINDOWS and sys.prefix != sys.base_prefix else []
        )
        return launched[0] if launched else self._process

    def _watch(self, budget: Budget, finished: threading.Event) -> None:
        # Ticks are counted, not read off a clock, so that a suspended run does not time out.
        elapsed = 0.0
        while not (self._overrun or finished.wait(TICK)):
            elapsed += TICK
            if elapsed > budget.seconds:
                self._overrun = TimedOut(
                    f"timed out after {budget.seconds:g} s", "raise --timeout, or choose --pages"
                )
            elif self.megabytes() > budget.megabytes:
                self._overrun = LimitError(
                    f"it needs more than {budget.megabytes:g} MB of memory",
                    "raise --max-memory, or choose --pages",
                )
        if self._overrun:
            self.kill()
