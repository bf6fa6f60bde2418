"""The document pass: what one sentence shows of a name holds for the whole paper."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from codex.entities.clusters import is_coined, is_common
from codex.entities.field import MOLECULAR
from codex.entities.reading import (
    Defined,
    Mention,
    Reading,
    by_sheet,
    is_abstract,
    without_overlaps,
)
from codex.entities.terms import is_sure_term
from codex.entities.tokens import TOKEN
from codex.kg.names import is_acronym

Name = tuple[str, ...]

MIN_SCORE_TO_SPREAD, MIN_SCORE_IN_ABSTRACT = 0.7, 0.35
MIN_LENGTH_TO_SPREAD = 3
SPREAD_DISCOUNT = 0.7  # the share of spread mentions that are right, on BC5CDR's development set
NOTHING = ""  # the type of an abbreviation that stands for no entity
# A body is a funder and a number a version in one sentence only, and a person may be cited next.
LOCAL_TYPES = frozenset(["funding", "grant_number", "version", "website", "person"])
# `Prism` is a program and `prism` is not.
PROPER_TYPES = frozenset(["software", "corpus", "organisation", "location", "misc", "format"])
# A name this sure keeps its type though its long form has none, as does a listed one, like BERT.
SURE_BY_ITSELF = 0.94
SURE_MOLECULE = 0.6  # their long forms are often part of a longer name
EASILY_FOOLED = frozenset(["chemical", "disease"])
FUNCTION_WORD = re.compile(r"\b(?:for|of|on|in|to|with|against|after|from|than|the|or) ", re.I)


class Verdict(NamedTuple):
    type: str
    score: float
    long_form: str | None = None


def name_of(words: Sequence[str]) -> Name:
    return tuple(map(_spelling, words))


@lru_cache(maxsize=2**17)
def _spelling(word: str) -> str:
    return word if len(word) == 1 or is_acronym(word) else word.lower()


def reconcile(paper: Sequence[Reading], defined: Defined, keeps_type: float = inf) -> None:
    """Give each name one type, and mark the sure ones wherever they occur.

    An abbreviation is what its long form is: an entity of the same type, or no entity. A mention
    with a score of `keeps_type` or more keeps its own.
    """
    scores = _scores(paper)
    types = {name: max(each, key=lambda kind: sum(each[kind])) for name, each in scores.items()}
    short_forms = _short_forms(paper, defined)
    for name in short_forms.keys() & types.keys():
        score = sum(own := scores[name][types[name]]) / len(own)
        unclaimed = types[name] in MOLECULAR and short_forms[name].type == NOTHING
        least = SURE_MOLECULE if unclaimed else SURE_BY_ITSELF
        if (score >= least or is_sure_term(" ".join(name))) and types[name] not in EASILY_FOOLED:
            short_forms[name] = Verdict(types[name], score, short_forms[name].long_form)
    least = MIN_SCORE_IN_ABSTRACT if is_abstract(paper) else MIN_SCORE_TO_SPREAD
    sure = {
        name: Verdict(entity_type, score * SPREAD_DISCOUNT)
        for name, entity_type in types.items()
        if (score := max(scores[name][entity_type])) >= least
        and len("".join(name)) >= MIN_LENGTH_TO_SPREAD
    } | short_forms
    lengths: defaultdict[str, set[int]] = defaultdict(set)  # of the names that a word starts
    for name in sure:
        lengths[name[0]].add(len(name))
    written = (word for sheet, _ in by_sheet(paper) for word in sheet.run.words)
    opening = {word: lengths[_spelling(word)] for word in written if _spelling(word) in lengths}

    for reading in paper:
        words = reading.sentence.words
        openings = opening.keys() & words
        if not (openings or reading.mentions):
            continue
        kept = [
            mention
            if mention.type in LOCAL_TYPES
            or mention.type == types[name]
            or mention.score >= keeps_type
            else mention._replace(type=types[name])
            for mention in reading.mentions
            if (name := name_of(words[mention.first : mention.stop])) not in short_forms
            or mention.type in LOCAL_TYPES
        ]
        spread = [
            Mention(first, first + len(name), *sure[name])
            for first, word in (enumerate(words) if openings else ())
            if word in openings
            for length in opening[word]
            if (name := name_of(words[first : first + length])) in sure
            and (sure[name].type not in PROPER_TYPES or _looks_proper(word, first))
        ]
        reading.mentions = [
            _spelt_out(mention, reading, short_forms)
            for mention in without_overlaps([*kept, *spread])
            if mention.type != NOTHING
        ]


def _looks_proper(word: str, position: int) -> bool:
    return is_coined(word) if word.islower() else position > 0 or not is_common(word)


def _scores(paper: Sequence[Reading]) -> dict[Name, dict[str, list[float]]]:
    """Of each name's mentions, by type."""
    scores: dict[Name, dict[str, list[float]]] = {}
    for reading in paper:
        for mention in reading.mentions:
            if mention.type not in LOCAL_TYPES:
                name = name_of(reading.sentence.words[mention.first : mention.stop])
                scores.setdefault(name, {}).setdefault(mention.type, []).append(mention.score)
    return scores


def _short_forms(paper: Sequence[Reading], defined: Defined) -> dict[Name, Verdict]:
    ending_at = {
        (reading.passage, reading.sentence.ends[mention.stop - 1]): (mention, reading.text(mention))
        for reading in paper
        for mention in reading.mentions
    }
    verdicts: dict[Name, Verdict] = {}
    for passage, (short, long, end) in defined:
        verdict = Verdict(NOTHING, 0, long)
        if (passage, end) in ending_at:
            mention, text = ending_at[passage, end]
            if _stands_for(long, text, mention.type):
                # The long form may have left out a locant: `5-fluorouracil (FU)`.
                whole = text if text.endswith(f"-{long}") else long
                kind = "organisation" if mention.type == "funding" else mention.type
                verdict = Verdict(kind, mention.score, whole)
        singular = short.removesuffix("s") if short[:-1].isupper() else short
        for form in {short, singular, f"{singular}s"} if len(singular) > 2 else {short, singular}:
            name = name_of(TOKEN.findall(form))
            if name not in verdicts or verdicts[name].type == NOTHING:
                verdicts[name] = verdict
    return verdicts


def _stands_for(long: str, ending: str, entity_type: str) -> bool:
    """Whether a long form is the kind of thing that its last words are.

    `Chronic lung disease` is, but not `Initiative for Asthma` or `Cancer Care Ontario`.
    """
    before = long[: -len(ending)]
    return not before or (
        entity_type not in PROPER_TYPES | LOCAL_TYPES and not FUNCTION_WORD.search(before)
    )


def _spelt_out(mention: Mention, reading: Reading, short_forms: Mapping[Name, Verdict]) -> Mention:
    """With a long form where one of its words is an abbreviation, as in `RSV infection`."""
    words = reading.sentence.words[mention.first : mention.stop]
    if mention.long_form or not any((word,) in short_forms for word in words):
        return mention
    long = [short_forms[word,].long_form if (word,) in short_forms else word for word in words]
    gaps = reading.sentence.gaps[mention.first : mention.stop]
    return mention._replace(long_form="".join(map("{}{}".format, gaps, long)).strip())
