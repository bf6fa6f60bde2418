"""Abbreviations that a text defines, by the method of Schwartz and Hearst (2003)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

BRACKETED = re.compile(r"(?<=\s)[(\[]([^\W_][\w+/'’\-‐–. ]{0,11}[\w+])(?:[)\]]|[;,] )")
CLAUSE_BREAK = re.compile(r"[.;:,] |\s[(\[]|\n")
MAX_LONG_FORM_LENGTH = 120


class Definition(NamedTuple):
    short: str
    long: str
    start: int  # of the long form
    end: int


def definitions(text: str) -> Iterator[Definition]:
    """Each `long form (LF)` in a text."""
    for match in BRACKETED.finditer(text):
        short = match[1]
        if short.count(" ") > 1 or not any(map(str.isupper, short)):
            continue
        before = text[max(0, match.start() - MAX_LONG_FORM_LENGTH) : match.start()]
        clause = CLAUSE_BREAK.split(before)[-1]
        long = _long_form(short, clause.rstrip())
        if long:
            end = match.start() - (len(clause) - len(clause.rstrip()))
            yield Definition(short, long, end - len(long), end)


def _long_form(short: str, clause: str) -> str | None:
    """The shortest end of a clause that has the short form's letters in order, from a word's start."""
    letters = [letter.lower() for letter in short if letter.isalpha()]
    position = len(clause)
    while letters:
        position -= 1
        if position < 0:
            return None
        inside_word = position > 0 and clause[position - 1].isalpha()
        if clause[position].lower() == letters[-1] and (len(letters) > 1 or not inside_word):
            letters.pop()
    long = clause[position:]
    fits = len(long.split()) <= min(len(short) + 5, 2 * len(short))
    return long if fits and len(long) > len(short) and short not in long.split() else None
