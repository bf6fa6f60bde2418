"""One paper out of the store: its document under the library's metadata, and its file."""

from codex.document import Author, Document, Metadata, Source
from codex.errors import InputError
from codex.library.catalogue import file_of
from codex.library.papers import FIELDS
from codex.library.records import Job, content_of, unpack
from codex.library.store import Store
from codex.library.terms import phrase
from codex.pipeline.inputs import Content


def has_paper(store: Store, paper: int) -> bool:
    return store.execute("SELECT 1 FROM papers WHERE id = ?", (paper,)).fetchone() is not None


def pdf_of(store: Store, paper: int) -> Content:
    """The file, if it is still the one that was read."""
    (sha256,) = store.execute("SELECT sha256 FROM papers WHERE id = ?", (paper,)).fetchone()
    if not (path := file_of(store, sha256)):
        raise InputError("the library has no PDF of this paper", "attach one, and add it again")
    return content_of(Job(paper, sha256, path))


def document_of(store: Store, paper: int) -> Document:
    """A paper that has not been read comes as a document with metadata and nothing else."""
    sha256, packed = store.execute(
        "SELECT sha256, json FROM papers LEFT JOIN documents USING (sha256) WHERE id = ?", (paper,)
    ).fetchone()
    document = unpack(packed) if packed else Document(source=Source(name="", sha256=sha256 or ""))
    document.metadata = metadata_of(store, paper, document.metadata)
    realign(document)
    return document


def metadata_of(store: Store, paper: int, printed: Metadata) -> Metadata:
    """The library's fields. An author keeps the address and affiliations that the paper prints."""
    row = store.execute(f"SELECT {', '.join(FIELDS)} FROM papers WHERE id = ?", (paper,)).fetchone()
    query = "SELECT given, family FROM authors WHERE paper = ? ORDER BY position"
    unclaimed = list(printed.authors)
    authors = []
    for name in map(dict, store.execute(query, (paper,))):
        author = Author(**name)
        if same := next((a for a in unclaimed if short_name(a) == short_name(author)), None):
            unclaimed.remove(same)
            author = same.model_copy(update=name)
        authors.append(author)
    return printed.model_copy(update={**row, "authors": authors})


def short_name(author: Author) -> tuple[str, str]:
    return phrase(author.family), phrase(author.given)[:1]


def realign(document: Document) -> None:
    """Keep offsets true where the user's title or abstract has replaced the printed one."""
    texts = {"title": document.metadata.title or "", "abstract": document.metadata.abstract or ""}
    done = dict.fromkeys(texts, 0)
    kept = []
    for entity in document.entities:
        text = texts.get(entity.passage)
        if text is not None:
            if text[entity.start : entity.end] != entity.text:
                entity.start = text.find(entity.text, done[entity.passage])
                entity.end = entity.start + len(entity.text)
            if entity.start < 0:
                continue
            done[entity.passage] = entity.end
        kept.append(entity)
    ids = {entity.id for entity in kept}
    document.entities = kept
    document.relations = [r for r in document.relations if ids.issuperset((r.head, r.tail))]
