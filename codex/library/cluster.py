"""The same task on a Dask cluster.

A Dask worker only passes each file on to a process of ours, as `pipeline.pool` runs them. So a
file that hangs or crashes never takes a Dask worker, or the other papers on it, down with it.
"""

from __future__ import annotations

import logging
import pickle
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar
from weakref import WeakSet

from codex.errors import CodexError, UsageError
from codex.library.reading import Results
from codex.library.recipe import recipe_of
from codex.library.records import Job, Postponed, Record, content_of, read_paper
from codex.pipeline.api import warm_up
from codex.pipeline.inputs import Content
from codex.pipeline.limits import MEGABYTE, Budget
from codex.pipeline.options import Options
from codex.pipeline.pool import AHEAD, Pool, default_workers

try:
    import distributed
except ImportError as error:
    raise UsageError("--cluster needs Dask", "install the extra: codex-sci[cluster]") from error

LOCAL = "local"
MOST_BYTES_IN_FLIGHT = 2000 * MEGABYTE  # the scheduler holds each file until its result is in
RECOUNT_SECONDS = 2
CONNECT_SECONDS = 10
LEAST_IN_FLIGHT = 8  # single calls; a cluster may gain its workers later

THIS_THREAD = threading.local()
POOLS: WeakSet[Pool] = WeakSet()  # of the Dask threads in this process

T = TypeVar("T")


@dataclass(frozen=True)
class Plan:
    """What a Dask worker's own process is to do."""

    task: Callable[[Job], Record]
    prepare: Callable[[], None]
    budget: Budget


def on_cluster(
    jobs: Iterable[Job],
    options: Options,
    budget: Budget,
    workers: int | None,
    address: str,
    on_idle: Callable[[], None],
) -> Results:
    prepare = preparation(options)
    with connected(address, workers) as client:
        plan = Plan(partial(read_paper, options=options), prepare, budget)
        yield from spread(client, plan, jobs, on_idle)


def preparation(options: Options) -> Callable[[], None]:
    return partial(check_and_warm_up, options, recipe_of(options))


def check_and_warm_up(options: Options, recipe: str) -> None:
    if recipe_of(options) != recipe:
        raise UsageError(
            "a worker has another version of Codex or other models", "install the same everywhere"
        )
    warm_up(options)


@contextmanager
def connected(address: str, workers: int | None) -> Iterator[Any]:
    for name in ("distributed", "distributed.client"):  # what matters is raised, in one line
        logging.getLogger(name).setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", "Sending large graph")
    with ExitStack() as stack:
        target = address
        if address == LOCAL:
            target = stack.enter_context(local_cluster(workers))
            stack.callback(close_pools)
        try:
            client = distributed.Client(target, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise CodexError(
                f"no Dask scheduler answers at {address}", "start one, or give --cluster local"
            ) from error
        yield stack.enter_context(client)


def local_cluster(workers: int | None) -> Any:
    """On loopback alone. Threads are enough, since each only waits for its own process."""
    return distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=workers or default_workers(),
        processes=False,
        protocol="tls://",
        security=True,  # with throwaway keys, or any user of this machine could run code in it
        host="127.0.0.1",
        # With no dashboard the scheduler still takes a port: Dask's usual one, unless told.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        memory_limit=0,
        silence_logs=logging.CRITICAL,
    )


def spread(client: Any, plan: Plan, jobs: Iterable[Job], on_idle: Callable[[], None]) -> Results:
    """Each job with its result. `on_idle` is called once, if the cluster is without workers."""
    flight = Flight(client, on_idle)
    for job in jobs:
        try:
            content = content_of(job)
        except Postponed as error:
            yield job, error
            continue
        while flight.jobs and not flight.has_room(len(content.data)):
            yield from flight.landed()
        flight.send(plan, job, content)
    while flight.jobs:
        yield from flight.landed()


class Flight:
    """The jobs that are out: two for each thread that the cluster has at the moment."""

    def __init__(self, client: Any, on_idle: Callable[[], None]) -> None:
        self.jobs: dict[Any, tuple[Job, int]] = {}
        self._client, self._on_idle = client, on_idle
        self._finished: SimpleQueue[Any] = SimpleQueue()
        self._bytes, self._threads, self._counted_at = 0, -1, 0.0
        self._count_threads()

    def has_room(self, size: int) -> bool:
        return len(self.jobs) < AHEAD * self._threads and self._bytes + size < MOST_BYTES_IN_FLIGHT

    def send(self, plan: Plan, job: Job, content: Content) -> None:
        call = partial(plan.task, job._replace(source=content))
        future = send(self._client, call, plan.prepare, plan.budget)
        self.jobs[future] = job, len(content.data)
        self._bytes += len(content.data)
        future.add_done_callback(self._finished.put)

    def landed(self) -> Results:
        """One result, or none if it is time to see whether workers have come or gone."""
        if time.monotonic() - self._counted_at > RECOUNT_SECONDS:
            self._count_threads()
        with suppress(Empty):
            future = self._finished.get(timeout=RECOUNT_SECONDS)
            job, size = self.jobs.pop(future)
            self._bytes -= size
            yield job, result_of(future)

    def _count_threads(self) -> None:
        with scheduler_alive():
            threads = sum(self._client.nthreads().values())
        if not threads and self._threads:
            self._on_idle()
        self._threads, self._counted_at = threads, time.monotonic()


def result_of(future: Any) -> Any:
    try:
        with scheduler_alive():
            result = future.result()
    except distributed.KilledWorker:
        return Postponed("one worker after another was lost while it had this file", "add it again")
    except (ImportError, RuntimeError) as error:  # the second is how a scheduler reports the first
        raise UsageError(
            f"the cluster cannot run Codex ({str(error).partition('. ')[0]})",
            "install the same version for the scheduler and every worker",
        ) from error
    finally:
        future.release()
    return result


@contextmanager
def scheduler_alive() -> Iterator[None]:
    try:
        yield
    except (OSError, CancelledError, distributed.client.ClosedClientError) as error:
        raise CodexError(
            "the Dask scheduler is gone", "start it again, and run the same command to go on"
        ) from error


class ClusterPool:
    """Runs single calls on the cluster, as `Pool` does on this machine."""

    def __init__(self, client: Any, prepare: Callable[[], None]) -> None:
        self._client, self._prepare = client, prepare
        self.size = max(LEAST_IN_FLIGHT, sum(client.nthreads().values()))

    def submit(self, call: Callable[[], T], budget: Budget) -> Future[T | CodexError]:
        outcome: Future[T | CodexError] = Future()
        outcome.set_running_or_notify_cancel()

        def land(future: Any) -> None:
            try:
                outcome.set_result(result_of(future))
            except Exception as error:
                outcome.set_exception(error)

        send(self._client, call, self._prepare, budget).add_done_callback(land)
        return outcome


def send(client: Any, call: Callable[[], Any], prepare: Callable[[], None], budget: Budget) -> Any:
    # In the task and not scattered, so that the scheduler can give it to another worker.
    with scheduler_alive():
        return client.submit(partial(on_worker, call, prepare, budget), pure=False)


def on_worker(call: Callable[[], T], prepare: Callable[[], None], budget: Budget) -> T | CodexError:
    """Each of Dask's threads keeps one process, with its models loaded, until others are wanted."""
    key = pickle.dumps(prepare)
    if getattr(THIS_THREAD, "key", None) != key:
        if hasattr(THIS_THREAD, "pool"):
            THIS_THREAD.pool.close()
        THIS_THREAD.key, THIS_THREAD.pool = key, Pool(1, prepare)
        POOLS.add(THIS_THREAD.pool)
    pool: Pool = THIS_THREAD.pool
    return pool.submit(call, budget).result()


def close_pools() -> None:
    """A local cluster would wait for its threads, and they for their processes."""
    for pool in list(POOLS):
        pool.close()
