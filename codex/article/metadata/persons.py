"""Which words of a byline name a person, and which are degrees, posts or places."""

import re

from codex.article.names import EAST_ASIAN_NAME, ORGANISATION, PARTICLES, is_initials, name_words
from codex.layout.cues import AFFILIATION

DEGREE = re.compile(
    r"MD|PhD|[BDM](?:Sc|Phil)|PharmD|PHD|Phd|Msc|MPH|MSPH|MBBS|MBA|DVM|DDS|DMD|MDS|BDS|RN"
    r"|[FM]RC[A-Z]{1,4}|FAC[A-Z]{1,2}|Dra?|Sir|Prof|Mr|Mrs|Ms|Jn?r|JR|Sr|II|III"
    r"|Professor|Associate|Assistant|Senior|Lecturer|Director|Chairman|Consultant|Fellow"
)
# With stops, these would be initials and a name.
OTHER_DEGREE = re.compile(
    r"[BDFM][A-Z]{1,4}[a-z]{1,5}(?:[A-Z][a-z]{0,4})*|[A-Z][a-z]{1,4}(?:D|PH|B|M)"
)
# After a single word these are initials, or a family name in capitals.
SHORT_DEGREE = re.compile(r"[BM][AS]|MB|DO|[BM]SN|MPA|MH[AS]|MSW|DNP|RD|D?PT|OD|NP")
NO_NAME = re.compile(
    r"\b(?:a|an|to|on|at|by|with|in|the|of|for|THE|OF|FOR|BY|Of|For|USA"
    r"|(?i:authors?|correspond\w+|received|accepted|published|e-?mail|abstract|article|editor"
    r"|research|contribut\w+|equal\w*|sciences?|engineering|ltd|systems|technolog\w+|labs|journal"
    r"|medicine|health|open access|volume|paper|report|review|officers?|members?"
    r"|january|february|september|october|november|december))(?![\w-])|^The "
)
ALSO_FAMILY_NAMES = ("Author", "Bank", "Board", "Bureau", "Service")
GLUED = re.compile(r"(?<=[a-z]{2})(?<!Mac)(?=[A-Z][a-z])")
MOST_WORDS = 6  # not counting initials and particles


def is_degree(word: str) -> bool:
    return bool(DEGREE.fullmatch(word.replace(".", "")) or OTHER_DEGREE.fullmatch(word))


def bare_name(printed: list[str]) -> list[str]:
    """Without degrees, and without the same name in a script that has no capitals."""
    text = " ".join(printed).rstrip("'’´`")
    words = name_words(text if " " in text else GLUED.sub(" ", text))
    if not text.isupper():
        words[2:] = [w for w in words[2:] if not SHORT_DEGREE.fullmatch(w.replace(".", ""))]
    if words[-1:] in (["IV"], ["V"]) and any(map(is_initials, words[:-1])) and len(words) > 3:
        words.pop()
    cased = [word for word in words if not _is_caseless(word)]
    return cased if len(cased) > 1 else words


def is_name(words: list[str]) -> bool:
    if EAST_ASIAN_NAME.fullmatch("".join(words)):
        return True
    if len(words) < 2 or all(is_initials(word) and len(word) < 3 for word in words):
        return _is_two_syllables(words)
    if any(map(_is_caseless, words)):
        # Without capitals, only its length tells a name from other words.
        return len(words) < 5 and all(_is_caseless(word) and len(word) > 1 for word in words)
    text = " ".join(words[:-1] if words[-1] in ALSO_FAMILY_NAMES and len(words) < 4 else words)
    if ORGANISATION.search(text) or AFFILIATION.search(text) or NO_NAME.search(text):
        return False
    full = [word for word in words if word not in PARTICLES and len(word.strip(".")) > 2]
    small = sum(word.islower() for word in full)
    ends = not words[-1].islower() and (not words[0].islower() or is_initials(words[-1]))
    return ends and len(full) <= MOST_WORDS and small <= (len(words) > 2)


def _is_caseless(word: str) -> bool:
    return word.lower() == word.upper()


def _is_two_syllables(words: list[str]) -> bool:
    """Such as LI NA, which would otherwise pass for initials."""
    return len(words) == 2 and all(re.fullmatch("[B-DF-HJ-NP-TW-Z][AEIOU]", w) for w in words)
