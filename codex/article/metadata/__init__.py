"""What a paper says of itself: title, authors, abstract and where it was published."""

import re

from codex.article.identifiers import ARXIV, YEAR
from codex.article.metadata.abstract import abstract_text, find_abstract
from codex.article.metadata.affiliations import read_affiliations
from codex.article.metadata.byline import read_byline
from codex.article.metadata.contacts import add_emails, add_orcids
from codex.article.metadata.doi import read_doi
from codex.article.metadata.front import find_front
from codex.article.metadata.keywords import read_keywords
from codex.article.metadata.licence import read_licence
from codex.article.metadata.publication import add_publication
from codex.article.metadata.surnames import split_names
from codex.article.metadata.title import title_text
from codex.article.names import unaccented
from codex.document import Affiliation, Author, Label, Metadata
from codex.layout.types import Layout

NAMELESS = frozenset({Label.PARAGRAPH, Label.TABLE, Label.FIGURE, Label.AUTHOR})


def read_metadata(layout: Layout) -> Metadata:
    """Also mends the labels of the lines that prove to be the title, byline and abstract."""
    front = find_front(layout)
    if not front.frames:
        return Metadata()
    names, byline = read_byline(front)
    abstract = find_abstract(front, taken={*front.title_lines, *byline})
    parts = {Label.TITLE: front.title_lines, Label.AUTHOR: byline, Label.ABSTRACT: abstract}
    for label, lines in parts.items():
        for line in lines:
            line.label = label

    stamps = (ARXIV.match(x.text) for x in front.lines() if x.label is not Label.REFERENCE)
    metadata = Metadata(
        title=title_text(front.title_lines, layout),
        abstract=abstract_text(abstract, layout),
        keywords=read_keywords(front),
        doi=read_doi(front),
        arxiv_id=next((stamp[1] for stamp in stamps if stamp), None),
        license=read_licence(front),
    )
    places, owned = read_affiliations(front, names, {*front.title_lines, *byline, *abstract})
    metadata.affiliations = [Affiliation(text=text) for text in places]
    for line in front.lines(Label.AUTHOR, Label.AFFILIATION):
        dated = line.label is Label.AUTHOR and re.search(rf"\({YEAR}\)", line.text)
        if (dated and line not in byline) or not (names or places):
            line.label = Label.METADATA  # where the paper appeared, or a subtitle
    others = (line.text for line in layout.lines() if line.label not in NAMELESS)
    elsewhere = unaccented(" ".join(others)) if any(len(n.words) > 2 for n in names) else ""
    metadata.authors = [
        Author(given=person.given, family=person.family, affiliations=own)
        for person, own in zip(split_names([n.words for n in names], elsewhere), owned, strict=True)
    ]
    add_emails(metadata.authors, names, front)
    add_orcids(metadata.authors, front)
    add_publication(metadata, front)
    return metadata
