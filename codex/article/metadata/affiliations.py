"""Authors with their affiliations, e-mail addresses and ORCIDs."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz

from codex.article.marks import NOTE_SIGNS, RAISED
from codex.article.metadata.byline import EMAIL, Name, read_names, split_marks
from codex.article.metadata.front import Front
from codex.article.metadata.surnames import split_names
from codex.article.names import fold
from codex.document import Affiliation, Author, Label
from codex.geometry import Box, x_overlap, y_overlap
from codex.layout.types import Frame, Line

MARK = re.compile(
    rf"(?<![^\s.,;])((?:[{RAISED}]+,?)+|[{re.escape(NOTE_SIGNS[:12])}]+|^\d{{1,2}}(?:[.)]|(?=\s?[A-Z])))"
    r"\s?(?=\W?[^\W\d])"
)
CONTACT = re.compile(r"(?i)[\s,;.(]*\b(?:e-?mails?(?: address(?:es)?)?|tel|phone|fax)\b\.?\s?:.*")
ORCID = re.compile(r"\d{4}-\d{4}-\d{4}-\d{3}[\dX]")
EMAIL_LIKENESS = 0.6


class Place(NamedTuple):
    marks: list[str]
    line: Line  # where it starts
    texts: list[str]


def read_people(front: Front) -> tuple[list[Author], list[Affiliation]]:
    lines = _byline(front)
    names = read_names(lines)
    others = front.lines(Label.METADATA, Label.FURNITURE, Label.FOOTNOTE, pages=3)
    people = split_names([name.words for name in names], front.layout.text(others))
    places = [place for place in _places(front) if len(_text(place, front)) > 2]
    authors = [
        Author(given=person.given, family=person.family, affiliations=own)
        for person, own in zip(people, _assign(names, places), strict=True)
    ]
    _add_emails(authors, names, front)
    _add_orcids(authors, front)
    return authors, [Affiliation(text=_text(place, front)) for place in places]


def _byline(front: Front) -> list[tuple[Frame, Line]]:
    title = set(front.title_lines)
    for frame in front.frames[:3]:
        if lines := [x for x in frame.lines if x.label is Label.AUTHOR and x not in title]:
            return [(frame, line) for line in lines]
    return []


def _places(front: Front) -> list[Place]:
    """Affiliations, cut at their marks; without marks, where a new block starts."""
    lines = front.lines(Label.AFFILIATION, pages=len(front.frames) and front.frames[-1].page)
    marked = any(MARK.match(line.text) for line in lines)
    places: list[Place] = []
    for line in lines:
        head, *rest = MARK.split(line.text) if marked else [line.text]
        if head.strip() and (not places or (line.opens and not places[-1].marks)):
            places.append(Place([], line, []))
        if head.strip():
            places[-1].texts.append(head.strip())
        for mark, text in zip(rest[::2], rest[1::2], strict=True):
            places.append(Place(split_marks(mark.rstrip(".)")), line, [text.strip()]))
    return places


def _text(place: Place, front: Front) -> str:
    text = EMAIL.sub("", CONTACT.sub("", front.layout.joiner.join(place.texts)))
    return re.sub(r"(?:[\s,;.]|\band\b)+$", "", text[:1000])


def _assign(names: list[Name], places: list[Place]) -> list[list[int]]:
    by_mark = [[i for i, p in enumerate(places) if set(p.marks) & set(n.marks)] for n in names]
    if any(by_mark):
        return by_mark
    if len(places) == 1 or len(names) == 1:
        return [list(range(len(places))) for _ in names]
    return [_printed_under(name.line, places) for name in names]


def _printed_under(line: Line, places: list[Place]) -> list[int]:
    below = [
        (place.line.baseline, i)
        for i, place in enumerate(places)
        if place.line.baseline > line.baseline and x_overlap(place.line.box, line.box) > 0
    ]
    return [min(below)[1]] if below else []


def _add_emails(authors: list[Author], names: list[Name], front: Front) -> None:
    """An address goes to the author whose name it resembles, else to the one who is starred."""
    labels = (Label.AUTHOR, Label.AFFILIATION, Label.METADATA, Label.FOOTNOTE)
    addresses = [
        f"{user.strip()}@{match[0].rpartition('@')[2]}"
        for match in EMAIL.finditer(front.layout.text(front.lines(*labels, pages=2)))
        for user in re.split("[,;|]", match[0].rpartition("@")[0].strip("{} "))
    ]
    free = dict.fromkeys(addresses[: 3 * len(authors)])
    fits = [(_likeness(a, author), i, a) for a in free for i, author in enumerate(authors[:100])]
    for likeness, i, address in sorted(fits, key=lambda fit: -fit[0]):
        if likeness >= EMAIL_LIKENESS and address in free and not authors[i].email:
            authors[i].email = address
            del free[address]
    starred = [a for a, name in zip(authors, names, strict=True) if "*" in name.marks] or authors
    if len(starred) == len(free) == 1 and not starred[0].email:
        starred[0].email = next(iter(free))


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


def _add_orcids(authors: list[Author], front: Front) -> None:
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
