"""Abbreviations that a text defines, by the method of Schwartz and Hearst (2003)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

BRACKETED = re.compile(r"(?<=\s)[(\[]([^\W_][\w+/'’\-‐–. ]{0,11}[\w+])(?:[)\]]|[;,] )")
# As captions have them: `AF, atrial fibrillation; MI = myocardial infarction.`
GLOSSED = re.compile(r"\b([A-Z][\w\-]{0,6}[A-Z])(?:, |: | ?= ?| \()([^;,.()=:\n]{6,80})(?:[;.)]|$)")
CLAUSE_BREAK = re.compile(r"[.;:,] |\n")
MAX_LONG_FORM_LENGTH = 120


class Definition(NamedTuple):
    short: str
    long: str
    end: int  # of the long form


def definitions(text: str) -> Iterator[Definition]:
    """Each `long form (LF)`, then each `LF (long form)` or `LF, long form`."""
    for match in BRACKETED.finditer(text):
        short = match[1]
        if short.count(" ") > 1 or not any(map(str.isupper, short)):
            continue
        before = text[max(0, match.start() - MAX_LONG_FORM_LENGTH) : match.start()]
        clause = CLAUSE_BREAK.split(before)[-1]
        if long := _long_form(short, clause.rstrip()):
            yield Definition(short, long, match.start() - (len(clause) - len(clause.rstrip())))
    for match in GLOSSED.finditer(text):
        if _long_form(match[1], match[2]) == match[2]:
            yield Definition(match[1], match[2], match.end(2))


def _long_form(short: str, clause: str) -> str | None:
    """The shortest end of a clause that starts a word and has the short form's letters in order."""
    letters = [letter.lower() for letter in short if letter.isalpha()]
    most_words = min(len(letters) + 3, 2 * len(letters))
    position = len(clause)
    while letters:
        position -= 1
        if position < 0:
            return None
        inside_word = position > 0 and clause[position - 1].isalpha()
        if clause[position].lower() == letters[-1] and (len(letters) > 1 or not inside_word):
            letters.pop()
    long = clause[position:]
    fits = len(long.split()) <= most_words
    closed = long.count("(") == long.count(")")
    return (
        long if fits and closed and len(long) > len(short) and short not in long.split() else None
    )
