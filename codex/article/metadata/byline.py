"""The names in a byline, each with the marks that follow it."""

import re
from dataclasses import dataclass, field
from statistics import median

from codex.article.marks import NOTE_SIGNS, RAISED, levelled
from codex.article.names import ORGANISATION, PARTICLES, is_initials, name_words
from codex.layout.cues import AFFILIATION
from codex.layout.types import Frame, Line

SIGNS = re.escape(NOTE_SIGNS.replace("&", ""))
EMAIL = re.compile(r"(?:\{[^{}]{1,200}\}\s?|[\w.+-]{1,64})@[\w-]+(?:\.[\w-]+)+")
PIECE = re.compile(
    rf"(?P<marks>(?:[{RAISED}{SIGNS}\d]|\([\d, ]{{1,12}}\))(?:[{RAISED}{SIGNS}\d,–]|\s(?=[{RAISED}]))*)"
    r"|(?P<stop>[,;·|/&]|\b(?:and|AND|And|und)\b"
    r"|(?<=\s)(?:e|y|et)(?=\s(?![A-Z]\w+(?:\W*$|[^\w\s]))))"
    r"|(?P<end>\n)"
    rf"|(?P<word>(?:[^\W\d_{RAISED}]|[\u0300-\u036f])(?:[^\W\d_{RAISED}]|[\u0300-\u036f.'’´`‐-])*)"
)
ASIDE = re.compile(
    r"\((?![\d, ]+\))[^()]{0,60}\)|https?:\S+|\[?\d{4}[-−]\d{4}[-−]\d{4}[-−]\d{3}[\dX]\]?"
    r"|(?<=[a-z])I[Dd]\b|\b(?:ID|iD)\b|ᴵᴰ|^(?:[Bb]y|BY|Authors?:?)\s"
    r"|(?:(?:Senior|Student|Life|Graduate|Associate) )*(?:Member|Fellow),?\s(?:IEEE|ACM)"
)
DEGREE = re.compile(
    r"(?:MD|PhD|PHD|Phd|DPhil|MPhil|MSc|BSc|DSc|ScD|ScM|MPH|MSPH|DrPH|MBBS|MBChB|MBBCh|MBA|PharmD"
    r"|DVM|DDS|DMD|MDS|BDS|RN|FRC[A-Z]+|MRC[A-Z]+|FAC[A-Z]|Dr|Prof|Professor|Mr|Mrs|Ms|Jr|Sr|II|III)"
)
GROUP = re.compile(r"\b(?:on behalf of|for the|and the|with the|for [A-Z]{2,})\b.*", re.S | re.I)
NO_NAME = re.compile(
    r"(?i)\b(?:authors?|correspond\w+|received|accepted|published|e-?mail|abstract|article|editor"
    r"|research|contribut\w+|equal\w*|the|of|for|in|science|engineering|usa|ltd)\b"
)
WIDE_GAP = 1.0  # in font sizes, and at least twice the line's usual space
MOST_WORDS = 6


@dataclass(slots=True)
class Name:
    line: Line
    words: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)


def read_names(lines: list[tuple[Frame, Line]]) -> list[Name]:
    texts = [ASIDE.sub(" ", EMAIL.sub(",", _with_gaps(*pair))).strip() for pair in lines]
    text = GROUP.sub("", "\n".join(texts))
    names: list[Name] = []
    row, closed, wrapped = 0, True, False
    for piece in PIECE.finditer(text):
        if piece.lastgroup == "end":
            row, wrapped = row + 1, True
        elif piece.lastgroup == "word" and not DEGREE.fullmatch(piece[0].replace(".", "")):
            if closed or (wrapped and not _goes_on(names[-1], text, piece.start(), texts[row - 1])):
                names.append(Name(lines[row][1]))
            names[-1].words.append(piece[0])
            closed = wrapped = False
        elif piece.lastgroup != "word" or (not closed and len(names[-1].words) > 1):
            if piece.lastgroup == "marks" and names:
                names[-1].marks += split_marks(piece[0])
            closed = True
    for name in names:
        name.words = name_words(" ".join(name.words))
    return _without_repeats([name for name in _with_inverted(names) if _is_name(name.words)])


def split_marks(marks: str) -> list[str]:
    """ "¹⁻³,ᵃ*" as 1, 2, 3, a and *."""
    found: list[str] = []
    for match in re.finditer(r"(\d{1,2})[-–](\d{1,2})|\d+|([^\w\s,()–-])\3*|\w", levelled(marks)):
        found += map(str, range(int(match[1]), int(match[2]) + 1)) if match[1] else [match[0]]
    return [mark.replace("∗", "*") for mark in found]


def _with_gaps(frame: Frame, line: Line) -> str:
    """The line's text, with a comma where only white space parts two names."""
    boxes, words = frame.words.box[line.words], line.text.split(" ")
    if len(words) != len(boxes) or len(words) < 3:
        return line.text
    gaps = (boxes[1:, 0] - boxes[:-1, 2]).tolist()
    wide = max(WIDE_GAP * line.size * 0.7, 2 * min(median(gaps), min(gaps) + line.size / 4))
    if "," in line.text and not any(char in RAISED for char in line.text):
        return line.text
    return words[0] + "".join(
        (", " if gap > wide and word[:1].isupper() else " ") + word
        for gap, word in zip(gaps, words[1:], strict=True)
    )


def _goes_on(name: Name, text: str, at: int, last_row: str) -> bool:
    """Whether a name that ends one line without a mark or comma goes on in the next."""
    last = name.words[-1]
    if len(name.words) == 1 or last.endswith(("-", "‐")) or last.lower() in PARTICLES:
        return True
    rest = re.split(rf"[,;\n{RAISED}{SIGNS}\d]|\band\b", text[at : at + 80], maxsplit=1)[0].split()
    listed = "," in last_row
    return listed and (len(rest) == 1 or rest[0].islower() or is_initials(last))


def _with_inverted(names: list[Name]) -> list[Name]:
    """Join "Smith, J." into one name. Initials after a whole name are a degree."""
    joined: list[Name] = []
    for name in names:
        lone = joined and len(joined[-1].words) == 1 and not joined[-1].marks
        initials = len(name.words) < 4 and all(map(is_initials, name.words))
        if lone and initials and not is_initials(joined[-1].words[0]):
            joined[-1] = Name(name.line, name.words + joined[-1].words, name.marks)
            continue
        if joined and not _is_name(name.words) and len(" ".join(name.words)) < 10:
            joined[-1].marks += name.marks
        joined.append(name)
    return joined


def _is_name(words: list[str]) -> bool:
    text = " ".join(words)
    if not 1 < len(words) <= MOST_WORDS or all(is_initials(w) and len(w) < 3 for w in words):
        return False
    if (
        ORGANISATION.search(text)
        or AFFILIATION.search(text)
        or NO_NAME.search(text.removesuffix(" Author"))
    ):
        return False
    small = [word for word in words if word.islower() and word not in PARTICLES and len(word) > 2]
    return (len(small) <= (len(words) > 2) and not words[0].islower()) or words[0] in PARTICLES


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
