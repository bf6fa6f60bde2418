"""The words in `gazetteers/cues.toml`, which say what a paper or a sentence is about."""

import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any

from codex.kg.names import word_key
from codex.resources import shipped


def cues_in(keys: Iterable[str]) -> set[str]:
    """The names of the lists that have one of these word keys."""
    lists = _lists_of_words()
    return {name for key in lists.keys() & keys for name in lists[key]}


@cache
def cue_words(name: str) -> frozenset[str]:
    return frozenset(map(word_key, _cues()[name].split()))


@cache
def head_types() -> dict[str, str]:
    """The entity type of a name that ends in a word."""
    heads = _cues()["heads"]
    return {word_key(word): name for name, words in heads.items() for word in words.split()}


@cache
def _lists_of_words() -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for name in _cues().keys() - {"heads"}:
        for key in cue_words(name):
            lists.setdefault(key, []).append(name)
    return lists


@cache
def _cues() -> dict[str, Any]:
    return tomllib.loads(shipped("gazetteers", "cues.toml").read_text(encoding="utf-8"))
