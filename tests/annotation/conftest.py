import pytest

from codex.annotation.store import create_project, open_project, project_path
from tests.annotation.desk import Desk


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_SCI_HOME", str(tmp_path))
    path = project_path(create_project("Test"))
    with open_project(path) as project:
        project.execute("PRAGMA synchronous = OFF")
        yield Desk(project, path)
