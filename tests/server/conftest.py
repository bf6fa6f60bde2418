import pytest

from tests.server.serving import serving


@pytest.fixture(scope="session")
def server():
    """A client of one server with the default settings, shared by all tests."""
    with serving() as client:
        yield client
