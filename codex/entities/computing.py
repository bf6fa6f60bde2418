"""Algorithms, tasks, data sets and measures that no vocabulary lists."""

import re
from collections.abc import Iterator, Sequence
from itertools import repeat

from codex.entities.clusters import is_language
from codex.entities.phrases import defined_mentions, type_by_head
from codex.entities.reading import Defined, Mention, Reading
from codex.entities.tagger import shipped_tagger

MIN_SCORE = 0.5
MAX_WORDS = 8
NO_NAME = re.compile(
    r"[,;:=<>“”\"∈≤≥|{}]|\bet al|\b(?:Table|Figure|Section|Theorem|Lemma|Algorithm \d)"
)
GENERIC_NOUNS = frozenset(["dataset", "datasets", "task", "tasks"])
PROPER = re.compile(r"[A-Z]\w")


def computing_mentions(
    paper: Sequence[Reading], defined: Defined
) -> Iterator[tuple[Reading, Mention]]:
    ending_at = {(passage, definition.end): definition for passage, definition in defined}
    prose = [reading for reading in paper if reading.is_prose]
    for reading, tagged in zip(
        prose, shipped_tagger("computing").tag(prose, MIN_SCORE), strict=True
    ):
        places = zip(repeat(reading.passage), reading.sentence.ends if ending_at else ())
        for mention in (
            *defined_mentions(reading, (ending_at[p] for p in places if p in ending_at)),
            *(
                part
                for m in tagged
                if _is_plausible(m, reading) and not _is_contradicted(m, reading)
                for part in reading.apart(_without_noun(m, reading))
            ),
        ):
            yield reading, mention


def _is_contradicted(mention: Mention, reading: Reading) -> bool:
    """Whether a term or phrase of another type covers most of it."""
    return any(
        other.type != mention.type
        and 2 * (min(other.stop, mention.stop) - max(other.first, mention.first))
        > mention.stop - mention.first
        for other in reading.mentions
    )


def _without_noun(mention: Mention, reading: Reading) -> Mention:
    """`Zorb dataset` is the same name as `Zorb`."""
    generic = reading.sentence.words[mention.stop - 1] in GENERIC_NOUNS
    return (
        mention._replace(stop=mention.stop - 1)
        if generic and mention.stop - mention.first > 1
        else mention
    )


def _is_plausible(mention: Mention, reading: Reading) -> bool:
    """A name has capitals, or several words of which the last says what it is."""
    text, length = reading.text(mention), mention.stop - mention.first
    if NO_NAME.search(text) or length > MAX_WORDS or is_language(text):
        return False
    by_head = type_by_head(reading.keys(mention.first, mention.stop))
    if by_head not in (None, mention.type):
        return False
    if PROPER.search(text, 0 if mention.first else 1):
        return True
    return length > 1 and by_head is not None
