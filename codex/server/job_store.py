"""Work that outlasts its request. Files wait on disk, in a folder that goes with the server."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from codex.errors import explain
from codex.pipeline.inputs import Content
from codex.pipeline.isolation import TimedOut
from codex.pipeline.limits import MEGABYTE, Budget
from codex.server.problems import NotFound, Overloaded, Problem, problem_of
from codex.server.workers import Workers

MOST_JOBS = 1000
MOST_BYTES = 2000 * MEGABYTE
KEPT_SECONDS = 3600  # from a job's end

Status = Literal["queued", "running", "done", "failed"]


@dataclass
class Job:
    id: str
    name: str
    file: Path  # the input, and then the result
    size: int
    status: Status = "queued"
    result_name: str = ""
    failure: tuple[int, Problem] | None = None
    fetched: bool = False


class Jobs:
    def __init__(self, workers: Workers, at_once: int, budget: Budget, folder: Path) -> None:
        self.by_id: dict[str, Job] = {}
        self._workers, self._budget, self._folder = workers, budget, folder
        self._turns = asyncio.Semaphore(at_once)
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def submit(self, content: Content, task: Callable[[Content], Content]) -> Job:
        self._make_room(len(content.data))
        id = secrets.token_hex(16)
        job = Job(id, content.name, self._folder / id, len(content.data))
        try:
            job.file.write_bytes(content.data)
        except OSError:
            job.file.unlink(missing_ok=True)
            raise
        self.by_id[id] = job
        self._tasks[id] = asyncio.create_task(self._live(job, task))
        self._tasks[id].add_done_callback(lambda _: self._tasks.pop(id))
        return job

    def find(self, id: str) -> Job:
        if id not in self.by_id:
            raise NotFound("there is no such job, or it has expired", "submit the file again")
        return self.by_id[id]

    def drop(self, job: Job) -> None:
        """A job that is running keeps its worker until it ends, and so keeps its turn."""
        del self.by_id[job.id]
        job.file.unlink(missing_ok=True)
        if job.status != "running":
            self._tasks[job.id].cancel()

    def _make_room(self, size: int) -> None:
        """Only a result that has been fetched gives way before its time."""
        fetched = (job for job in list(self.by_id.values()) if job.fetched)
        while len(self.by_id) >= MOST_JOBS or self._bytes() + size > MOST_BYTES:
            if not (oldest := next(fetched, None)):
                raise Overloaded("the store of jobs is full", "fetch some results, and try again")
            self.drop(oldest)

    def _bytes(self) -> int:
        return sum(job.size for job in self.by_id.values())

    async def _live(self, job: Job, task: Callable[[Content], Content]) -> None:
        async with self._turns:
            job.status = "running"
            try:
                await self._run(job, task)
            except Exception as error:
                job.file.unlink(missing_ok=True)
                job.status, job.size, job.failure = "failed", 0, problem_of(explain(error))
        if job.id in self.by_id:
            await asyncio.sleep(KEPT_SECONDS)
            self.drop(job)

    async def _run(self, job: Job, task: Callable[[Content], Content]) -> None:
        call = partial(task, Content(job.file.read_bytes(), job.name))
        try:
            result = await self._workers.run_when_free(call, self._budget)
        except TimedOut as error:
            remedy = "choose pages, or start the server with a higher --job-timeout"
            raise TimedOut(error.cause, remedy) from error
        if job.id in self.by_id:
            job.size = job.file.write_bytes(result.data)
            job.status, job.result_name = "done", result.name
