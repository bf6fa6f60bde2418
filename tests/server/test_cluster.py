from codex.pipeline.options import Options
from codex.server import tasks
from tests.pipeline.hazards import ends
from tests.server import orders
from tests.server.orders import ended, send, waiting_worker
from tests.server.samples import TITLE, refusal, upload
from tests.server.serving import serving


def test_jobs_run_on_a_cluster(monkeypatch, tmp_path):
    with serving(cluster="local", options=Options(structure_only=True)) as client:
        good, bad = (client.post("/v1/jobs?to=md", files=upload(data)) for data in (None, b"no"))
        assert ended(client, bad)["error"]["detail"].startswith("this is not a PDF")
        assert refusal(client.get(f"{bad.headers['location']}/result")) == (422, "bad-input")
        ended(client, good)
        assert client.get(f"{good.headers['location']}/result").text.startswith(f"# {TITLE}")
        monkeypatch.setattr(tasks, "extract", orders.obey)
        send(client, f"wait {tmp_path}", "/v1/jobs")
        on_cluster = waiting_worker(tmp_path)
        assert int(send(client, "answer").text) != on_cluster
    assert ends(on_cluster)
