"""Health, and metrics for Prometheus."""

import time
from collections.abc import Iterator
from http import HTTPMethod
from typing import get_args

from fastapi import APIRouter, Request, Response
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from pydantic import BaseModel
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import codex
from codex.server.job_store import Status
from codex.server.service import Served, Service

SECONDS = (0.01, 0.05, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)
TEXT_FORMAT = "text/plain; version=0.0.4"

router = APIRouter(tags=["Monitoring"])


class Health(BaseModel):
    status: str = "ok"
    version: str = codex.__version__
    workers: int
    busy: int
    waiting: int


@router.get("/health")
@router.head("/health", include_in_schema=False)
async def health(service: Served) -> Health:
    """Needs no token, and answers at once however busy the workers are."""
    workers = service.workers
    return Health(workers=workers.pool.size, busy=workers.busy, waiting=workers.waiting)


@router.get("/metrics", response_class=Response)
async def metrics(request: Request) -> Response:
    """Prometheus's text format."""
    return Response(generate_latest(request.app.state.registry), media_type=TEXT_FORMAT)


class Load(Collector):
    def __init__(self, service: Service) -> None:
        self.service = service

    def collect(self) -> Iterator[Metric]:
        workers, jobs = self.service.workers, self.service.jobs.by_id.values()
        yield GaugeMetricFamily("codex_workers", "Workers for extraction.", workers.pool.size)
        yield GaugeMetricFamily("codex_workers_busy", "Those that are at work.", workers.busy)
        yield GaugeMetricFamily("codex_queue_length", "Calls that wait for one.", workers.waiting)
        held = GaugeMetricFamily("codex_jobs", "Jobs in the store.", labels=["status"])
        for status in get_args(Status):
            held.add_metric([status], sum(job.status == status for job in jobs))
        yield held


class Metered:
    """Labels come from the routes and never from a client, so their number is bounded."""

    def __init__(self, app: ASGIApp, registry: CollectorRegistry, service: Service) -> None:
        self.app = app
        self.requests = Counter(
            "codex_requests", "Replies.", ["method", "route", "status"], registry=registry
        )
        self.seconds = Histogram(
            "codex_request_seconds", "Time to reply.", ["route"], registry=registry, buckets=SECONDS
        )
        registry.register(Load(service))
        ProcessCollector(registry=registry)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = time.perf_counter()

        async def send_and_count(message: Message) -> None:
            if message["type"] == "http.response.start":
                method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
                route = getattr(scope.get("route"), "path", None) or "other"
                self.requests.labels(method, route, message["status"]).inc()
                self.seconds.labels(route).observe(time.perf_counter() - start)
            await send(message)

        await self.app(scope, receive, send_and_count)
