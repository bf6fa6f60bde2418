"""Real servers on free loopback ports, each in a thread of the test's process."""

import threading
from contextlib import contextmanager

import httpx

from codex.server.running import open_server
from codex.server.settings import Settings


@contextmanager
def serving(**settings):
    """A client of a new server with these `Settings`. It has `url`, and the server's `service`."""
    with open_server(Settings(**{"port": 0, "workers": 1, **settings})) as server:
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client:
                client.url, client.service = server.url, server.app.state.service
                yield client
        finally:
            server.stop()
            thread.join()
