"""Starting and stopping training, and the models that it leaves in a project."""

import json
import math
import sqlite3
import threading
from collections.abc import Collection
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

import psutil

from codex.annotation.errors import Conflict, Missing
from codex.annotation.history import revision_of
from codex.annotation.store import Project, count, insert, open_project, row_of
from codex.annotation.training import REPORT, Report, train
from codex.entities.features import GROUPS
from codex.errors import CodexError, UsageError
from codex.library.store import transaction
from codex.pipeline.isolation import Worker
from codex.pipeline.limits import MEGABYTE, Budget

MODELS_KEPT = 10
F1 = "json_extract(report, '$.concepts[#-1].f1')"  # the last score is the sum
MEMORY_SHARE = 0.75  # of the machine's, past which training is ended
OUT_OF_MEMORY = "training ran out of memory, or was killed; choose fewer features or concepts"


@dataclass
class Run:
    id: int
    started: str
    revision: int  # of the project then
    features: list[str]
    status: Literal["running", "done", "failed", "stopped"]
    message: str  # the stage that it is in, or why it failed
    progress: float
    f1: float | None  # of all concepts


class Busy(NamedTuple):
    path: Path
    run: int
    worker: Worker
    thread: threading.Thread
    stopped: threading.Event


class Trainer:
    """Trains one project at a time, so that the machine has room for other work."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._busy: Busy | None = None

    def start(self, path: Path, features: Collection[str] = GROUPS) -> int:
        groups = tuple(group for group in GROUPS if group in features)
        if not groups or len(groups) < len({*features}):
            raise UsageError("this is no choice of features", f"choose from {', '.join(GROUPS)}")
        with self._lock, open_project(path) as project:
            if self._busy:
                raise Conflict(f"{self._busy.path.stem} is in training", "wait for it, or stop it")
            run, worker, stopped = _new_run(project, groups), Worker(), threading.Event()
            thread = threading.Thread(target=self._attend, args=(groups,), daemon=True)
            self._busy = Busy(path, run, worker, thread, stopped)
            thread.start()
        return run

    def stop(self, path: Path | None = None) -> None:
        """End the training of this project, or of any. Earlier models stay."""
        with self._lock:
            busy = self._busy
        if busy and path in (None, busy.path):
            busy.stopped.set()
            busy.worker.kill()
            busy.thread.join()

    def runs(self, path: Path) -> list[Run]:
        """The latest first. One that is no longer attended was stopped, if only by a restart."""
        with self._lock, open_project(path) as project:
            rows = project.execute(
                "SELECT id, started, revision, features, status, message, progress,"
                f" {F1} AS f1 FROM runs ORDER BY id DESC"
            ).fetchall()
            attended = self._busy and self._busy[:2]
        runs = [Run(**{**row, "features": json.loads(row["features"])}) for row in rows]
        for run in runs:
            if run.status == "running" and attended != (path, run.id):
                run.status = "stopped"
        return runs

    def _attend(self, groups: tuple[str, ...]) -> None:
        assert self._busy
        path, run, worker, _, stopped = self._busy
        budget = Budget(math.inf, MEMORY_SHARE * psutil.virtual_memory().total / MEGABYTE)
        try:
            with TemporaryDirectory() as scratch, closing(worker):
                error = worker.run(partial(train, path, run, groups, Path(scratch)), budget)
                message = str(error) if worker.alive else OUT_OF_MEMORY
            if error and not stopped.is_set():
                with suppress(CodexError), open_project(path) as project:
                    query = "UPDATE runs SET status = 'failed', message = ? WHERE id = ?"
                    project.execute(query, (message, run))
        finally:
            with self._lock:
                self._busy = None


def report_of(project: Project, run: int) -> Report:
    return REPORT.validate_json(_finished(project, run)["report"])


def model_of(project: Project, run: int) -> bytes:
    """The file that `--model` takes."""
    return bytes(_finished(project, run)["model"])


def _finished(project: Project, run: int) -> sqlite3.Row:
    row = row_of(project, "runs", run)
    if row["status"] != "done":
        raise Missing(f"run {run} has made no model", "choose one that is done")
    return row


def _new_run(project: Project, groups: tuple[str, ...]) -> int:
    learnable = "marks JOIN papers ON papers.id = paper WHERE role = 'development' AND passage"
    with transaction(project):
        if not count(project, learnable):
            raise UsageError("no development paper has a mark", "annotate some first")
        # The best one stays too, so that trying other features cannot cost it.
        project.execute(
            "DELETE FROM runs WHERE status != 'done' OR id NOT IN"
            " (SELECT id FROM runs WHERE status = 'done' ORDER BY id DESC LIMIT ?) AND id !="
            f" (SELECT id FROM runs ORDER BY {F1} DESC, id DESC)",
            (MODELS_KEPT,),
        )
        setting = {"revision": revision_of(project), "features": json.dumps(groups)}
        return insert(project, "runs", status="running", message="Starting", **setting)
