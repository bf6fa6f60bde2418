"""The names in a byline, each with the marks that follow it."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from codex.article.marks import NOTE_SIGNS, RAISED, levelled
from codex.article.metadata.persons import bare_name, is_degree, is_name
from codex.article.names import PARTICLES, is_initials
from codex.layout.cues import AFFILIATION
from codex.layout.types import Line

SIGNS = re.escape(NOTE_SIGNS.replace("&", ""))
EMAIL = re.compile(r"(?:\{[^{}]{1,200}\}\s?|[\w.+-]{1,64})@[\w-]+(?:\.[\w-]+)+")
PIECE = re.compile(
    rf"(?P<marks>(?:[{RAISED}{SIGNS}\d]|\([\d, ]{{1,12}}\)|(?<=[ ,])[a-z](?= ?(?:[,;*\n]|and\b|$)))"
    rf"(?:[{RAISED}{SIGNS}\d,–]|\s(?=[{RAISED}]))*)"
    r"|(?P<stop>[,;·|/&∙⋅]|\s(?:\.|[—–])(?!\S)"
    r"|(?<![A-Za-zÀ-ÿ'’-])(?:and|AND|And|und|ET)(?![A-Za-zÀ-ɏ'’-])"
    r"|(?<=\s)(?:e|y|et)(?=\s(?![A-Z]\w+(?:\W*$|[^\w\s]))))"
    r"|(?P<end>\n)"
    rf"|(?P<word>(?:[^\W\d_{RAISED}]|[\u0300-\u036f])(?:[^\W\d_{RAISED}]|[\u0300-\u036f.'’´`‐-])*)"
)
ASIDE = re.compile(
    r"\((?![\d, ]+\))[^()]{0,60}\)|https?:\S+|\[?\d{4}[-−]\d{4}[-−]\d{4}[-−]\d{3}[\dX]\]?"
    r"|\b(?:ID|iD)\b|ᴵᴰ|^(?:[Bb]y|BY|Von|(?i:authors?|contributors?):?)\s"
    r"|(?:(?:Senior|Student|Life|Graduate|Associate) )*(?:Member|Fellow),?\s(?:IEEE|ACM)"
)
GROUP = re.compile(r"(?is)\b(?:on\sbehalf\sof|(?:for|and|with)\sthe|for\s(?-i:[A-Z]{2,}))\b.*")
END_OF_NAME = re.compile(rf"[,;·|&\n{RAISED}{SIGNS}\d]|\b(?:and|AND)\b")
LAST_AND = re.compile(r"\b(?:and|AND)\b|&")
LOOSE_STOP = re.compile(r"(?<=\b[A-Z]) \.|(?<=\bP[Hh])\. (?=D\b)")
MISREAD_MARK = re.compile(r"(?<=[a-z])''(?=,|$| and )")  # by OCR
LAST_WORD = re.compile(rf" [A-Z][a-z][\w'’-]*\s?(?:[,;·&\n{RAISED}{SIGNS}]|and\b|$)")


@dataclass(slots=True)
class Name:
    line: Line
    words: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)


def read_names(rows: list[tuple[Line, str]]) -> list[Name]:
    """From the lines of a byline, each with its text."""
    texts = [_before_address(_without_asides(text)) for _, text in rows]
    text = GROUP.sub("", "\n".join(texts))
    names: list[Name] = []
    row, closed, wrapped = 0, True, False
    leading: list[str] | None = None  # marks for the next name, where marks come first
    for piece in PIECE.finditer(text):
        if piece["end"]:
            row, wrapped = row + 1, True
        elif piece["word"] and (not is_degree(piece[0]) or (closed and _are_initials(piece))):
            if closed or (wrapped and not _goes_on(names, text[piece.start() :], texts[row - 1])):
                names.append(Name(rows[row][0], marks=leading or []))
                leading = leading and []
            names[-1].words.append(piece[0])
            closed = wrapped = False
        elif piece["marks"] and (not names or (closed and leading is not None)):
            leading = split_marks(piece[0])
        elif piece["marks"]:
            names[-1].marks += split_marks(piece[0])
            closed = True
        elif piece["stop"] or (not closed and len(names[-1].words) > 1):
            closed = True
    for name in names:
        name.words = bare_name(name.words)
    return _without_repeats(_people(_with_inverted(names)))


def _are_initials(degree: re.Match[str]) -> bool:
    """As the M.D. of "M.D. Smith"."""
    following = LAST_WORD.match(degree.string, degree.end())
    return (
        degree[0].isupper() and following is not None and not is_degree(following[0].strip(" ,;"))
    )


def is_all_names(text: str, names: list[Name]) -> bool:
    """Whether names make up a line, or open it before an affiliation."""
    words = [m[0] for m in PIECE.finditer(GROUP.sub("", _without_asides(text))) if m["word"]]
    words = words[:-1] if len(words) > 2 and words[-1] != names[-1].words[-1] else words  # it wraps
    letters = sum(len(word) for word in words if not is_degree(word))
    named = sum(len(word) for name in names for word in name.words)
    opens = text.partition(",")[0].split() == names[0].words
    numbered = re.search("[0-9]{3}|^[0-9]{2} ", _without_asides(text)[:40])
    if numbered and not (opens and AFFILIATION.search(text)):
        return False  # an address, or where the paper was published
    least = 0.4 if len(names) > 1 and names[0].marks else 0.7  # a group may end the list
    return not text.endswith(":") and "：" not in text and (named > least * letters or opens)


def _without_asides(text: str) -> str:
    text = MISREAD_MARK.sub("*", LOOSE_STOP.sub(".", text))
    return ASIDE.sub(" ", EMAIL.sub(",", text)).strip()


def _before_address(text: str) -> str:
    """An affiliation after a name takes the rest of its line, unless marked names follow."""
    cue = AFFILIATION.search(text)
    comma = text.rfind(",", 0, cue.start()) if cue else -1
    return text[: comma + 1] if comma > 0 and not re.search(f"[{RAISED};]", text[comma:]) else text


def _people(names: list[Name]) -> list[Name]:
    """Without places and groups. Where most lines go on with one, each has a single person."""
    lines = [list(group) for _, group in groupby(names, key=lambda name: name.line)]
    employed = sum(is_name(line[0].words) and _has_employer(line) for line in lines)
    if len(lines) > 1 and 2 * employed > len(lines):
        names = [line[0] for line in lines]
    marked = sum(bool(name.marks) for name in names if is_name(name.words))
    return [n for n in names if is_name(n.words) or (marked > 1 and n.marks and _is_mononym(n))]


def _has_employer(line: list[Name]) -> bool:
    return len(line) > 1 and len(line[1].words) > 1 and not is_name(line[1].words)


def _is_mononym(name: Name) -> bool:
    return len(name.words) == 1 and name.words[0].istitle() and is_name(["A.", *name.words])


def split_marks(marks: str) -> list[str]:
    """The marks ¹⁻³,ᵃ* are 1, 2, 3, a and *."""
    found: list[str] = []
    for match in re.finditer(r"(\d{1,2})[-–](\d{1,2})|\d+|([^\w\s,()–-])\3*|\w", levelled(marks)):
        found += map(str, range(int(match[1]), int(match[2]) + 1)) if match[1] else [match[0]]
    return [mark.replace("∗", "*") for mark in found]


def _goes_on(names: list[Name], rest: str, last_row: str) -> bool:
    """Whether a name that ends one line without a mark or comma goes on in the next."""
    words = names[-1].words
    if len(words) == 1 or words[-1].endswith(("-", "‐", ".")) or words[-1].lower() in PARTICLES:
        return True
    following = next(iter(END_OF_NAME.split(rest[:80], maxsplit=1))).split()
    if len(following) == 1 or following[0].islower() or len(words[-1]) == 1:
        return True
    # In one long list, only a comma ends a name; where names have marks, a mark does.
    listed = re.search("[,;·•]", last_row) and (
        (len(names) > 1 and names[-2].marks) or LAST_AND.search(rest)
    )
    return bool(listed) and len(words) + len(following) <= 5


def _with_inverted(names: list[Name]) -> list[Name]:
    """Join "Smith, J." into one name. Initials after a whole name are a degree."""
    inverted = len(names) > 3 and not len(names) % 2 and all(len(n.words) == 1 for n in names[::2])
    joined: list[Name] = []
    for name in names:
        lone = joined and len(joined[-1].words) == 1 and not joined[-1].marks
        initials = len(name.words) < 4 and all(map(is_initials, name.words))
        if lone and (initials or inverted) and not is_initials(joined[-1].words[0]):
            joined[-1] = Name(name.line, name.words + joined[-1].words, name.marks)
            continue
        if joined and not is_name(name.words) and len(" ".join(name.words)) < 10:
            joined[-1].marks += name.marks
        joined.append(name)
    return joined


def _without_repeats(names: list[Name]) -> list[Name]:
    """A byline may be printed twice, as in a side column; two authors may also share a name."""
    first: dict[str, int] = {}
    for i, name in enumerate(names):
        first.setdefault(" ".join(name.words).casefold(), i)
    return (
        [names[i] for i in first.values()]
        if len(names) - len(first) > 1 or len(first) == 1
        else names
    )
