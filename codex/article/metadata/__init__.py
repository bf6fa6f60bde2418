"""What a paper says of itself: title, authors, abstract and where it was published."""

from codex.article.metadata.abstract import read_abstract, read_keywords
from codex.article.metadata.affiliations import read_people
from codex.article.metadata.front import find_front
from codex.article.metadata.publication import read_publication
from codex.document import Metadata
from codex.layout.types import Layout


def read_metadata(layout: Layout) -> Metadata:
    front = find_front(layout)
    metadata = read_publication(front)
    metadata.title = front.title
    metadata.authors, metadata.affiliations = read_people(front)
    metadata.abstract = read_abstract(front)
    metadata.keywords = read_keywords(front)
    return metadata
