"""Reading the papers that are due, and keeping each result in a transaction of its own.

What is due is worked out from the store alone, so a run that ends anywhere can be repeated.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from codex.errors import CodexError
from codex.library import papers
from codex.library.catalogue import file_of
from codex.library.records import Job, Postponed, Record, read_paper, record_of, unpack
from codex.library.store import Store, transaction
from codex.pipeline.api import warm_up
from codex.pipeline.limits import Budget
from codex.pipeline.options import Options
from codex.pipeline.pool import run_isolated

Results = Generator[tuple[Job, Record | CodexError], None, None]
Runner = Callable[[Iterable[Job]], Results]

DUE = """
    (status = 'pending' OR status = 'failed' AND :retry OR recipe NOT GLOB :recipe || '*')
    AND EXISTS (SELECT 1 FROM files WHERE files.sha256 = papers.sha256 AND problem IS NULL)
"""


def on_this_machine(
    jobs: Iterable[Job], options: Options, budget: Budget, workers: int | None
) -> Results:
    return run_isolated(
        partial(read_paper, options=options),
        jobs,
        workers=workers,
        budget=budget,
        prepare=partial(warm_up, options),
        in_order=False,
    )


def restore(store: Store, recipe: str) -> None:
    """Take back the results of files that were gone for a while, as one is that has moved."""
    returned = store.execute(
        "SELECT id, sha256 FROM papers JOIN documents USING (sha256)"
        " WHERE status = 'pending' AND documents.recipe GLOB ? || '*'",
        (recipe,),
    ).fetchall()
    for paper, sha256 in returned:
        query = "SELECT json, recipe FROM documents WHERE sha256 = ?"
        packed, made_by = store.execute(query, (sha256,)).fetchone()
        with transaction(store):
            papers.save(store, paper, record_of(unpack(packed)), made_by)


def count_due(store: Store, recipe: str, retry: bool) -> int:
    query = f"SELECT count(*) FROM papers WHERE {DUE}"
    count: int = store.execute(query, {"recipe": recipe, "retry": retry}).fetchone()[0]
    return count


def due(store: Store, recipe: str, retry: bool) -> Iterator[Job]:
    """One at a time, so that neither a list nor a transaction is held for the whole run."""
    query = f"SELECT id, sha256 FROM papers WHERE id > :last AND {DUE} ORDER BY id LIMIT 1"
    values = {"recipe": recipe, "retry": retry, "last": 0}
    while row := store.execute(query, values).fetchone():
        paper, sha256 = row
        if path := file_of(store, sha256):
            yield Job(paper, sha256, path)
        values["last"] = paper


def read_due(
    store: Store, run: Runner, recipe: str, retry: bool = False
) -> Generator[tuple[Path, CodexError | None], None, None]:
    """Each file that was due, once its result or its failure is in the store."""
    with closing(run(due(store, recipe, retry))) as results:
        for job, result in results:
            assert isinstance(job.source, Path)
            with transaction(store):
                if isinstance(result, Record):
                    papers.save(store, job.paper, result, recipe)
                elif not isinstance(result, Postponed):
                    # An older result stays searchable.
                    papers.set_status(store, job.paper, "failed", recipe, str(result))
            yield job.source, result if isinstance(result, CodexError) else None
