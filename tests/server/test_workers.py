"""Overload, hangs, crashes and jobs, with a stand-in for extraction that obeys its input."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import httpx
import psutil
import pytest

from codex.pipeline.limits import Budget
from codex.server import job_store, running, service, tasks
from tests.pipeline.hazards import ends
from tests.server import orders
from tests.server.orders import ended, send, until, waiting_worker
from tests.server.samples import refusal
from tests.server.serving import serving


@pytest.fixture(scope="module")
def obedient():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tasks, "extract", orders.obey)
        patch.setattr(service, "warm_up", orders.warm_up)
        with serving(queue=1) as client:
            yield client


@pytest.fixture
def held(obedient, tmp_path):
    """A request that keeps the only worker until `tmp_path` has a file `go`."""
    with ThreadPoolExecutor() as threads:
        reply = threads.submit(send, obedient, f"wait {tmp_path}")
        waiting_worker(tmp_path)
        yield reply
        (tmp_path / "go").touch()


def queue_reaches(client, length):
    until(lambda: client.get("/health").json()["waiting"] == length)


def test_overload_is_refused_at_once_and_the_queue_is_served(obedient, held, tmp_path):
    with ThreadPoolExecutor() as threads:
        queued = threads.submit(send, obedient, "answer")
        queue_reaches(obedient, 1)
        refused = send(obedient, "answer")
        grobids = obedient.post("/api/processCitation", data={"citations": "Li W. 2001."})
        (tmp_path / "go").touch()
    assert (*refusal(refused), refused.headers["retry-after"]) == (503, "overloaded", "2")
    assert grobids.status_code == 503
    assert held.result().text == queued.result().text == str(waiting_worker(tmp_path))


def test_a_client_that_leaves_gives_up_its_place_and_its_work(obedient, held, tmp_path):
    request = obedient.build_request("POST", "/v1/extract", files={"file": b"crash"})
    with closing(HTTPConnection(request.url.host, request.url.port)) as leaving:
        leaving.request("POST", request.url.path, request.read(), request.headers)
        queue_reaches(obedient, 1)
    queue_reaches(obedient, 0)
    (tmp_path / "go").touch()
    assert send(obedient, "answer").text == held.result().text  # the same worker still


def test_a_killed_workers_request_is_answered_by_the_next(held, tmp_path):
    psutil.Process(victim := waiting_worker(tmp_path)).kill()
    (tmp_path / "go").touch()
    assert int(held.result().text) != victim


def test_a_hang_or_a_crash_costs_only_its_own_request(obedient, monkeypatch):
    first = int(send(obedient, "answer").text)
    with monkeypatch.context() as patch:
        patch.setattr(obedient.service.workers, "budget", Budget(seconds=0.2))
        hung = send(obedient, "hang")
    assert hung.json() == {
        "code": "timeout",
        "detail": "timed out after 0.2 s; submit it as a job, or choose pages",
    }
    assert ends(first)
    assert refusal(send(obedient, "crash")) == (422, "bad-input")
    assert send(obedient, "answer").status_code == 200


def test_a_job_is_submitted_polled_fetched_and_deleted(obedient, tmp_path):
    job, dropped = (send(obedient, order, "/v1/jobs") for order in (f"wait {tmp_path}", "crash"))
    url, worker = job.headers["location"], waiting_worker(tmp_path)
    assert (job.status_code, obedient.get(url).json()["status"]) == (202, "running")
    assert refusal(obedient.get(f"{url}/result")) == (409, "not-ready")
    assert obedient.get(dropped.headers["location"]).json()["status"] == "queued"
    obedient.delete(dropped.headers["location"])
    (tmp_path / "go").touch()
    assert ended(obedient, job)["status"] == "done"
    assert obedient.get(f"{url}/result").text == send(obedient, "answer").text == str(worker)
    assert obedient.delete(url).status_code == 204
    assert refusal(obedient.get(url)) == (404, "not-found")


def test_a_full_store_drops_only_what_was_fetched(obedient, monkeypatch):
    monkeypatch.setattr(job_store, "MOST_JOBS", 1)
    first = send(obedient, "answer", "/v1/jobs")
    ended(obedient, first)
    assert refusal(send(obedient, "answer", "/v1/jobs")) == (503, "overloaded")
    obedient.get(f"{first.headers['location']}/result")
    monkeypatch.setattr(job_store, "KEPT_SECONDS", 0)
    second = send(obedient, "answer", "/v1/jobs")
    assert second.status_code == 202
    assert obedient.get(first.headers["location"]).status_code == 404
    until(lambda: obedient.get(second.headers["location"]).status_code == 404)


def test_a_job_that_times_out_is_not_told_to_become_a_job(obedient, monkeypatch):
    monkeypatch.setattr(obedient.service.jobs, "_budget", Budget(seconds=0.2))
    error = ended(obedient, send(obedient, "hang", "/v1/jobs"))["error"]
    assert (error["code"], error["detail"].split()[-1]) == ("timeout", "--job-timeout")


def test_a_request_that_outlasts_the_server_is_told_so(obedient, monkeypatch, tmp_path):
    monkeypatch.setattr(running, "GRACE_SECONDS", 0.05)
    with ThreadPoolExecutor() as threads, httpx.Client(timeout=60, trust_env=False) as outsider:
        with serving() as client:
            reply = threads.submit(send, outsider, f"wait {tmp_path}", f"{client.url}/v1/extract")
            worker = waiting_worker(tmp_path)
        assert reply.result().json()["detail"] == "the server is stopping; try again later"
    assert ends(worker)
