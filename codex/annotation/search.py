"""Finding a phrase in a project's papers, and marking all its hits at once."""

import re
import sqlite3
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from codex.annotation.anchoring import Place
from codex.annotation.history import action
from codex.annotation.marks import SAME_SPAN, overlapping, write_span
from codex.annotation.papers import Role
from codex.annotation.passages import Excerpt, Passage, excerpt, passages_of
from codex.annotation.store import Project, count, row_of
from codex.annotation.wording import counted, quoted
from codex.entities.tokens import RAISED
from codex.errors import LimitError, UsageError

MAX_QUERY_LENGTH = 200
MAX_HITS = 20_000
LETTER = rf"[^\W_{RAISED}]"
BETWEEN_WORDS = r"(?:[^\S\n]|[\-‐‑–])+"  # a line break parts two cells
APOSTROPHE = "['’]"
PLAIN = re.compile(r"[A-Za-z0-9]+")


@dataclass(frozen=True)
class Query:
    """Whole words, with any space or hyphen between them. A `*` is the rest of a word."""

    text: str
    match_case: bool = False
    role: Role | None = None


@dataclass
class Hits:
    total: int
    more: bool  # whether counting stopped at the limit
    excerpts: list[Excerpt]
    passages: list[Passage]


@dataclass
class Marking:
    marked: int = 0
    kept: int = 0  # hits that the user had decided on before


def search(project: Project, query: Query, limit: int) -> Hits:
    hits = _hits(project, query)
    shown = [excerpt(passage["text"], place) for passage, place in hits[:limit]]
    passages = passages_of(project, {each.passage for each in shown})
    return Hits(min(len(hits), MAX_HITS), len(hits) > MAX_HITS, shown, passages)


def mark_all(project: Project, query: Query, concept: int, but: Collection[Place] = ()) -> Marking:
    """Marks and rejections stay as they are, and so do passages that are done."""
    marking, spared = Marking(), set(but)
    with action(project) as step:
        name = row_of(project, "concepts", concept)["name"]
        if len(hits := _hits(project, query)) > MAX_HITS:
            raise LimitError(f"there are over {MAX_HITS:,} hits", "search for a longer phrase")
        for passage, place in hits:
            if place in spared:
                continue
            rejected = count(project, f"spans WHERE {SAME_SPAN}", *place, concept)
            if passage["done"] or rejected or overlapping(project, place):
                marking.kept += 1
            else:
                write_span(project, passage, place, concept, rejected=False)
                marking.marked += 1
        step.label = f"Mark {counted(marking.marked, 'hit')} of {quoted(query.text)} as {name}"
    return marking


def _hits(project: Project, query: Query) -> list[tuple[sqlite3.Row, Place]]:
    """At most one more than the limit."""
    pattern = _pattern(query)
    # SQLite passes over most passages far faster than the pattern could.
    telling = max(PLAIN.findall(query.text), key=len, default="")
    passages = project.execute(
        "SELECT passages.* FROM papers JOIN passages ON paper = papers.id"
        " WHERE role = coalesce(?, role) AND text LIKE ? ORDER BY paper, position",
        (query.role, f"%{telling}%"),
    )
    found = ((passage, place) for passage in passages for place in _places(pattern, passage))
    return list(islice(found, MAX_HITS + 1))


def _places(pattern: re.Pattern[str], passage: sqlite3.Row) -> Iterator[Place]:
    for match in pattern.finditer(passage["text"]):
        yield Place(passage["id"], *match.span())


def _pattern(query: Query) -> re.Pattern[str]:
    text = unicodedata.normalize("NFC", query.text)
    words = [word for word in re.split(BETWEEN_WORDS, text) if word]
    if not any(map(str.isalnum, text)):
        raise UsageError("a search needs a letter or a digit", "type a word or a phrase")
    if len(text) > MAX_QUERY_LENGTH or any(word.count("*") > 2 for word in words):
        raise LimitError(
            "the search is too long", f"use at most {MAX_QUERY_LENGTH} characters, and two * a word"
        )
    phrase = BETWEEN_WORDS.join(f"{LETTER}*".join(map(re.escape, w.split("*"))) for w in words)
    phrase = re.sub(APOSTROPHE, APOSTROPHE, phrase)
    # Neither end may part a token: `Ca` is not in `Ca²⁺`, but `asthma` is in `asthma¹²`.
    apart = rf"(?:(?<!{LETTER})|(?!{LETTER}|[{RAISED}]?[⁺⁻]))"
    return re.compile(rf"{apart}(?=\S){phrase}(?<=\S){apart}", 0 if query.match_case else re.I)
