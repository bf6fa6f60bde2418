"""The data that each shipped tagger learns from."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from codex.corpora import mentions as corpora
from codex.corpora.annotated import retyped
from codex.corpora.conll import parse_conll
from codex.corpora.pubtator import read_bc5cdr
from codex.entities.listed import listed_terms
from codex.entities.phrases import phrase_mentions
from codex.entities.reading import Reading, first_come, without_overlaps
from codex.entities.research import may_name_funder
from codex.errors import InputError
from codex.training.entities import Settings, annotated

COMPUTING_TYPES = {"algorithm": "algorithm", "task": "task", "metrics": "performance"} | {
    "field": "domain",
    "conference": "scientific_event",
}
GENERAL_TYPES = (
    corpora.CONLL_TYPES
    | dict.fromkeys(["person", "researcher", "scientist", "politician", "writer"], "person")
    | dict.fromkeys(["organisation", "university", "politicalparty"], "organisation")
    | dict.fromkeys(["location", "country"], "location")
    | dict.fromkeys(["event", "award", "election"], "misc")
)
# Signs that a sentence of an abstract or an article names a body or a place after all.
BODY_OR_PLACE = re.compile(
    r"Universit|Institut|Hospital|Cent(?:er|re)|Committee|Board|Association|Society|Organi[sz]ation"
    r"|Ministry|Agency|Department|Laborator|Inc\b|Ltd|Co\b|USA?\b|UK\b|[(,] ?[A-Z][\w -]+[,)]"
    r"|\b[A-Z][a-z]+(?:ese|ish|an)\b|\b(?:in|at|from) (?:the )?[A-Z][a-z]"
)


class Recipe(NamedTuple):
    examples: Callable[[Path], list[Reading]]
    settings: Settings


def corpus(folder: Path, name: str) -> Path:
    found = min((path for path in folder.rglob(name) if path.is_dir()), default=None)
    if found is None:
        raise InputError(
            f"{folder} has no folder {name}", "put each corpus in a folder of its name"
        )
    return found


def _medicine(folder: Path) -> list[Reading]:
    return annotated(read_bc5cdr(corpus(folder, "bc5cdr"), "train", "dev"))


def _molecules(folder: Path) -> list[Reading]:
    jnlpba = corpus(folder, "jnlpba")
    return annotated([*corpora.read_genia(jnlpba, "train"), *corpora.read_genia(jnlpba, "dev")])


def _software(folder: Path) -> list[Reading]:
    """Of the many sentences without a program, every fourth is enough."""
    somesci = corpus(folder, "somesci")
    texts = [*corpora.read_somesci(somesci, "train"), *corpora.read_somesci(somesci, "dev")]
    types = {name: name for name in ("software", "version", "organisation")}
    examples = enumerate(annotated(retyped(texts, types)))
    return [reading for number, reading in examples if reading.mentions or not number % 4]


def _funding(folder: Path) -> list[Reading]:
    statements = corpus(folder, "grobid-funding")
    texts = [*corpora.read_funding(statements, "train"), *corpora.read_funding(statements, "dev")]
    # In any other sentence, "supported by" is followed by evidence.
    others = annotated(retyped(corpora.read_somesci(corpus(folder, "somesci"), "train")[::4], {}))
    unfunded = [r for r in others if may_name_funder(r) and _is_nameless(r) and not r.terms]
    return annotated(texts) + unfunded


def _computing(folder: Path) -> list[Reading]:
    """Each corpus lacks some of the types, so the vocabulary and phrases mark what it leaves."""
    tdmsci = corpus(folder, "tdmsci")
    encyclopedia = corpora.parsed(parse_conll, corpus(folder, "crossner"), "ai-*")
    examples = annotated(
        [
            *corpora.read_tdmsci(tdmsci, "train"),
            *corpora.read_tdmsci(tdmsci, "dev"),
            *retyped(encyclopedia, COMPUTING_TYPES),
        ]
    )
    types = {*COMPUTING_TYPES.values(), "corpus"}
    for reading in examples:
        found = without_overlaps([*listed_terms(reading, True), *phrase_mentions(reading, True)])
        reading.mentions = first_come([*reading.mentions, *(m for m in found if m.type in types)])
    return examples


def _general(folder: Path) -> list[Reading]:
    """Encyclopedia text, where nearly every capital starts a name, and science, where few do."""
    named = [
        *corpora.parsed(parse_conll, corpus(folder, "wikigold"), "*.conll.txt"),
        *corpora.parsed(
            parse_conll, corpus(folder, "crossner"), "ai-*", "science-*", "politics-train.txt"
        ),
    ]
    science = [
        *read_bc5cdr(corpus(folder, "bc5cdr"), "train")[::2],
        *corpora.read_tdmsci(corpus(folder, "tdmsci"), "train"),
        *corpora.read_somesci(corpus(folder, "somesci"), "train")[::6],
    ]
    unnamed = [
        reading
        for reading in annotated(retyped(science, {}))
        if _is_nameless(reading) and any(word.istitle() for word in reading.sentence.words[1:])
    ]
    return annotated(retyped(named, GENERAL_TYPES)) + unnamed


def _is_nameless(reading: Reading) -> bool:
    placed = any("location" in match.classes for match in reading.matches)
    return not placed and not any(reading.find(BODY_OR_PLACE))


QUICK = ("word", "spelling", "neighbours", "meaning", "vocabularies", "abbreviations")
RECIPES = {
    "medicine": Recipe(_medicine, Settings(groups=QUICK)),
    "molecules": Recipe(_molecules, Settings(0.2, 2, groups=QUICK)),
    "software": Recipe(_software, Settings(0.05, 0.3, groups=QUICK)),
    "funding": Recipe(_funding, Settings(0.1, 0.5, groups=QUICK)),
    "computing": Recipe(_computing, Settings(0.05, 0.5, groups=QUICK)),
    "general": Recipe(_general, Settings(0.1, 0.5, groups=QUICK)),
}
