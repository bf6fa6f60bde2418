"""A pool of workers behind a queue of bounded length, for use from the event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from codex.errors import CodexError
from codex.pipeline.limits import Budget
from codex.pipeline.pool import Pool
from codex.server.problems import Overloaded

T = TypeVar("T")


class Workers:
    def __init__(self, pool: Pool, queue: int, budget: Budget) -> None:
        self.pool, self.budget = pool, budget
        self.room = pool.size + queue
        self.taken = 0  # by calls that run or wait

    async def run(self, call: Callable[[], T], budget: Budget | None = None) -> T:
        """The value of a call that can be pickled. Its failure is raised as a `CodexError`."""
        if self.taken >= self.room:
            raise Overloaded("all workers are busy and the queue is full", "try again shortly")
        self.taken += 1
        try:
            result = await asyncio.wrap_future(self.pool.submit(call, budget or self.budget))
        finally:
            self.taken -= 1
        if isinstance(result, CodexError):
            raise result
        return result
