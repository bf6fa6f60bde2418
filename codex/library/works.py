"""The keys by which a reference and a paper are known to be one work."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from codex.library.terms import terms

Fields = Mapping[str, Any]
"""A paper's metadata or a reference, as in the JSON document."""

TELLING_TITLE = 20  # letters; many works are called "Editorial" or "Deep learning"


class Keys(NamedTuple):
    title: str | None
    author: str | None
    place: str | None  # for the styles that print no titles


def keys_of(work: Fields) -> Keys:
    authors = work.get("authors")
    # The last word, since lists disagree on whether "van der" belongs to the family name.
    author = "".join(terms(authors[0]["family"])[-1:]) if authors else ""
    title = "".join(terms(work.get("title") or ""))
    if len(title) < TELLING_TITLE:
        title = title and author and f"{title} {author}"
    place = [author, work.get("year"), work.get("volume"), work.get("first_page")]
    return Keys(
        title or None, author or None, " ".join(map(str, place)).lower() if all(place) else None
    )
