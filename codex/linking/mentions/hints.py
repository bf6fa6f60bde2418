"""What the rest of a document says about a name that the graph may not have."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from codex.kg.names import POSSESSIVE
from codex.linking.candidates import Candidate
from codex.linking.wording import Route

MAX_SHORT_LENGTH = 5
MIN_FIT = 0.75
MAX_OTHERS = 15  # among more names, some will hold a few letters by chance
WORD = re.compile(r"[^\W\d_]+")


class Hint(NamedTuple):
    alias: float = 0  # how well the entity fits a name that the document gives as the same thing
    expansion: float = 0  # how well it fits a longer name that this one may abbreviate


def apposed(text: str, spans: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Positions of spans, both ways round, that stand as in `ginkgolide B (BN 52021)`."""
    for place, ((_, end), (start, stop)) in enumerate(pairwise(spans)):
        if text[end:start] in (" (", " [") and text[stop : stop + 1] in (")", "]", ",", ";"):
            yield from ((place, place + 1), (place + 1, place))


def expansions(
    short: str, others: Sequence[tuple[str, Sequence[Candidate]]]
) -> Iterator[tuple[int, float]]:
    """The entities of the other names that an undefined short form may stand for, with a fit."""
    if len(short) > MAX_SHORT_LENGTH or not (letters := "".join(WORD.findall(short))):
        return
    letters, few = re.sub(r"(?<=[A-Z])s$", "", letters).lower(), len(others) <= MAX_OTHERS
    for name, candidates in others if few or len(letters) > 1 else ():
        if name[:1].lower() != letters[0] or len(name) <= MAX_SHORT_LENGTH:
            continue
        best = max(candidates, key=lambda candidate: candidate.fit, default=None)
        if best and best.fit >= MIN_FIT:
            initials = "".join(word[0] for word in WORD.findall(POSSESSIVE.sub("", name.lower())))
            if initials == letters or name.lower().startswith(letters):
                yield best.entity, best.fit
            elif few and _holds(name.lower(), letters) and _holds(letters, initials[:2]):
                yield best.entity, best.fit * (0.8 if best.route is Route.SAME else 0.6)


def _holds(text: str, letters: str) -> bool:
    """In their order. `AD` is in `amyloid plaques`, but has nothing of its second word."""
    return LCSseq.similarity(letters, text) == len(letters)
