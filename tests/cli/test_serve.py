import os
import re
import signal
import socket
import subprocess
import sys

import httpx
import psutil
import pytest

from tests.pipeline.hazards import ends

SERVE = [sys.executable, "-m", "codex", "serve", "--workers", "1"]


def failure(*arguments, command=SERVE):
    done = subprocess.run([*command, *arguments], capture_output=True, text=True, timeout=300)
    [line] = done.stderr.splitlines()
    return done.returncode, line


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_stopping_leaves_no_process_no_file_and_no_token(tmp_path, stop):
    environment = os.environ | {"TMPDIR": str(tmp_path), "CODEX_SCI_TOKEN": "sesame"}
    command = [*SERVE, "--port", "0", "--structure-only"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as server:
        try:
            greeting = server.stderr.readline()
            url = re.search(r"http://127\.0\.0\.1:\d+", greeting)[0]
            files, auth = {"file": ("a.txt", b"Text.")}, ("", "sesame")
            assert httpx.post(f"{url}/v1/jobs", files=files, auth=auth, timeout=60).is_success
            workers = psutil.Process(server.pid).children(recursive=True)
            assert workers
            assert list(tmp_path.iterdir())
        finally:
            server.send_signal(stop)
        assert server.stderr.read().strip() == ""
    assert "sesame" not in greeting
    assert all(ends(worker.pid) for worker in workers)
    assert list(tmp_path.iterdir()) == []


def test_a_port_that_is_taken_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, line = failure("--port", str(taken.getsockname()[1]))
    assert (status, "already in use" in line, "--port" in line) == (2, True, True)


def test_a_wrong_model_stops_the_start():
    status, line = failure("--port", "0", "--model", "absent.npz")
    assert (status, "there is no model absent.npz" in line) == (2, True)


def test_a_file_that_is_no_library_stops_the_start(tmp_path):
    (tmp_path / "notes.db").write_text("Some notes.")
    status, line = failure("--port", "0", "--db", str(tmp_path / "notes.db"))
    assert (status, "is not a Codex library" in line) == (2, True)


def test_a_missing_extra_is_named():
    program = "import sys; sys.modules['uvicorn'] = None; from codex.cli import main; main()"
    assert failure("serve", command=[sys.executable, "-c", program]) == (
        2,
        "codex: serve needs uvicorn; install the extra: codex-sci[server]",
    )
