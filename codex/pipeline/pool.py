"""One task over many items, on several workers, with each item's failure kept to itself."""

import atexit
import math
import os
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, as_completed
from functools import partial
from queue import SimpleQueue
from typing import Generic, TypeVar

import psutil

from codex.errors import CodexError, UsageError
from codex.pipeline.isolation import Worker
from codex.pipeline.limits import MEGABYTE, Budget

Item = TypeVar("Item")
Value = TypeVar("Value")

# Native heaps and caches only grow, so a worker is replaced after this many items, or once a
# large one has left it this many megabytes above its starting size.
ITEMS_PER_WORKER = 200
GROWTH_PER_WORKER = 300
# Items taken ahead for each worker. Results that must come in order need room to queue up
# behind a slow one.
AHEAD, AHEAD_IN_ORDER = 2, 8
USUAL_WORKER_MEGABYTES = 500
UNLIMITED = Budget(math.inf, math.inf)


def run_isolated(
    task: Callable[[Item], Value],
    items: Iterable[Item],
    *,
    workers: int | None,
    budget: Budget,
    prepare: Callable[[], None],
    in_order: bool = True,
) -> Generator[tuple[Item, Value | CodexError], None, None]:
    """Each item with its value or its error. Items are taken as workers come free.

    Each new worker first runs `prepare`, outside the budget. If that fails no item could
    succeed, so its error is raised. Closing the iterator kills the workers.
    """
    workers = default_workers() if workers is None else workers
    if workers < 1:
        raise UsageError("there must be at least one worker", "give a larger number")
    slots: list[Slot[Item, Value]] = []
    jobs: SimpleQueue[tuple[Item, Future[Value | CodexError]] | None] = SimpleQueue()
    pending: dict[Future[Value | CodexError], Item] = {}

    def take() -> tuple[Item, Value | CodexError]:
        future = next(iter(pending) if in_order else as_completed(pending))
        return pending.pop(future), future.result()

    def stop() -> None:
        for slot in slots:
            slot.cancel()
            jobs.put(None)
        while slots:
            slots.pop().join()

    atexit.register(stop)  # for a caller that never finishes the iterator
    try:
        for item in items:
            if len(slots) < workers:
                slots.append(Slot(task, prepare, budget, jobs))
            future: Future[Value | CodexError] = Future()
            pending[future] = item
            jobs.put((item, future))
            if len(pending) >= workers * (AHEAD_IN_ORDER if in_order else AHEAD):
                yield take()
        while pending:
            yield take()
    finally:
        stop()
        atexit.unregister(stop)


def default_workers() -> int:
    """One for each core that this process may use, as far as the free memory holds them."""
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count()
    room = psutil.virtual_memory().available // (USUAL_WORKER_MEGABYTES * MEGABYTE)
    return max(1, min(cores or 1, room))


class Slot(threading.Thread, Generic[Item, Value]):
    """Feeds jobs to one worker, and replaces it when it is dead or worn."""

    def __init__(
        self,
        task: Callable[[Item], Value],
        prepare: Callable[[], None],
        budget: Budget,
        jobs: SimpleQueue[tuple[Item, Future[Value | CodexError]] | None],
    ) -> None:
        super().__init__(daemon=True)
        self._task, self._prepare, self._budget, self._jobs = task, prepare, budget, jobs
        self._worker: Worker | None = None
        self._items_left = 0
        self._largest = 0.0
        self._cancelled = False
        self.start()

    def cancel(self) -> None:
        self._cancelled = True
        if worker := self._worker:
            worker.kill()

    def run(self) -> None:
        while (job := self._jobs.get()) and not self._cancelled:
            item, future = job
            try:
                future.set_result(self._fit_worker().run(partial(self._task, item), self._budget))
            except Exception as error:
                future.set_exception(error)
        if self._worker:
            self._worker.close()

    def _fit_worker(self) -> Worker:
        self._items_left -= 1
        if worker := self._worker:
            if worker.alive and self._items_left > 0 and worker.megabytes() < self._largest:
                return worker
            worker.close()
        worker = self._worker = Worker()
        if self._cancelled:  # while it was starting, so cancel() may have missed it
            worker.kill()
        if error := worker.run(self._prepare, UNLIMITED):
            worker.close()
            raise error
        self._items_left = ITEMS_PER_WORKER
        self._largest = worker.megabytes() + GROWTH_PER_WORKER
        return worker
