"""One run of `codex library add`: list each source, read what is due, and say how it went."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from codex.cli.library.progress import meter
from codex.cli.messages import complain, plural, say
from codex.errors import CodexError, InputError, UsageError
from codex.library import reading
from codex.library.listing import list_source, pair_up
from codex.library.recipe import recipe_of, remember, remembered
from codex.library.reports import counts
from codex.library.sources import Source, source_at
from codex.library.store import Store, edit_library, restored
from codex.pipeline.options import Options


@dataclass
class Adding:
    run: Callable[..., reading.Results]  # takes the jobs, and `options`
    chosen: Mapping[str, Any]  # fields of Options
    retry: bool
    failed: bool = False

    def add(self, db: Path | None, paths: Sequence[Path], base: Path | None) -> None:
        given = self._found(paths, base)
        if paths and not given:
            return
        with edit_library(db, create=bool(paths), on_wait=say_waiting) as store:
            for source in given or self._found(known_sources(store), base):
                self._list(store, source)
            done = self._read(store, Options(**{**remembered(store), **self.chosen}))
            pair_up(store)
            say(summary(store, done))

    def _found(self, paths: Sequence[Path], base: Path | None) -> list[Source]:
        sources = []
        for path in paths:
            try:
                sources.append(source_at(path, base))
            except InputError as error:
                self._fail(path, error)
        return sources

    def _list(self, store: Store, source: Source) -> None:
        try:
            with meter("Listing", None) as advance:
                list_source(store, source, advance, self._fail)
        except InputError as error:
            self._fail(source.path, error)

    def _read(self, store: Store, options: Options) -> int:
        recipe = recipe_of(options)
        reading.restore(store, recipe)
        done, due = 0, reading.count_due(store, recipe, self.retry)
        if not due:
            return 0
        results = reading.read_due(store, partial(self.run, options=options), recipe, self.retry)
        with closing(results), meter("Reading", due) as advance:
            for path, error in results:
                advance()
                if error:
                    self._fail(path, error)
                    continue
                if not done:  # now that they are known to work
                    remember(store, options)
                done += 1
        return done

    def _fail(self, subject: Path, error: CodexError) -> None:
        self.failed = True
        complain(subject, error)


def say_waiting() -> None:
    say("Waiting for another run on this library to end")


def known_sources(store: Store) -> list[Path]:
    rows = store.execute("SELECT path FROM sources ORDER BY id").fetchall()
    if not rows:
        raise UsageError("the library has no sources", "name a folder, Zotero, .bib or .ris")
    return [restored(path) for (path,) in rows]


def summary(store: Store, done: int) -> str:
    held = counts(store)
    missing = store.execute("SELECT count(DISTINCT path) FROM files WHERE problem NOT NULL")
    others = {
        "failed": held["failed"],
        "pending": held["pending"],
        "with no PDF": held["no_pdf"],
    }
    notes = [f"{count:,} {what}" for what, count in others.items() if count]
    if count := missing.fetchone()[0]:
        notes.append(f"{plural(count, 'file')} out of reach")
    hint = "; see codex library status" if notes else ""
    state = ", ".join([f"{held['done']:,} done", *notes])
    return f"{plural(done, 'paper')} read; the library has {state}{hint}"
