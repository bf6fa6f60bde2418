"""The project's vocabulary of computing and research, `gazetteers/terms.toml`."""

import tomllib
from collections.abc import Iterator
from functools import cache

from codex.entities.gazetteer import Gazetteer
from codex.kg.names import name_key
from codex.resources import shipped

# What a name needs before it counts, by the number of question marks before it.
NEEDS = ("nothing", "computing", "context")


def concepts() -> Iterator[tuple[str, list[str]]]:
    """Each concept's type and names, the label first."""
    for entity_type, names in _marked_concepts():
        yield entity_type, [name.lstrip("?") for name in names]


@cache
def known_terms() -> Gazetteer:
    """A class is a type, what the name needs, and which capitals: `software.computing.initial`."""
    return Gazetteer.of_names(
        (name, f"{entity_type}.{NEEDS[len(marked) - len(name)]}.{_case(name)}")
        for entity_type, names in _marked_concepts()
        for marked in names
        for name in [marked.lstrip("?")]
    )


def is_sure_term(name: str) -> bool:
    return any(each.split(".")[1] == NEEDS[0] for each in known_terms().classes(name_key(name)))


def _case(name: str) -> str:
    words = name.replace("-", " ").split()
    if any(word.islower() for word in words):
        return "any"
    return "inner" if any(word[1:] != word[1:].lower() for word in words) else "initial"


def _marked_concepts() -> Iterator[tuple[str, list[str]]]:
    listed = tomllib.loads(shipped("gazetteers", "terms.toml").read_text(encoding="utf-8"))
    for entity_type, text in listed.items():
        for concept in text.split(","):
            yield entity_type, [name.strip() for name in concept.split("|")]
