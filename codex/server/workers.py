"""A pool of workers behind a queue of bounded length, for use from the event loop."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import asynccontextmanager, nullcontext
from typing import Protocol, TypeVar

from starlette.requests import ClientDisconnect, Request

from codex.errors import CodexError
from codex.pipeline.isolation import Killed
from codex.pipeline.limits import Budget
from codex.server.problems import Overloaded

T = TypeVar("T")


class AnyPool(Protocol):
    size: int

    def submit(self, call: Callable[[], T], budget: Budget) -> Future[T | CodexError]: ...


class Workers:
    """Calls wait here and not in the pool, so that one which is given up costs nothing."""

    def __init__(self, pool: AnyPool, queue: int, budget: Budget) -> None:
        self.pool, self.queue, self.budget = pool, queue, budget
        self.busy = self.waiting = 0
        self._turns = asyncio.Semaphore(pool.size)

    async def run(
        self, call: Callable[[], T], budget: Budget | None = None, client: Request | None = None
    ) -> T:
        """The value of a call that can be pickled. Its failure is raised as a `CodexError`.

        If the `client` leaves before a worker is free, the call gives up its place.
        """
        if self._turns.locked() and self.waiting >= self.queue:
            raise Overloaded("all workers are busy and the queue is full", "try again shortly")
        return await self.run_when_free(call, budget, client)

    async def run_when_free(
        self, call: Callable[[], T], budget: Budget | None = None, client: Request | None = None
    ) -> T:
        """As `run`, however long the queue is."""
        self.waiting += 1
        try:
            async with while_connected(client) if client else nullcontext():
                await self._turns.acquire()
        finally:
            self.waiting -= 1
        self.busy += 1
        try:
            return await self._attempt(call, budget or self.budget)
        except Killed:
            return await self._attempt(call, budget or self.budget)
        finally:
            self.busy -= 1
            self._turns.release()

    async def _attempt(self, call: Callable[[], T], budget: Budget) -> T:
        result = await asyncio.wrap_future(self.pool.submit(call, budget))
        if isinstance(result, CodexError):
            raise result
        return result


@asynccontextmanager
async def while_connected(client: Request) -> AsyncIterator[None]:
    """Ends its block with `ClientDisconnect` when the client leaves. The body must be read."""
    deadline = asyncio.timeout(None)

    async def watch() -> None:
        while (await client.receive())["type"] != "http.disconnect":
            pass
        deadline.reschedule(0)

    watcher = asyncio.create_task(watch())
    try:
        async with deadline:
            yield
    except TimeoutError:
        raise ClientDisconnect from None
    finally:
        watcher.cancel()
