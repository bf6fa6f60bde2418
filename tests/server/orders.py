"""A stand-in for extraction, which does what the uploaded file says."""

import os
import time
from pathlib import Path

from codex.pipeline.inputs import Content
from tests.pipeline.hazards import act


def warm_up(options):
    pass


def obey(content, options, packing):
    """`wait FOLDER` leaves the worker's id there, and waits for a file named `go`."""
    order, _, folder = content.data.decode().partition(" ")
    if order == "wait":
        Path(folder, f"{os.getpid()}.pid").touch()
        until(Path(folder, "go").exists)
    return Content(str(act(order)).encode(), "pid.txt")


def until(test):
    for _ in range(6000):
        if result := test():
            return result
        time.sleep(0.02)
    raise TimeoutError


def waiting_worker(folder):
    return int(until(lambda: next(folder.glob("*.pid"), None)).stem)


def send(client, order, path="/v1/extract", **options):
    return client.post(path, files={"file": order.encode()}, **options)


def ended(client, job):
    def state():
        found = client.get(f"/v1/jobs/{job.json()['id']}").json()
        return found["status"] in ("done", "failed") and found

    return until(state)
