"""Compile public vocabularies into the tagger's gazetteers.

They are apart from the graph so that the graph can grow, or be replaced, under a trained tagger.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from codex.corpora.vocabularies import MeshRecord, Vocabularies
from codex.entities.gazetteer import Gazetteer
from codex.entities.words import endings
from codex.kg.names import name_key
from codex.training.builtin_graph import mesh_types

MAX_NAME_WORDS = 6
MIN_ENDING_WORDS = 5  # an ending says something once this many words have it
# Branches of MeSH whose names behave unlike the rest of their type.
SUBCLASSES = {
    "D27": "drug_class",
    "D20": "mixture",
    "D23": "mixture",
    "D25": "mixture",
    "D26": "mixture",
    "J": "material",
}
LONG_ACRONYM = re.compile(r"[A-Z]{6,}")  # its key has no case, so CANVAS would match canvas
GROUP_DEPTH = 2  # this near the root, a heading is a group such as Plants or Blood Cells


def write_gazetteers(vocabularies: Vocabularies, folder: Path) -> None:
    names = classed_names(vocabularies)
    Gazetteer.of_names(names).save(folder / "names.npz")
    word_profiles(names).save(folder / "words.npz")


def classed_names(vocabularies: Vocabularies) -> list[tuple[str, str]]:
    """Names as running text has them, with classes such as `disease` and `disease.rare`.

    A plain class marks a MeSH descriptor. What follows a dot names a less certain source.
    """
    types = mesh_types(vocabularies.mesh)
    names = [pair for record in vocabularies.mesh for pair in _mesh_names(record, types[record.id])]
    for name_class, terms in (
        ("disease.ontology", vocabularies.diseases),
        ("chemical.ontology", vocabularies.chemicals),
        ("protein.gene", vocabularies.genes),
    ):
        names += [(name, name_class) for term in terms for name in term.names]
    return [
        (name, name_class)
        for name, name_class in names
        if ", " not in name
        and name_key(name).count(" ") < MAX_NAME_WORDS
        and any(map(str.isalpha, name))
        and not (LONG_ACRONYM.fullmatch(name) and "." in name_class)
    ]


def _mesh_names(record: MeshRecord, types: set[str]) -> Iterator[tuple[str, str]]:
    classes = {f"{name}.supplement" for name in types} if record.headings else set(types)
    if subclasses := {
        name
        for branch, name in SUBCLASSES.items()
        for tree in record.trees
        if tree.startswith(branch)
    }:
        classes |= subclasses
    if any(tree.count(".") < GROUP_DEPTH for tree in record.trees):
        classes.add("group")
    for name in (record.label, *record.synonyms):
        yield from ((name, name_class) for name_class in classes)


def word_profiles(names: Iterable[tuple[str, str]]) -> Gazetteer:
    """For each word and word ending, the class of name that it mostly occurs in, or mostly ends.

    This lets the tagger judge names that no list has: `-olol` ends drugs, `palsy` ends diseases.
    """
    within: defaultdict[str, Counter[str]] = defaultdict(Counter)
    last: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, name_class in {
        (name_key(name).lower(), c.partition(".")[0]) for name, c in names if c != "group"
    }:
        words = key.split()
        for word in filter(str.isalpha, words):
            within[word][name_class] += 1
        if len(words) > 1:
            last[words[-1]][name_class] += 1

    ending: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, counts in within.items():
        for key in endings(word):
            ending[key][_commonest(counts)] += 1

    profiles = {word: [f"in {_summary(counts)}"] for word, counts in within.items()}
    for word in profiles.keys() & last.keys():
        profiles[word].append(f"last {_summary(last[word])}")
    for key, counts in ending.items():
        if counts.total() >= MIN_ENDING_WORDS:
            profiles[key] = [f"{len(key)} {_summary(counts)}"]
    return Gazetteer.of_keys(profiles)


def _commonest(counts: Counter[str]) -> str:
    return max(sorted(counts), key=counts.__getitem__)


def _summary(counts: Counter[str]) -> str:
    """The commonest class, and its share in fifths; the share is shrunk where counts are few."""
    name = _commonest(counts)
    return f"{name} {5 * counts[name] // (counts.total() + 1)}"
