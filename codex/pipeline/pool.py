"""Calls on several workers, with each call's failure kept to itself."""

import atexit
import math
import os
import threading
import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, as_completed
from contextlib import closing, suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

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
# A quicker call counts as part of an item, or a stream of look-ups would do little but restart.
LEAST_ITEM_SECONDS = 0.1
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
    pending: dict[Future[Value | CodexError], Item] = {}

    def take() -> tuple[Item, Value | CodexError]:
        future = next(iter(pending) if in_order else as_completed(pending))
        return pending.pop(future), future.result()

    with closing(Pool(workers, prepare)) as pool:
        for item in items:
            pending[pool.submit(partial(task, item), budget)] = item
            if len(pending) >= pool.size * (AHEAD_IN_ORDER if in_order else AHEAD):
                yield take()
        while pending:
            yield take()


def default_workers() -> int:
    """One for each core that this process may use, as far as the free memory holds them."""
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count()
    room = psutil.virtual_memory().available // (USUAL_WORKER_MEGABYTES * MEGABYTE)
    return max(1, min(cores or 1, room))


class Errand(NamedTuple):
    call: Callable[[], Any]
    budget: Budget
    future: Future[Any]


class Pool:
    """Runs calls that can be pickled, in the order given. Each new worker first runs `prepare`."""

    def __init__(self, workers: int | None, prepare: Callable[[], None]) -> None:
        self.size = default_workers() if workers is None else workers
        if self.size < 1:
            raise UsageError("there must be at least one worker", "give a larger number")
        self._prepare = prepare
        self._slots: list[Slot] = []
        self._errands: SimpleQueue[Errand | None] = SimpleQueue()
        self._unfinished: set[Future[Any]] = set()
        atexit.register(self.close)  # for an owner that never does

    def keep_warm(self) -> None:
        """Start all workers now and each successor at once, not when a call is already waiting."""
        self._slots += [Slot(self._prepare, self._errands, eager=True) for _ in range(self.size)]

    def submit(self, call: Callable[[], Value], budget: Budget) -> Future[Value | CodexError]:
        """The call's value or its error. The future raises only if `prepare` failed."""
        errand = Errand(call, budget, Future())
        self._unfinished.add(errand.future)
        errand.future.add_done_callback(self._unfinished.remove)
        if len(self._slots) < min(self.size, len(self._unfinished)):
            self._slots.append(Slot(self._prepare, self._errands, eager=False))
        self._errands.put(errand)
        return errand.future

    def close(self) -> None:
        """Kill the workers, busy or not."""
        for slot in self._slots:
            slot.cancel()
            self._errands.put(None)
        while self._slots:
            self._slots.pop().join()
        atexit.unregister(self.close)


class Slot(threading.Thread):
    """Feeds errands to one worker, and replaces it when it is dead or worn."""

    def __init__(
        self, prepare: Callable[[], None], errands: SimpleQueue[Errand | None], eager: bool
    ) -> None:
        super().__init__(daemon=True)
        self._prepare, self._errands, self._eager = prepare, errands, eager
        self._worker: Worker | None = None
        self._items_left = 0.0
        self._largest = 0.0
        self._cancelled = False
        self.start()

    def cancel(self) -> None:
        self._cancelled = True
        if worker := self._worker:
            worker.kill()

    def run(self) -> None:
        while errand := self._next_errand():
            call, budget, future = errand
            if self._cancelled:
                future.cancel()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._run(call, budget))
                except Exception as error:
                    future.set_exception(error)
            del errand, call, future  # or an idle slot would hold a whole file and its result
        if self._worker:
            self._worker.close()

    def _run(self, call: Callable[[], Value], budget: Budget) -> Value | CodexError:
        worker = self._fit_worker()
        start = time.perf_counter()
        result = worker.run(call, budget)
        self._items_left -= min(1, (time.perf_counter() - start) / LEAST_ITEM_SECONDS)
        return result

    def _next_errand(self) -> Errand | None:
        if self._eager and not self._cancelled:
            with suppress(CodexError, OSError):  # the errand will meet it again, and report it
                self._fit_worker()
        return self._errands.get()

    def _fit_worker(self) -> Worker:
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
