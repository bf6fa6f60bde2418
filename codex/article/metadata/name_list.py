"""The names in a byline, each with the marks that follow it."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from codex.article.marks import NOTE_SIGNS, RAISED, levelled
from codex.article.names import EAST_ASIAN_NAME, ORGANISATION, PARTICLES, is_initials, name_words
from codex.layout.cues import AFFILIATION
from codex.layout.types import Line

SIGNS = re.escape(NOTE_SIGNS.replace("&", ""))
EMAIL = re.compile(r"(?:\{[^{}]{1,200}\}\s?|[\w.+-]{1,64})@[\w-]+(?:\.[\w-]+)+")
PIECE = re.compile(
    rf"(?P<marks>(?:[{RAISED}{SIGNS}\d]|\([\d, ]{{1,12}}\))"
    rf"(?:[{RAISED}{SIGNS}\d,–]|\s(?=[{RAISED}]))*)"
    r"|(?P<stop>[,;·|/&∙⋅]|\s\.(?!\S)|\b(?:and|AND|And|und)\b"
    r"|(?<=\s)(?:e|y|et)(?=\s(?![A-Z]\w+(?:\W*$|[^\w\s]))))"
    r"|(?P<end>\n)"
    rf"|(?P<word>(?:[^\W\d_{RAISED}]|[\u0300-\u036f])(?:[^\W\d_{RAISED}]|[\u0300-\u036f.'’´`‐-])*)"
)
ASIDE = re.compile(
    r"\((?![\d, ]+\))[^()]{0,60}\)|https?:\S+|\[?\d{4}[-−]\d{4}[-−]\d{4}[-−]\d{3}[\dX]\]?"
    r"|\b(?:ID|iD)\b|ᴵᴰ|^(?:[Bb]y|BY|Authors?:?)\s"
    r"|(?:(?:Senior|Student|Life|Graduate|Associate) )*(?:Member|Fellow),?\s(?:IEEE|ACM)"
)
DEGREE = re.compile(
    r"MD|PhD|[BDM](?:Sc|Phil)|PharmD|PHD|Phd|Msc|MPH|MSPH|MBBS|MBA|DVM|DDS|DMD|MDS|BDS|RN|[FM]RC[A-Z]+|FAC[A-Z]+"
    r"|Dr|Prof|Professor|Mr|Mrs|Ms|Jr|Sr|II|III"
)
# With stops, these would be initials and a name.
OTHER_DEGREE = re.compile(
    r"[BDFM][A-Z]{1,4}[a-z]{1,5}(?:[A-Z][a-z]{0,4})*|[A-Z][a-z]{1,4}(?:D|PH|B|M)"
)
# After a single word these are initials, or a family name in capitals.
SHORT_DEGREE = re.compile(r"[BM][AS]|MB|DO|[BM]SN|MPA|MH[AS]|MSW|DNP|RD|D?PT|OD|NP")
GROUP = re.compile(r"(?is)\b(?:on\sbehalf\sof|(?:for|and|with)\sthe|for\s(?-i:[A-Z]{2,}))\b.*")
NO_NAME = re.compile(
    r"(?i)\b(?:authors?|correspond\w+|received|accepted|published|e-?mail|abstract|article|editor"
    r"|research|contribut\w+|equal\w*|(?-i:a|an|to|on|at|by|with)|the|of|for|in|sciences?|engineering|usa|ltd"
    r"|systems|technolog\w+|labs|road|street|avenue|journal|press|medicine|health|open access"
    r"|january|february|september|october|november|december|volume|paper|review)\b"
)
GLUED = re.compile(r"(?<=[a-z]{2})(?<!Mac)(?=[A-Z][a-z])")
END_OF_NAME = re.compile(rf"[,;·|&\n{RAISED}{SIGNS}\d]|\b(?:and|AND)\b")
LAST_AND = re.compile(r"\b(?:and|AND)\b|&")
MOST_WORDS = 6


@dataclass(slots=True)
class Name:
    line: Line
    words: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)


def read_names(rows: list[tuple[Line, str]]) -> list[Name]:
    """From the lines of a byline, each with its text."""
    texts = [_without_asides(text) for _, text in rows]
    text = GROUP.sub("", "\n".join(texts))
    names: list[Name] = []
    row, closed, wrapped = 0, True, False
    for piece in PIECE.finditer(text):
        if piece.lastgroup == "end":
            row, wrapped = row + 1, True
        elif piece.lastgroup == "word" and not _is_degree(piece[0]):
            if closed or (wrapped and not _goes_on(names, text[piece.start() :], texts[row - 1])):
                names.append(Name(rows[row][0]))
            names[-1].words.append(piece[0])
            closed = wrapped = False
        elif piece.lastgroup != "word" or (not closed and len(names[-1].words) > 1):
            if piece.lastgroup == "marks" and names:
                names[-1].marks += split_marks(piece[0])
            closed = True
    for name in names:
        words = " ".join(name.words).rstrip("'’´`")
        name.words = name_words(words if " " in words else GLUED.sub(" ", words))
        if not words.isupper():
            name.words[2:] = [
                w for w in name.words[2:] if not SHORT_DEGREE.fullmatch(w.replace(".", ""))
            ]
    return _without_repeats(_people(_with_inverted(names)))


def is_all_names(text: str, names: list[Name]) -> bool:
    """Whether names make up a line, or open it before an affiliation."""
    words = [m[0] for m in PIECE.finditer(GROUP.sub("", _without_asides(text))) if m["word"]]
    words = words[:-1] if len(words) > 2 and words[-1] != names[-1].words[-1] else words  # it wraps
    letters = sum(len(word) for word in words if not _is_degree(word))
    named = sum(len(word) for name in names for word in name.words)
    opens = text.partition(",")[0].split() == names[0].words
    if not (opens and AFFILIATION.search(text)) and re.search(
        r"[0-9]{3}", _without_asides(text)[:40]
    ):
        return False  # an address, or where the paper was published
    least = 0.4 if len(names) > 1 and names[0].marks else 0.7  # a group may end the list
    return not text.endswith(":") and "：" not in text and (named > least * letters or opens)


def _is_degree(word: str) -> bool:
    return bool(DEGREE.fullmatch(word.replace(".", "")) or OTHER_DEGREE.fullmatch(word))


def _without_asides(text: str) -> str:
    return ASIDE.sub(" ", EMAIL.sub(",", text)).strip()


def _people(names: list[Name]) -> list[Name]:
    """Without places and groups. Where most lines go on with one, each has a single person."""
    lines = [list(group) for _, group in groupby(names, key=lambda name: name.line)]
    employed = sum(_is_name(line[0].words) and _has_employer(line) for line in lines)
    if len(lines) > 1 and 2 * employed > len(lines):
        names = [line[0] for line in lines]
    marked = sum(bool(name.marks) for name in names if _is_name(name.words))
    return [n for n in names if _is_name(n.words) or (marked > 1 and n.marks and _is_mononym(n))]


def _has_employer(line: list[Name]) -> bool:
    return len(line) > 1 and len(line[1].words) > 1 and not _is_name(line[1].words)


def _is_mononym(name: Name) -> bool:
    return len(name.words) == 1 and name.words[0].istitle() and _is_name(["A.", *name.words])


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
    if EAST_ASIAN_NAME.fullmatch("".join(words)):
        return True
    caseless = [word for word in words if word.lower() == word.upper()]
    if caseless and not (len(caseless) == len(words) < 5 and min(map(len, words)) > 1):
        return False  # without capitals, only its length tells a name from other words
    if not 1 < len(words) <= MOST_WORDS or all(is_initials(w) and len(w) < 3 for w in words):
        return False
    if (
        ORGANISATION.search(text)
        or AFFILIATION.search(text)
        or NO_NAME.search(text.removesuffix(" Author"))
    ):
        return False
    small = [word for word in words if word.islower() and word not in PARTICLES and len(word) > 2]
    return len(small) <= (len(words) > 2) and not words[0].islower() and not words[-1].islower()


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
