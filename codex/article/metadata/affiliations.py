"""Affiliations, and whose they are."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codex.article.marks import NOTE_SIGNS, RAISED
from codex.article.metadata.front import Front
from codex.article.metadata.name_list import EMAIL, Name, split_marks
from codex.article.names import fold
from codex.article.passages import Passage
from codex.document import Label
from codex.geometry import x_overlap
from codex.layout.cues import AFFILIATION
from codex.layout.types import Frame, Line

MARK = re.compile(
    rf"(?<![^\s.,;])((?:[{RAISED}]+,?)+|[{re.escape(NOTE_SIGNS[:12])}]+"
    r"|^\d{1,2}(?:[.)]|(?=\s?[A-Z]))|^[a-z](?= [A-Z]))\s?(?=\W?[^\W\d]|\d[A-Z]|$)"
)
CONTACT = re.compile(
    r"(?i)[\s,;.(]*(?:\b(?:e-?mails?(?: address(?:es)?)?|tel|phone|fax)\b\.?\s?:|https?:).*"
)
NO_PLACE = re.compile(
    r"(?i)\W*(?:(?:for |to whom |address )?correspond|received|accepted|published|edit(?:ed|or)"
    r"|(?:academic|handling) editor|reviewed by|funding|copyright|these authors|contributed"
    r"|equal|full list|(?:author )?(?:affiliations?|details|information)\W*$|proceedings)"
)
LONGEST_PLACE = 1000


class Place(NamedTuple):
    marks: list[str]
    frame: Frame
    line: Line  # where it starts
    texts: list[str]


def read_affiliations(
    front: Front, names: list[Name], taken: set[Line]
) -> tuple[list[str], list[list[int]]]:
    """The affiliations, each once, and for each author the positions of their own."""
    passages = list(_passages(front, names, taken))
    places = _places(passages, names)
    texts = [_text(place, front) for place in places]
    kept = [i for i, text in enumerate(texts) if len(text) > 2 and not _is_no_place(text)]
    distinct = list(dict.fromkeys(texts[i] for i in kept))
    owners = _assign(names, [places[i] for i in kept], front)
    return distinct, [sorted({distinct.index(texts[kept[i]]) for i in own}) for own in owners]


def _passages(front: Front, names: list[Name], taken: set[Line]) -> Iterator[Passage]:
    """Those labelled so, and those under the byline that read like an address."""
    bottom = max((name.line.box.bottom for name in names), default=0)
    top = min((name.line.box.top for name in names), default=0)
    for whole in front.passages(pages=len(front.frames) and front.frames[-1].page):
        near = whole.frame is front.frames[0] and top <= whole.box.top < bottom + 5 * whole.size
        if not near and all(line.label is not Label.AFFILIATION for line in whole.lines):
            continue
        for part in whole.cut(lambda a, b: a in taken or b in taken or _is_no_place(b.text)):
            if part.lines[0] not in taken and _is_address(part, near):
                yield part


def _is_no_place(text: str) -> bool:
    return NO_PLACE.match(text) is not None


def _is_address(passage: Passage, near: bool) -> bool:
    text, labelled = passage.text, passage.share(Label.AFFILIATION)
    words = text.split()
    if 2 * sum(word.islower() and len(word) > 3 and "@" not in word for word in words) > len(words):
        return False
    worded = AFFILIATION.search(text) is not None
    return labelled + worded / 2 + near / 2 + bool(MARK.match(text)) / 4 > 1 - (near and worded)


def _places(passages: list[Passage], names: list[Name]) -> list[Place]:
    """Affiliations, cut at their marks; without marks, where a new one opens."""
    used = {mark for name in names for mark in name.marks}
    texts = (line.text for passage in passages for line in passage.lines)
    marked = any(used & set(split_marks(m[1])) for text in texts for m in MARK.finditer(text))
    places: list[Place] = []
    for passage in passages:
        for i, line in enumerate(passage.lines):
            head, *rest = MARK.split(line.text) if marked else [line.text]
            opens = not i or (line.opens and line.label is Label.AFFILIATION and len(head) > 40)
            if head.strip() and (not places or (opens and not places[-1].marks)):
                places.append(Place([], passage.frame, line, []))
            if head.strip():
                places[-1].texts.append(head.strip())
            for mark, text in zip(rest[::2], rest[1::2], strict=True):
                marks = split_marks(mark.rstrip(".)"))
                places.append(Place(marks, passage.frame, line, text.strip().splitlines()))
    return [place for place in places if not marked or used & set(place.marks)]


def _text(place: Place, front: Front) -> str:
    text = CONTACT.sub("", front.layout.joiner.join(place.texts)[:LONGEST_PLACE])
    return EMAIL.sub("", text).replace("()", "").rstrip(" ,;.").removesuffix(" and").rstrip(" ,;.")


def _assign(names: list[Name], places: list[Place], front: Front) -> list[list[int]]:
    by_mark = [[i for i, p in enumerate(places) if set(p.marks) & set(n.marks)] for n in names]
    if any(by_mark):
        return by_mark
    if len(places) == 1 or len(names) == 1:
        return [list(range(len(places))) for _ in names]
    # A note may say whose it is: "A. Smith and B. Lee are with ...".
    texts = [fold(" ".join(place.texts)[:120]) for place in places]
    by_name = [[i for i, text in enumerate(texts) if fold(n.words[-1]) in text] for n in names]
    if all(by_name):
        return by_name
    return [_printed_under(name.line, places, front.frames[0]) for name in names]


def _printed_under(line: Line, places: list[Place], frame: Frame) -> list[int]:
    below = [
        (x_overlap(place.line.box, line.box) <= 0, place.line.baseline, i)
        for i, place in enumerate(places)
        if place.frame is frame and 0 < place.line.baseline - line.baseline < 8 * line.size
    ]
    return [min(below)[2]] if below else []
