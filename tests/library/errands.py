"""A task for cluster workers, which does what its file says."""

import os
import time
from contextlib import suppress
from pathlib import Path

from tests.pipeline.hazards import act


def obey(job):
    order = job.source.data.decode()
    if order.startswith("stall once at "):
        mark = Path(order.removeprefix("stall once at "))
        if not mark.exists():
            mark.write_text(str(os.getpid()))
            time.sleep(600)
    return act(order)


def wait_for(path, parse):
    """What another process writes into a file."""
    for _ in range(2400):
        with suppress(OSError, ValueError):
            return parse(path.read_text())
        time.sleep(0.05)
    raise TimeoutError(path)
