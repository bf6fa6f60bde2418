"""The affiliations that a paper prints, with what says whose they are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from codex.article.marks import NOTE_SIGNS, RAISED
from codex.article.metadata.front import Front
from codex.article.metadata.name_list import EMAIL, Name, split_marks
from codex.article.names import fold
from codex.article.passages import Passage, passages_of
from codex.article.rows import Row, rows_of
from codex.document import Label
from codex.geometry import y_overlap
from codex.layout.cues import AFFILIATION
from codex.layout.types import Frame, Line

SIGNS = re.escape(NOTE_SIGNS[:12])
MARK = re.compile(
    rf"(?<![^\s.,;])([{SIGNS}]?(?:[{RAISED}]+,?)+|[{SIGNS}]+\d?|^\[?[a-z]\]?(?= [A-Z])"
    r"|(?P<plain>\d{1,2})(?:[.)]|(?=\s?[A-Z]|$)))\s?(?=\W?[^\W\d]|\d[A-Z]|$)"
)
CONTACT = re.compile(
    r"(?i)[\s,;.(]*(?:\b(?:e-?mails?(?: address(?:es)?)?|tel|phone|fax)\b\.?\s?:|https?:"
    r"|\bcorrespond(?:ence|ing)\b|\bthese authors\b).*"
)
OWNED_EMAIL = re.compile(rf"(?:[;,] ?)?{EMAIL.pattern}(?: ?\((?:[\w-]{{1,4}}\.)+\))?")
NO_PLACE = re.compile(
    r"(?i)\W*(?:(?:for |to whom |address |author for )?correspond|received|accepted|published"
    r"|(?:academic |handling )?edit(?:ed|or)|reviewed by|funding|copyright|these authors"
    r"|contributed|equal|key ?words|full list|electronic (?:address|mail)|e-?mail"
    r"|present address\W*$|proceedings|authors’ addresses"
    r"|(?:author )?(?:affiliations?|details|information)\W*$)"
)
WITH = re.compile(r" (?:is|are|was|were) (?:also )?with (?:the )?")
NO_ADDRESS = re.compile(r"\(\d{4}\)|[=^]")
CITES = re.compile(r"\b\d{4}; ?\d+[:(]|\bdoi:")
RUNS_ON = re.compile(r"(?:[,;:&/–-]|\b[a-z]+)$")
LONGEST_PLACE = 1000


@dataclass(slots=True)
class Place:
    frame: Frame
    line: Line  # where it starts
    marks: list[str] = field(default_factory=list)
    owners: list[int] = field(default_factory=list)  # the authors that it names
    text: str = ""


def find_places(front: Front, names: list[Name], taken: set[Line]) -> list[Place]:
    passages = list(_passages(front, names, taken))
    used = {mark for name in names for mark in name.marks}
    rows = list(_rows(passages))
    starts = (MARK.finditer(row.text) for row, _ in rows)
    marked = any(used & set(split_marks(match[1])) for matches in starts for match in matches)
    reader = _Reader(front, names, used if marked else set())
    for row, opens in rows:
        reader.read(row, opens)
    places = _beside_names(front, names) or reader.places
    for place in places:
        place.text = _tidy(place.text)
    places = [place for place in places if len(place.text) > 2 and not NO_PLACE.match(place.text)]
    if not names:
        return [place for place in places if AFFILIATION.search(place.text)]
    if places and not places[0].marks and not any(mark.isalnum() for mark in used):
        # Signs mark notes, unless they go on with the list of addresses.
        return [place for place in places if not place.marks or _goes_on_from(places[0], place)]
    # The first page may give one affiliation, and the last page all of them again.
    by_marks = {tuple(place.marks): place for place in reversed(places) if used & set(place.marks)}
    return [place for place in places if by_marks.get(tuple(place.marks)) is place] or places


def _goes_on_from(first: Place, place: Place) -> bool:
    drop = (place.line.baseline - first.line.baseline) / first.line.size
    return place.frame is first.frame and 0 < drop < 5 and bool(AFFILIATION.search(place.text))


def _passages(front: Front, names: list[Name], taken: set[Line]) -> Iterator[Passage]:
    """Those labelled so, and those on the title page that read like an address."""
    top = min((name.line.box.top for name in names), default=0)
    bottom = max((name.line.box.bottom for name in names), default=0)
    labelled = (f for f in front.frames[1:] if any(x.label is Label.AFFILIATION for x in f.lines))
    for whole in passages_of([front.frames[0], *labelled]):
        first = whole.frame is front.frames[0]
        near = first and top <= whole.box.top < bottom + 5 * whole.size
        for part in whole.cut(lambda a, b: a in taken or b in taken or _is_cut(a, b)):
            if part.lines[0] not in taken and _is_address(part, first, near):
                yield part


def _is_cut(above: Line, line: Line) -> bool:
    heading = len(above.text) < 25 and NO_PLACE.match(above.text) and ":" not in above.text
    is_note = above.label is not Label.AFFILIATION or NO_PLACE.match(above.text)
    starts = line.label is Label.AFFILIATION and is_note
    worded = "@" in above.text and AFFILIATION.search(line.text)
    after_contact = starts and (worded or MARK.match(line.text))
    return bool(heading or after_contact or NO_PLACE.match(line.text))


def _is_address(passage: Passage, on_first_page: bool, near: bool) -> bool:
    labelled = passage.share(Label.AFFILIATION)
    if not (labelled or on_first_page) or NO_PLACE.match(text := passage.text):
        return False
    if WITH.search(text) and passage.share(Label.PARAGRAPH, Label.ABSTRACT) < 0.5:
        return bool(AFFILIATION.search(text) or labelled)
    if CITES.search(text) and not AFFILIATION.search(text):
        return False
    words = text.split()
    if 2 * sum(word.islower() and len(word) > 3 and "@" not in word for word in words) > len(words):
        return False
    worded, marked = bool(AFFILIATION.search(text)), bool(MARK.match(text))
    capitals = sum(word.istitle() for word in words)
    if not worded and ((len(words) > 4 and 4 * capitals < len(words)) or NO_ADDRESS.search(text)):
        return False
    return labelled + (worded + near + marked) / 2 + (near and "," in text) / 2 >= 1


def _rows(passages: list[Passage]) -> Iterator[tuple[Row, bool]]:
    """Each row, and whether it starts a passage. A mark may stand apart, as a line of its own."""
    firsts = {passage.lines[0] for passage in passages}
    lines = _with_marks([(passage.frame, line) for passage in passages for line in passage.lines])
    start = 0
    for i, (_, line) in enumerate(lines, 1):
        if len(line.text) > 3 or i == len(lines):
            yield from ((row, row.lines[0] in firsts) for row in rows_of(lines[start:i]))
            start = i


def _with_marks(lines: list[tuple[Frame, Line]]) -> list[tuple[Frame, Line]]:
    """Marks that hang in the margin are read as a column. This puts each before its own line."""
    frames = {frame.page: frame for frame, _ in lines}
    loose = {page: [x for x in frame.lines if len(x.text) < 3] for page, frame in frames.items()}
    marks = {
        line: mark
        for frame, line in lines
        for mark in loose[frame.page]
        if len(line.text) > 3
        and 0 < line.box.x0 - mark.box.x1 < 2.5 * line.size
        and y_overlap(mark.box, line.box) > mark.box.height / 2
    }
    moved = set(marks.values())
    rest = ((frame, line) for frame, line in lines if line not in moved)
    return [(frame, x) for frame, line in rest for x in (marks.get(line), line) if x]


class _Reader:
    """Cuts rows into places: at marks, at the names of authors, or else where a passage starts."""

    def __init__(self, front: Front, names: list[Name], marks: set[str]) -> None:
        self.places: list[Place] = []
        self._joiner, self._marks = front.layout.joiner, marks
        self._families = [fold(name.words[-1]) for name in names]
        self._number = 0  # the last one that was a mark

    def read(self, row: Row, opens: bool) -> None:
        marks = [match for match in MARK.finditer(row.text) if self._is_mark(match)]
        head = row.text[: marks[0].start()] if marks else row.text
        if head.strip():
            self._add(head.strip(), row, opens)
        for match, following in zip(marks, [*marks[1:], None], strict=False):
            self.places.append(Place(row.frame, row.lines[0], split_marks(match[1].strip(".)[]"))))
            self._add(row.text[match.end() : following and following.start()].strip(), row, False)

    def _is_mark(self, match: re.Match[str]) -> bool:
        """A number on the line is one if it is the next in turn, or starts a row."""
        if not match["plain"]:
            return bool(self._marks)
        number = int(match["plain"])
        in_turn = number == self._number + 1 and (self._number or not match.start())
        if match["plain"] in self._marks and (in_turn or not match.start()):
            self._number = number
            return True
        return False

    def _add(self, text: str, row: Row, opens: bool) -> None:
        last = self.places[-1] if self.places else None
        people, *rest = WITH.split(text, maxsplit=1)
        owners = [] if AFFILIATION.search(people) or "@" in people else self._named(people)
        if owners:
            if not last or last.text or not (last.marks or last.owners):
                self.places.append(Place(row.frame, row.lines[0]))
            self.places[-1].owners += owners
            self.places[-1].text = "".join(rest)
        elif not last or (last.text and opens and not self._is_unfinished(last, row)):
            self.places.append(Place(row.frame, row.lines[0], text=text))
        elif len(last.text) < LONGEST_PLACE:
            # Centred lines are the parts of an address, and need no commas in print.
            centred = abs(row.box.x0 - last.line.box.x0) > 1.5 * row.size and not last.marks
            comma = "," if centred and text[:1].isupper() and not RUNS_ON.search(last.text) else ""
            last.text = self._joiner.join([last.text + comma, text]) if last.text else text

    def _is_unfinished(self, place: Place, row: Row) -> bool:
        return bool(place.marks) and place.frame is row.frame and not place.text.endswith(".")

    def _named(self, text: str) -> list[int]:
        words = {fold(word) for word in re.findall(r"[^\s,;·()]+", text)}
        return [i for i, family in enumerate(self._families) if family in words]


def _beside_names(front: Front, names: list[Name]) -> list[Place]:
    """Some bylines give one author a line, with the affiliation after a comma."""
    places = [
        Place(front.frames[0], name.line, owners=[i], text=name.line.text.partition(", ")[2])
        for i, name in enumerate(names)
    ]
    apart = len({name.line for name in names}) == len(names)
    return places if apart and any(AFFILIATION.search(place.text) for place in places) else []


def _tidy(text: str) -> str:
    text = OWNED_EMAIL.sub("", CONTACT.sub("", text)).replace("()", "")
    return text.rstrip(" ,;.✉").removesuffix(" and").strip(" ,;.")
