"""Which author an e-mail address or an ORCID belongs to."""

import re

from rapidfuzz import fuzz

from codex.article.metadata.front import Front
from codex.article.metadata.name_list import EMAIL, Name
from codex.article.names import fold
from codex.document import Author
from codex.geometry import Box, y_overlap
from codex.layout.types import Frame

ORCID = re.compile(r"\d{4}-\d{4}-\d{4}-\d{3}[\dX]")
WRAPPED = re.compile(r"(\w@(?:[\w-]+\.)*) (?!www\.|and\b|or\b)(?=[a-z])(?![\w.-]*[@:])")
CORRESPONDENCE = re.compile(r"(?i)\b(?:correspond|contact\b|reprint)")
LONGEST_NOTE = 300  # characters
EMAIL_LIKENESS = 0.6


def add_emails(authors: list[Author], names: list[Name], front: Front) -> None:
    """An address goes to the author whom it resembles, else the one named before it or starred."""
    passages = (passage.lines for passage in front.passages(pages=2) if "@" in passage.text)
    text = WRAPPED.sub(r"\1", " ".join(map(front.layout.text, passages)))
    addresses = [
        f"{user.strip()}@{match[0].rpartition('@')[2]}"
        for match in EMAIL.finditer(text)
        for user in re.split("[,;|]", match[0].rpartition("@")[0].strip("{} "))
    ]
    free = dict.fromkeys(addresses[: 3 * len(authors)])
    fits = [(_likeness(a, author), i, a) for a in free for i, author in enumerate(authors[:100])]
    for likeness, i, address in sorted(fits, key=lambda fit: -fit[0]):
        if likeness >= EMAIL_LIKENESS and address in free and not authors[i].email:
            authors[i].email = address
            del free[address]
    for address in list(free):
        named = _correspondents(text.partition(address)[0], authors) if address in text else []
        if len(named) == 1 and not named[0].email:
            named[0].email = address
            del free[address]
    pairs = zip(authors, names, strict=True)
    starred = [author for author, name in pairs if {"*", "✉"} & set(name.marks)] or authors
    if len(starred) == len(free) == 1 and not starred[0].email:
        starred[0].email = next(iter(free))


def _correspondents(before: str, authors: list[Author]) -> list[Author]:
    """Those who are named between the word "Correspondence" and an address."""
    _, *notes = CORRESPONDENCE.split(before[-LONGEST_NOTE:].rpartition("@")[2])
    words = {fold(word) for note in notes[-1:] for word in re.findall(r"[^\s,;:.()]+", note)}
    named = [a for a in authors if fold(a.family.rpartition(" ")[2]) in words]
    return [a for a in named if fold((a.given or "").partition(" ")[0]) in words] or named


def _likeness(address: str, author: Author) -> float:
    user = fold(re.sub(r"\d", "", address.partition("@")[0]))
    given, family = fold(author.given or ""), fold(author.family)
    initials = "".join(fold(part)[:1] for part in re.split(r"[\s.-]", author.given or ""))
    forms = (given + family, family + given, initials + family, family + initials, given)
    holds_family = len(family) > 3 and family in user
    return (
        max(fuzz.ratio(user, form) for form in (*forms, initials + family[:1])) / 100
        + holds_family / 2
        - 0.15
    )


def add_orcids(authors: list[Author], front: Front) -> None:
    """From the links on the byline, and from lines that print an ORCID after a name."""
    for page in front.layout.pdf.pages:
        if not front.frames or page.number != front.frames[0].page:
            continue
        for link in page.links:
            if "orcid.org" in link.uri and (orcid := ORCID.search(link.uri)):
                before = _words_before(front.frames[0], link.box)
                _give_orcid(authors, before, orcid[0])
    for line in front.layout.lines():
        if "0000-" in line.text or "0009-" in line.text:
            pieces = re.split(f"({ORCID.pattern})", line.text)
            for before, orcid_text in zip(pieces[::2], pieces[1::2], strict=False):
                _give_orcid(authors, before, orcid_text)


def _words_before(frame: Frame, box: Box) -> str:
    level = (line for line in frame.lines if y_overlap(line.box, box) > box.height / 3)
    words = (i for line in level for i in line.words if frame.words.box[i, 0] < box.x1 - 1)
    return " ".join(frame.words.text[i] for i in words)


def _give_orcid(authors: list[Author], before: str, orcid: str) -> None:
    """To the author who is named last in the text before it."""
    text = fold(re.sub(r"https?:\S*|orcid", "", before))
    named = [
        (text.rfind(family) + len(family), fold(author.given or "") + family in text, -i)
        for i, author in enumerate(authors)
        if (family := fold(author.family)) in text
    ]
    if named and all(author.orcid != orcid for author in authors):
        authors[-max(named)[2]].orcid = orcid
