import shutil

import pytest

from codex.kg.build import write_graph
from codex.kg.catalog import own_folder
from codex.kg.nodes import Node
from codex.resources import home
from tests.linking.conftest import world_nodes
from tests.server.samples import MARKUP
from tests.server.serving import serving


@pytest.fixture(scope="session")
def server():
    """A client of one server with the default settings, shared by all tests."""
    with serving() as client:
        yield client


@pytest.fixture
def world():
    """The name of an installed graph of towns, lakes and books. Feedback ends with the test."""
    folder = own_folder("world")
    folder.mkdir(parents=True)
    write_graph([*world_nodes(), Node("javascript:alert(3)", MARKUP)], folder)
    yield folder.name
    shutil.rmtree(folder)
    (home() / "feedback.sqlite").unlink(missing_ok=True)
