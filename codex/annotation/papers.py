"""A project's papers: bringing them in, reading them anew, and the set that each belongs to."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from codex.annotation.anchoring import Finder, Quote, quote
from codex.annotation.errors import Conflict
from codex.annotation.history import action
from codex.annotation.marks import overlapping
from codex.annotation.store import Project, count, insert, row_of
from codex.annotation.wording import counted, quoted
from codex.document import Document
from codex.errors import LimitError, NoTextError
from codex.library.papers import update

Role = Literal["development", "validation"]
VALIDATION_EVERY = 4  # where the user leaves the choice to us
CELLS_A_PASSAGE = 40
MAX_TITLE_LENGTH, MAX_PASSAGE_LENGTH = 300, 50_000


@dataclass
class Paper:
    id: int
    sha256: str
    title: str
    role: Role
    passages: int
    done: int
    marks: int
    unplaced: int


@dataclass
class Intake:
    added: int = 0
    known: int = 0  # papers that were there already, and now have the new text
    moved: int = 0  # annotations that were found again in passages that changed
    unplaced: int = 0


def list_papers(project: Project) -> list[Paper]:
    rows = project.execute(
        """SELECT *,
            (SELECT count(*) FROM passages WHERE paper = papers.id),
            (SELECT count(*) FROM passages WHERE paper = papers.id AND done),
            (SELECT count(*) FROM spans WHERE paper = papers.id AND rejected = 0),
            (SELECT count(*) FROM spans WHERE paper = papers.id AND rejected = 0 AND passage ISNULL)
        FROM papers ORDER BY id"""
    )
    return [Paper(*row) for row in rows]


def add_papers(project: Project, documents: Iterable[Document], role: Role | None) -> Intake:
    """A file that the project has already keeps its set and its annotations."""
    intake = Intake()
    with action(project) as step:
        for document in documents:
            sha256, title = document.source.sha256, _title(document)
            query = "SELECT id FROM papers WHERE sha256 = ?"
            if known := project.execute(query, (sha256,)).fetchone():
                paper = known[0]
                intake.known += 1
            else:
                chosen = role or _next_role(project)
                paper = insert(project, "papers", sha256=sha256, title=title, role=chosen)
                intake.added += 1
            _set_text(project, paper, document, intake)
            papers = intake.added + intake.known
            step.label = f"Bring in {quoted(title) if papers == 1 else counted(papers, 'paper')}"
    return intake


def replace_paper(project: Project, paper: int, document: Document) -> Intake:
    """Carry the annotations over to another file of the same paper, such as a later version."""
    intake, sha256 = Intake(known=1), document.source.sha256
    with action(project) as step:
        step.label = f"Replace {quoted(row_of(project, 'papers', paper)['title'])}"
        if count(project, "papers WHERE sha256 = ? AND id != ?", sha256, paper):
            raise Conflict("this file is another paper of the project", "remove that one first")
        update(project, "papers", paper, {"sha256": sha256, "title": _title(document)})
        _set_text(project, paper, document, intake)
    return intake


def set_role(project: Project, paper: int, role: Role) -> None:
    with action(project) as step:
        step.label = f"Move {quoted(row_of(project, 'papers', paper)['title'])} to {role}"
        update(project, "papers", paper, {"role": role})


def remove_paper(project: Project, paper: int) -> None:
    with action(project) as step:
        step.label = f"Remove {quoted(row_of(project, 'papers', paper)['title'])}"
        project.execute("DELETE FROM papers WHERE id = ?", (paper,))


def set_done(project: Project, passages: Sequence[int], done: bool) -> None:
    """Say that all there is to mark in the passages is marked."""
    label = f"{'Finish' if done else 'Reopen'} {counted(len(passages), 'passage')}"
    with action(project, label):
        for passage in passages:
            if row_of(project, "passages", passage)["done"] != done:
                update(project, "passages", passage, {"done": done})


def _title(document: Document) -> str:
    return (document.metadata.title or document.source.name)[:MAX_TITLE_LENGTH]


def _next_role(project: Project) -> Role:
    """The second paper, so that even two give a score, and then one in four."""
    papers, held = count(project, "papers"), count(project, "papers WHERE role = 'validation'")
    return "validation" if papers > held * VALIDATION_EVERY else "development"


def _passages(document: Document) -> Iterator[tuple[str, int | None, str]]:
    """The section, page and text of title, abstract, paragraphs, captions and cells."""
    sections = {"title": "Title", "abstract": "Abstract"}
    sections |= {p.id: section.title for section in document.sections for p in section.paragraphs}
    sections |= {item.id: item.label or "Caption" for item in document.floats()}
    for passage in document.passages():
        if passage.id in sections and passage.text.strip():
            yield sections[passage.id], passage.page_at(0), passage.text
    for table in document.tables:
        # A line each, as a tagger reads each cell alone, and like it without the numbers.
        worded = (cell.text for cell in table.cells if not cell.quantity)
        cells = list(dict.fromkeys(text for text in worded if any(map(str.isalpha, text))))
        for first in range(0, len(cells), CELLS_A_PASSAGE):
            lines = "".join(f"{text}\n" for text in cells[first : first + CELLS_A_PASSAGE])
            yield f"Cells of {table.label or 'a table'}", table.page, lines


def _set_text(project: Project, paper: int, document: Document, intake: Intake) -> None:
    passages = [
        {"position": position, "section": section, "page": page, "text": text}
        for position, (section, page, text) in enumerate(_passages(document))
    ]
    if not passages:
        raise NoTextError(f"{document.source.name} has no text to annotate", "choose another file")
    if any(len(str(passage["text"])) > MAX_PASSAGE_LENGTH for passage in passages):
        raise LimitError(
            f"{document.source.name} has a paragraph of over {MAX_PASSAGE_LENGTH:,} characters",
            "give it as a text file with a line for each paragraph",
        )
    old: defaultdict[object, list[sqlite3.Row]] = defaultdict(list)
    for row in project.execute(
        "SELECT * FROM passages WHERE paper = ? ORDER BY position", (paper,)
    ):
        old[row["text"]].append(row)
    fresh = {}
    for passage in passages:
        if not old[passage["text"]]:
            fresh[insert(project, "passages", paper=paper, **passage)] = str(passage["text"])
        elif not passage.items() <= dict(same := old[passage["text"]].pop(0)).items():
            update(project, "passages", same["id"], passage)
    for rows in old.values():
        for row in rows:
            project.execute("UPDATE spans SET passage = NULL WHERE passage = ?", (row["id"],))
            project.execute("DELETE FROM passages WHERE id = ?", (row["id"],))
    _anchor(project, paper, fresh, intake)


def _anchor(project: Project, paper: int, fresh: dict[int, str], intake: Intake) -> None:
    query = "SELECT * FROM spans WHERE paper = ? AND passage ISNULL"
    if not (loose := project.execute(query, (paper,)).fetchall()):
        return
    finder = Finder(fresh)
    for span in loose:
        place = finder.find(Quote(span["before"], span["text"], span["after"]))
        if place and (span["rejected"] or not overlapping(project, place)):
            words = quote(fresh[place.passage], place.start, place.end)
            update(project, "spans", span["id"], place._asdict() | words._asdict())
            intake.moved += not span["rejected"]
        else:
            intake.unplaced += not span["rejected"]
