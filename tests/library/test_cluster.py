"""A real scheduler and real workers, on loopback."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import partial
from hashlib import sha256

import psutil
import pytest

from codex.errors import CodexError, UsageError
from codex.library import cluster
from codex.library.cluster import Plan, check_and_warm_up, connected, spread
from codex.library.records import Job
from codex.pipeline.inputs import Content
from codex.pipeline.limits import Budget
from codex.pipeline.options import Options
from tests.library import errands
from tests.pipeline.hazards import nothing

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


def jobs(orders):
    for number, order in enumerate(orders):
        data = order.encode()
        yield Job(number, sha256(data).hexdigest(), Content(data, "paper.pdf"))


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """A client, and the processes of its two workers."""
    folder = tmp_path_factory.mktemp("dask")
    common = [*LOOPBACK, "--scheduler-file", folder / "scheduler.json"]
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *common]
            process = subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        address = errands.wait_for(folder / "scheduler.json", json.loads)["address"]
        client = stack.enter_context(connected(address, None))
        client.wait_for_workers(2, timeout=120)
        yield client, workers


def run(client, orders, seconds=300):
    plan = Plan(errands.obey, nothing, Budget(seconds))
    return spread(client, plan, orders, pytest.fail)


def test_a_crash_or_a_hang_costs_only_itself(dask):
    client, workers = dask
    orders = ["crash", "hang", "fine", "fine", "fine"]
    results = {job.paper: result for job, result in run(client, jobs(orders), seconds=2)}
    assert "died" in results.pop(0).cause
    assert "timed out" in results.pop(1).cause
    assert [type(result) for result in results.values()] == [int] * 3
    assert [worker.poll() for worker in workers] == [None, None]


def test_work_in_flight_is_bounded(dask):
    taken = []
    orders = (taken.append(job) or job for job in jobs(["fine"] * 20))
    ahead = [len(taken) - done for done, _ in enumerate(run(dask[0], orders))]
    assert (len(ahead), max(ahead)) == (20, 5)  # two a thread, and the one that waits for room


def test_a_lost_workers_papers_are_done_again(dask, tmp_path):
    client, workers = dask
    mark = tmp_path / "stalled"
    results = run(client, jobs([f"stall once at {mark}", *["fine"] * 6]))
    with closing(results):
        first = next(results)
        stalled = psutil.Process(errands.wait_for(mark, int))
        (victim,) = [worker for worker in workers if worker.pid == stalled.ppid()]
        victim.kill()
        done = [first, *results]
    assert sorted(job.paper for job, _ in done) == list(range(7))
    assert {type(result) for _, result in done} == {int}


def test_a_worker_with_other_models_is_refused(dask):
    plan = Plan(errands.obey, partial(check_and_warm_up, Options(), "other"), Budget())
    with pytest.raises(UsageError, match="other models"):
        list(spread(dask[0], plan, jobs(["fine"]), pytest.fail))


def test_no_scheduler(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(CodexError, match="no Dask scheduler"), connected(address, None):
            pass


def test_a_local_cluster_leaves_the_usual_dashboard_port_alone():
    with cluster.local_cluster(1) as local:
        assert local.scheduler.http_server.address == "127.0.0.1"
        assert local.scheduler.http_server.port != 8787
