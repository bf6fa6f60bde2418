"""What a user types, as an FTS5 expression. No text is a syntax error."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from codex.library.terms import phrase

CHUNK = re.compile(r'["“„]([^"“”]*)["”“]\*?|\S+')
OPERATORS = ("AND", "OR", "NOT")
SHORTEST_PREFIX = 3  # A* is an algorithm
SHORTEST_STEM = 4  # anti* is not the start of "anting"
# What Porter's stemmer cuts off or respells. Of two that start alike, the first stands for both.
ENDINGS = """
    ing ion ed er al ance ence ate ation ator able ible ant ent ement ment ous ness ful
    ic ical ity ive ize ization ism ility ability ibility
    """.split()  # noqa: SIM905
FINAL_Y = re.compile(r"[aeiou][a-z]*ys?$")
# In every paper, so they cost the most and count only as part of the whole phrase.
COMMON = frozenset(
    """
    a A an and are as at be by for from in is it of on or that the The this to was we were with
    """.split()  # noqa: SIM905
)


class Words(NamedTuple):
    wanted: list[list[str]]  # one from each list
    unwanted: list[str]
    together: str | None  # all as one phrase, which ranks a paper higher


def parse(text: str) -> Words:
    """`OR` and `NOT` are operators only between two words: alone, OR is an odds ratio."""
    chunks = [chunk for chunk in CHUNK.finditer(text) if phrase(chunk[0])]
    wanted: list[list[str]] = []
    unwanted: list[str] = []
    common: list[list[str]] = []
    operator, plain, last = None, True, unwanted
    for position, chunk in enumerate(chunks):
        if chunk[0] in OPERATORS and wanted and position < len(chunks) - 1:
            operator, plain = chunk[0], False
            continue
        term = term_of(chunk[0])
        if operator == "NOT":
            last = unwanted
        elif operator != "OR":
            last = []
            (common if chunk[0] in COMMON else wanted).append(last)
        last.append(term)
        operator = None
    together = term_of(text) if plain and wanted and len(chunks) > 1 else None
    return Words(wanted or common, unwanted, together)


def term_of(chunk: str) -> str:
    words = phrase(chunk)
    start = words.rpartition(" ")[2]
    if not chunk.rstrip('"”“)').endswith("*") or len(start) < SHORTEST_PREFIX:
        return quoted(words)
    if FINAL_Y.search(start):
        # SQLite stems a prefix too: poly* would be poli*. An e shields the end, and is cut off.
        return any_of([quoted(words), quoted(words + "e") + "*"])
    return any_of([quoted(words) + "*", *(quoted(words + rest) for rest in completions(start))])


def completions(start: str) -> list[str]:
    """What finishes a word that is cut within its ending: `vaccinat*` is longer than its stem."""
    rests = (
        next((e.removeprefix(begun) for e in ENDINGS if e.startswith(begun)), "")
        for begun in (start[stem:] for stem in range(SHORTEST_STEM, len(start)))
    )
    return list(dict.fromkeys(filter(None, rests)))


def quoted(words: str) -> str:
    return '"' + words.replace('"', '""') + '"'


def any_of(terms: Sequence[str]) -> str:
    return f"({' OR '.join(terms)})"


def all_of(groups: Sequence[Sequence[str]]) -> str:
    return " AND ".join(map(any_of, groups))


def within(columns: Sequence[str], expression: str) -> str:
    return f"{{{' '.join(columns)}}}: ({expression})" if columns else expression
