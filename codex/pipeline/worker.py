"""The program that a worker process runs: take a call from standard input, send back its result."""

import gc
import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue
from typing import BinaryIO

from codex.errors import explain
from codex.pipeline.limits import collecting_seldom

A_YEAR = 365 * 24 * 3600


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    # Calls and results get descriptors of their own, out of reach of anything a library prints.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    calls: SimpleQueue[tuple[bytes, float]] = SimpleQueue()
    threading.Thread(target=listen, args=(requests, calls), daemon=True).start()
    while True:
        call, seconds = calls.get()
        end_after(min(2 * seconds + 1, A_YEAR))
        with collecting_seldom():
            replies.write(answer(call))
        replies.flush()
        gc.collect()
        gc.freeze()  # what is left is modules and models, which need no second look


def listen(requests: BinaryIO, calls: SimpleQueue[tuple[bytes, float]]) -> None:
    """Pass calls on until the parent is gone, then end the process, busy or not."""
    try:
        while True:
            calls.put(pickle.load(requests))
    finally:
        os._exit(0)


def end_after(cpu_seconds: float) -> None:
    """A last resort for a hang that holds the GIL, once the parent is no longer there to end it."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)


def answer(call: bytes) -> bytes:
    try:
        return pickle.dumps(pickle.loads(call)())
    except Exception as error:
        return pickle.dumps(explain(error))


if __name__ == "__main__":
    serve()
