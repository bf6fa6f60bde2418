"""What a paper is about decides which mentions to keep.

In physics `lead` is a metal or a verb and `shock` a wave; in computing `mouse` and `neuron` are not
alive. So a type counts only where the paper has enough names of it that can mean nothing else.
"""

import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import isqrt
from typing import Literal

from codex.entities.gazetteer import is_listed
from codex.entities.reading import Mention, Reading
from codex.kg.names import is_acronym, name_key
from codex.resources import shipped

IN_ANY_FIELD = "location"
CERTAIN_SCORE = 0.95
TOKENS_FOR_ONE_VOTE = 150  # a hundred times the text needs ten times the votes


def keep_to_field(paper: Sequence[Reading]) -> None:
    """Keep the mentions of the paper's subjects, and certain ones where it has enough in all."""
    tokens = sum(len(reading.sentence.words) for reading in paper)
    needed = max(1, isqrt(tokens // TOKENS_FOR_ONE_VOTE))
    votes = _votes(paper, most_of_a_name=max(1, needed // 2))  # one word does not make a field
    subjects = {entity_type for entity_type, count in votes.items() if count >= needed}
    if "disease" in subjects:
        subjects.add("chemical")  # in medicine, `iron` and `lead` are what they seem
    in_field = votes.total() >= needed
    for reading in paper:
        reading.mentions = [
            mention
            for mention in reading.mentions
            if mention.type in subjects
            or mention.type == IN_ANY_FIELD
            or (in_field and _is_certain(mention, reading))
        ]


def is_everyday(
    kind: Literal["borrowed", "ambiguous", "misleading"], entity_type: str, name: str
) -> bool:
    return (kind, entity_type, name_key(name)) in _everyday_names()


@cache
def _everyday_names() -> set[tuple[str, str, str]]:
    kinds = tomllib.loads(shipped("gazetteers", "everyday.toml").read_text(encoding="utf-8"))
    return {
        (kind, entity_type, name_key(name))
        for kind, types in kinds.items()
        for entity_type, names in types.items()
        for name in names.split(",")
    }


def _votes(paper: Sequence[Reading], most_of_a_name: int) -> Counter[str]:
    """For each type, how often the paper uses its listed, spelt-out and unambiguous names."""
    names = Counter(
        (mention.type, name_key(text))
        for reading in paper
        for mention in reading.mentions
        if mention.type != IN_ANY_FIELD
        and not is_acronym(text := reading.text(mention))
        and is_listed(text, mention.type)
        and not is_everyday("borrowed", mention.type, text)
        and not is_everyday("ambiguous", mention.type, text)
    )
    votes: Counter[str] = Counter()
    for (entity_type, _), count in names.items():
        votes[entity_type] += min(count, most_of_a_name)
    return votes


def _is_certain(mention: Mention, reading: Reading) -> bool:
    text = reading.text(mention)
    known = mention.score >= CERTAIN_SCORE or is_listed(mention.long_form or text, mention.type)
    return known and not is_everyday("ambiguous", mention.type, text)
