"""A project for tests, in which things are named by their words."""

from codex.annotation import history, marks, papers, scheme
from codex.annotation.anchoring import Place
from codex.annotation.passages import text_of
from codex.annotation.store import JOURNALLED
from codex.document import Document, Paragraph, Section, Source


def document(*texts, sha256="0"):
    paragraphs = [Paragraph(id=f"p{n}", text=text) for n, text in enumerate(texts)]
    source = Source(name=f"paper-{sha256}.pdf", sha256=sha256)
    return Document(source=source, sections=[Section(title="Text", paragraphs=paragraphs)])


class Desk:
    def __init__(self, project, path):
        self.project, self.path = project, path

    def add(self, *texts, sha256="0", role="development"):
        return papers.add_papers(self.project, [document(*texts, sha256=sha256)], role)

    def term(self, name, table="concepts", **ends):
        known = {term.name: term.id for term in scheme.list_terms(self.project, table)}
        return known.get(name) or scheme.define(
            self.project, table, scheme.Definition(name, **ends)
        )

    def passages(self):
        listed = papers.list_papers(self.project)
        return [each for paper in listed for each in text_of(self.project, paper.id).passages]

    def place(self, shown):
        """`a [b] c` is the word b where the passage reads `a b c`."""
        text = shown.replace("[", "").replace("]", "")
        (passage,) = (each for each in self.passages() if text in each.text)
        start = passage.text.index(text)
        return Place(passage.id, start + shown.index("["), start + shown.index("]") - 1)

    def mark(self, shown, concept, **more):
        return marks.mark(self.project, self.place(shown), self.term(concept), **more)

    def reject(self, shown, concept):
        marks.reject(self.project, self.place(shown), self.term(concept))

    def relate(self, head, relation, tail, **more):
        marks.relate(self.project, self.term(relation, "relations"), head, tail, **more)

    def shown(self):
        """Each passage with its marks in brackets."""
        texts = []
        for passage in self.passages():
            text = passage.text
            for span in reversed([span for span in passage.spans if not span.rejected]):
                assert text[span.start : span.end] == span.text
                text = f"{text[: span.start]}[{span.text}]{text[span.end :]}"
            texts.append(text)
        return texts

    def statements(self):
        return [
            (next(span.text for span in passage.spans if span.id == each.head), each.tail_text)
            for passage in self.passages()
            for each in passage.statements
            if not each.rejected
        ]

    def undo(self):
        history.reverse(self.project, history.history_of(self.project).undo.id)

    def redo(self):
        history.reverse(self.project, history.history_of(self.project).redo.id)

    def rows(self):
        return {
            table: list(map(tuple, self.project.execute(f"SELECT * FROM {table} ORDER BY id")))
            for table in JOURNALLED
        }
