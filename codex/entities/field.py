"""What a paper is about decides which taggers read it, and which mentions to keep.

In physics `lead` is a metal or a verb and `shock` a wave; in computing `mouse` and `neuron` are not
alive. So a type counts only where the paper has enough names of it that can mean nothing else.
"""

import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import isqrt
from typing import Literal, NamedTuple

import numpy as np

from codex.entities.cues import cue_words
from codex.entities.gazetteer import is_listed
from codex.entities.reading import Mention, Reading, by_sheet, is_abstract
from codex.kg.names import is_acronym, name_key
from codex.resources import shipped

MOLECULAR = frozenset(["protein", "dna", "rna", "cell_type", "cell_line"])
BIOMEDICAL = MOLECULAR | {"chemical", "disease", "species"}
CERTAIN_SCORE, CERTAIN_IN_ABSTRACT = 0.95, 0.5
TOKENS_FOR_ONE_VOTE = 150  # a hundred times the text needs ten times the votes
# The share of a paper's tokens that are cue words of a field.
MOLECULAR_SHARE, CHIEFLY_MOLECULAR_SHARE, COMPUTING_SHARE = 0.003, 0.012, 0.005
CHIEFLY_MOLECULAR_IN_ABSTRACT = 0.007
COMPUTING_TERMS = ("algorithm.nothing", "task.nothing", "corpus.nothing", "domain.nothing")


class Field(NamedTuple):
    """Which of the taggers read a paper. It may be of several fields, or of none."""

    biomedical: bool = False
    molecular: bool = False
    chiefly_molecular: bool = False
    computing: bool = False


FIELDS = {
    "biomedical": Field(biomedical=True, molecular=True),
    "molecular": Field(biomedical=True, molecular=True, chiefly_molecular=True),
    "computing": Field(computing=True),
    "general": Field(),
}


def field_of(paper: Sequence[Reading]) -> Field:
    keys: Counter[str] = Counter()
    for sheet, _ in by_sheet(paper):
        counts = np.bincount(sheet.run.tokens[sheet.run.tokens >= 0])
        for key, count in zip(sheet.run.keys, counts.tolist(), strict=True):
            keys[key] = keys.get(key, 0) + count
    tokens = max(1, keys.total())
    listed = Counter(match.classes for reading in paper for match in reading.matches)
    names = sum(
        count
        for classes, count in listed.items()
        if any(name.partition(".")[0] in BIOMEDICAL for name in classes)
    )
    terms = sum(
        any(name.startswith(COMPUTING_TERMS) for name in term.classes)
        for reading in paper
        for term in reading.terms
    )
    molecular, computing = (_evidence(keys, name) / tokens for name in ("molecular", "computing"))
    computing += terms / tokens
    is_molecular = molecular >= max(MOLECULAR_SHARE, computing / 2)
    chiefly = CHIEFLY_MOLECULAR_IN_ABSTRACT if is_abstract(paper) else CHIEFLY_MOLECULAR_SHARE
    return Field(
        biomedical=is_molecular or names >= _votes_needed(tokens),
        molecular=is_molecular,
        chiefly_molecular=molecular >= max(chiefly, computing),
        computing=computing >= max(COMPUTING_SHARE, molecular),
    )


def _evidence(keys: Counter[str], field: str) -> int:
    """One word does not make a field: solar cells and nuclear fuel are no biology."""
    counts = [keys[key] for key in cue_words(field)]
    return sum(counts) - max(counts)


def _votes_needed(tokens: int) -> int:
    return max(1, isqrt(tokens // TOKENS_FOR_ONE_VOTE))


def keep_to_subjects(paper: Sequence[Reading], field: Field) -> None:
    """Keep the biomedical types that the paper is about, and certain mentions of the others where
    it has enough biomedical names in all."""
    needed = _votes_needed(sum(len(reading.sentence.words) for reading in paper))
    votes = _votes(paper, most_of_a_name=max(1, needed // 2))  # one word does not make a field
    subjects = {entity_type for entity_type, count in votes.items() if count >= needed}
    if "disease" in subjects:
        subjects.add("chemical")  # in medicine, `iron` and `lead` are what they seem
    in_field = votes.total() >= needed
    if field.chiefly_molecular or (field.molecular and in_field):
        subjects |= MOLECULAR
    others = BIOMEDICAL - subjects
    least = CERTAIN_IN_ABSTRACT if is_abstract(paper) else CERTAIN_SCORE
    for reading in paper:
        reading.mentions = [
            mention
            for mention in reading.mentions
            if mention.type not in others or (in_field and _is_certain(mention, reading, least))
        ]


def is_everyday(
    kind: Literal["borrowed", "ambiguous", "misleading", "laboratory"], entity_type: str, name: str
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
        if mention.type in BIOMEDICAL
        and not is_acronym(text := reading.text(mention))
        and is_listed(text, mention.type)
        and not is_everyday("borrowed", mention.type, text)
        and not is_everyday("ambiguous", mention.type, text)
    )
    votes: Counter[str] = Counter()
    for (entity_type, _), count in names.items():
        votes[entity_type] += min(count, most_of_a_name)
    return votes


def _is_certain(mention: Mention, reading: Reading, least: float) -> bool:
    text = reading.text(mention)
    known = mention.score >= least or is_listed(mention.long_form or text, mention.type)
    return known and not is_everyday("ambiguous", mention.type, text)
