"""What all requests share, from the start of the server to its end."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import Depends, Request

from codex.pipeline.api import warm_up
from codex.pipeline.pool import UNLIMITED, Pool
from codex.server import tasks
from codex.server.settings import Settings
from codex.server.workers import Workers

QUICK_QUEUE = 256  # a browser asks for many pages at once


@dataclass(frozen=True)
class Service:
    settings: Settings
    workers: Workers  # warm, for extraction
    quick: Workers  # for what takes a moment and must not wait behind a long paper
    on_exit: ExitStack  # unwound when the server stops


@contextmanager
def open_service(settings: Settings) -> Iterator[Service]:
    """Returns once a worker is warm, so that a wrong model or graph stops the start."""
    with ExitStack() as stack:
        warm = stack.enter_context(
            closing(Pool(settings.workers, partial(warm_up, settings.options)))
        )
        quick = stack.enter_context(closing(Pool(1, tasks.nothing)))
        warm.keep_warm()
        warm.submit(tasks.nothing, UNLIMITED).result()
        yield Service(
            settings,
            Workers(warm, settings.queue, settings.budget),
            Workers(quick, QUICK_QUEUE, settings.budget),
            stack,
        )


async def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(service_of)]
