"""Libraries for tests. A "PDF" here holds a document's JSON, so nothing need be extracted."""

import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from codex.document import (
    Author,
    Document,
    Entity,
    Link,
    Metadata,
    Paragraph,
    Region,
    Section,
    Source,
)
from codex.errors import CodexError, InputError
from codex.library import reading, reports
from codex.library.listing import list_source, pair_up
from codex.library.records import content_of, record_of
from codex.library.search import Filters, search
from codex.library.sources import read_entries, source_at
from codex.library.store import edit_library, open_library

BOX = (0, 0, 1, 1)
MESH = "http://id.nlm.nih.gov/mesh/"


def paper(title, *texts, role=None, authors=(), parts=None, **metadata):
    """Each text is a paragraph, on pages 1, 2 and so on. `parts` are more of the document."""
    paragraphs = [
        Paragraph(id=f"p{n}", text=text, regions=[Region(page=n + 1, bbox=BOX)])
        for n, text in enumerate(texts)
    ]
    people = [Author(given=given, family=family) for given, family in authors]
    return Document(
        source=Source(name="paper.pdf", sha256="0"),
        metadata=Metadata(title=title, authors=people, **metadata),
        sections=[Section(title=(role or "").title(), role=role, paragraphs=paragraphs)],
        **parts or {},
    )


def mention(document, text, type, link=None, label=None):
    """Make an entity of every occurrence of a text."""
    for passage in document.passages():
        for found in re.finditer(re.escape(text), passage.text):
            entity = Entity(
                id=f"e{len(document.entities)}",
                type=type,
                text=text,
                passage=passage.id,
                start=found.start(),
                end=found.end(),
                score=1,
                link=link and Link(id=MESH + link, label=label, score=1),
            )
            document.entities.append(entity)
    return document


def read_saved(job):
    data = content_of(job).data
    if not data.startswith(b"{"):
        raise InputError("it is not a PDF", "get a fresh copy")
    document = Document.model_validate_json(data)
    document.source.sha256 = job.sha256
    return record_of(document)


def entries_in(path, base=None):
    """A source's entries, none of which may be faulty."""

    def fail(error):
        raise error

    return list(read_entries(source_at(path, base), fail))


@dataclass
class Shelf:
    home: Path
    complaints: list = field(default_factory=list)

    @property
    def db(self):
        return self.home / "library.db"

    @property
    def folder(self):
        return self.home / "papers"

    def put(self, name, document):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = document if isinstance(document, str) else document.model_dump_json()
        path.write_text(text, "utf-8")
        return path

    def fill(self, *documents):
        for number, document in enumerate(documents):
            self.put(f"{number}.pdf", document)
        self.add()

    def add(self, *sources, recipe="v1", retry=False, base=None, task=read_saved):
        """The names of the files that were read."""

        def run(jobs):
            for job in jobs:
                try:
                    yield job, task(job)
                except CodexError as error:
                    yield job, error

        with edit_library(self.db) as store:
            for path in sources or [self.folder]:
                source = source_at(path, base)
                list_source(store, source, lambda: None, lambda *a: self.complaints.append(a))
            reading.restore(store, recipe)
            read = [path.name for path, _ in reading.read_due(store, run, recipe, retry)]
            pair_up(store)
            return read

    def hits(self, text="", limit=10, **only):
        with open_library(self.db) as store:
            return list(search(store, text, Filters(**only), limit))

    def titles(self, text="", **only):
        return [hit.paper.title for hit in self.hits(text, **only)]

    def status(self):
        with open_library(self.db) as store:
            return reports.status(store)

    def stats(self, **options):
        with open_library(self.db) as store:
            return reports.stats(store, **options)

    def sql(self, query):
        with closing(sqlite3.connect(self.db)) as store, store:
            return store.execute(query).fetchall()
