"""What all requests share, from the start of the server to its end."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import Depends, Request

from codex.library.store import NoLibrary, open_library
from codex.pipeline.api import warm_up
from codex.pipeline.pool import UNLIMITED, Pool
from codex.server import tasks
from codex.server.job_store import Jobs
from codex.server.settings import Settings
from codex.server.workers import Workers

QUICK_WORKERS = 2  # each starts when it is first needed
QUICK_QUEUE = 256  # a browser asks for many pages at once


@dataclass(frozen=True)
class Service:
    settings: Settings
    workers: Workers  # warm, for extraction
    quick: Workers  # for what takes a moment and must not wait behind a long paper
    jobs: Jobs
    on_exit: ExitStack  # unwound when the server stops


@contextmanager
def open_service(settings: Settings) -> Iterator[Service]:
    """Returns once a worker is warm, so that a wrong library, model or graph stops the start."""
    if settings.db:
        with suppress(NoLibrary), open_library(settings.db):
            pass  # one that is not there yet is made by the first upload
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="codex-jobs-")))
        warm = Pool(settings.workers, partial(warm_up, settings.options))
        stack.enter_context(closing(warm)).keep_warm()
        quick = stack.enter_context(closing(Pool(QUICK_WORKERS, tasks.nothing)))
        workers = Workers(warm, settings.queue, settings.budget)
        # Jobs leave one of this machine's workers to requests, unless there is only one.
        runner, at_once = workers, max(1, warm.size - 1)
        if settings.cluster:
            from codex.library import cluster

            client = stack.enter_context(cluster.connected(settings.cluster, settings.workers))
            pool = cluster.ClusterPool(client, cluster.preparation(settings.options))
            runner, at_once = Workers(pool, 0, settings.job_budget), pool.size
        warm.submit(tasks.nothing, UNLIMITED).result()
        yield Service(
            settings,
            workers,
            Workers(quick, QUICK_QUEUE, settings.budget),
            Jobs(runner, at_once, settings.job_budget, folder),
            stack,
        )


async def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(service_of)]
