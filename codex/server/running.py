"""Taking a port and answering on it."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import uvicorn
from fastapi import FastAPI

from codex.errors import UsageError
from codex.server.app import create_app
from codex.server.service import open_service
from codex.server.settings import Settings

GRACE_SECONDS = 5  # for requests that are running when the server is told to stop


@dataclass(frozen=True)
class Server:
    app: FastAPI
    listener: socket.socket
    engine: uvicorn.Server

    @property
    def url(self) -> str:
        host, port, *_ = self.listener.getsockname()
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    def run(self) -> None:
        """Until a signal comes, or another thread calls `stop`."""
        self.engine.run([self.listener])

    def stop(self) -> None:
        self.engine.should_exit = True


@contextmanager
def open_server(settings: Settings) -> Iterator[Server]:
    with listen(settings.host, settings.port) as listener, open_service(settings) as service:
        app = create_app(service)
        config = uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        yield Server(app, listener, uvicorn.Server(config))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown address"
        raise UsageError(
            f"port {port} of {host} cannot be used ({reason})", "choose another --port or --host"
        ) from error
