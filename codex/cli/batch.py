"""One run of `codex extract`: inputs to workers, results to their place, failures to one line."""

import errno
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from codex.cli import messages
from codex.cli.destinations import Folder, Stream, choose_destination
from codex.cli.messages import complain, plural, progress, say
from codex.errors import CodexError, InputError, OutputError, UsageError
from codex.pipeline import tasks
from codex.pipeline.api import warm_up
from codex.pipeline.inputs import Content, Found, check_path, find_inputs, hold, read_path, search
from codex.pipeline.limits import Budget
from codex.pipeline.options import Options
from codex.pipeline.pool import Value, run_isolated
from codex.pipeline.tasks import Job

STANDARD_INPUT = Path("-")
# Names for this process's own descriptors, as in `codex extract <(curl ...)`.
DESCRIPTORS = ("/dev/stdin", "/dev/fd/", "/proc/self/fd/")
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EROFS)


@dataclass
class Batch:
    options: Options
    budget: Budget
    workers: int | None
    failed: int = 0

    def run(
        self,
        paths: Sequence[Path],
        output: str | None,
        formats: Sequence[str],
        *,
        images: bool,
        skip_existing: bool,
    ) -> None:
        inputs = self._find(paths, output)
        destination = choose_destination(output, inputs, formats)
        if isinstance(destination, Stream) and (images or skip_existing):
            option = "--images" if images else "--skip-existing"
            raise UsageError(f"{option} works on files", "name a file or folder with -o")
        if output is None and not formats and sys.stdout.isatty():
            self._summarise(inputs)
            return
        jobs = [
            Job(source_of(found), stem)
            for found, stem in zip(inputs, destination.stems, strict=True)
            if not (skip_existing and destination.has(stem))
        ]
        self._export(jobs, destination, images, skipped=len(inputs) - len(jobs))

    def successes(
        self,
        task: Callable[[Job], Value],
        jobs: Sequence[Job],
        in_order: bool = True,
        bar: bool = False,
    ) -> Iterator[tuple[Job, Value]]:
        """The jobs that worked. The others are reported and counted."""
        jobs = [job for job in jobs if self._worth_a_worker(job.source)]
        results = run_isolated(
            task,
            jobs,
            workers=self.workers,
            budget=self.budget,
            prepare=partial(warm_up, self.options),
            in_order=in_order,
        )
        with closing(results), progress(len(jobs), bar) as advance:
            for job, result in results:
                advance()
                if isinstance(result, CodexError):
                    self._fail(job.source, result)
                else:
                    yield job, result

    def _worth_a_worker(self, source: Path | Content) -> bool:
        """A mistyped path is reported at once, and does not wait for the models to load."""
        try:
            if isinstance(source, Path):
                check_path(source.expanduser())
        except InputError as error:
            self._fail(source, error)
            return False
        return True

    def _find(self, paths: Sequence[Path], output: str | None) -> list[Found]:
        avoid = Path(output) if output else None
        for path in paths:
            if os.path.isdir(path) and next(search(path, avoid), None) is None:
                self._fail(
                    path, InputError("the folder holds no PDF or .txt file", "check the path")
                )
        return [
            Found(found.path, Path("stdin")) if found.path == STANDARD_INPUT else found
            for found in find_inputs(paths, avoid)
        ]

    def _summarise(self, inputs: Sequence[Found]) -> None:
        from codex.cli.summary import print_summary

        jobs = [Job(source_of(found)) for found in inputs]
        for _, document in self.successes(partial(tasks.read, options=self.options), jobs):
            print_summary(document)

    def _export(
        self, jobs: Sequence[Job], destination: Stream | Folder, images: bool, skipped: int
    ) -> None:
        formats = destination.formats
        task = partial(tasks.export, options=self.options, formats=formats, images=images)
        to_files, several = isinstance(destination, Folder), len(jobs) + skipped > 1
        bar = several and (to_files or not sys.stdout.isatty())
        done = warned = 0
        for job, product in self.successes(task, jobs, in_order=not to_files, bar=bar):
            if self._write(destination, job, product.files):
                done += 1
                warned += bool(product.warnings)
                for warning in product.warnings if messages.verbose or not several else ():
                    say(job.source, "warning", warning)
        if several:
            counts = {"with warnings": warned, "skipped": skipped, "failed": self.failed}
            others = [f"{count:,} {what}" for what, count in counts.items() if count]
            say(", ".join([f"{plural(done, 'document')} extracted", *others]))

    def _write(self, destination: Stream | Folder, job: Job, files: dict[str, bytes]) -> bool:
        try:
            destination.write(job.stem, files)
        except OutputError as error:
            if getattr(error.__cause__, "errno", None) in NO_ROOM:
                raise  # every other input would fare the same
            self._fail(job.source, error)
            return False
        return True

    def _fail(self, source: object, error: CodexError) -> None:
        self.failed += 1
        complain(source, error)


def source_of(found: Found) -> Path | Content:
    """A path, or the content of what only this process can read."""
    if str(found.path).startswith(DESCRIPTORS):
        return read_path(found.path)
    if found.path != STANDARD_INPUT:
        return found.path
    if sys.stdin.isatty():
        raise UsageError("nothing is piped to standard input", "name a file, or pipe a PDF in")
    return Content(hold(sys.stdin.buffer).data, "stdin")
