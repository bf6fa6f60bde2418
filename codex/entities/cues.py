"""The words in `gazetteers/cues.toml`, which say what a paper or a sentence is about."""

import tomllib
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np

from codex.entities.run import Run
from codex.kg.names import word_key
from codex.resources import shipped


def cues_in(run: Run) -> list[frozenset[str]]:
    """For each sentence, the names of the lists that have one of its words."""
    bits = run.spread(map(_bits_of_words().get, run.keys, repeat(0)), np.intp)
    return list(map(_lists, np.bitwise_or.reduceat(bits, run.starts).tolist()))


@cache
def cue_words(name: str) -> frozenset[str]:
    return frozenset(map(word_key, _cues()[name].split()))


@cache
def head_types() -> dict[str, str]:
    """The entity type of a name that ends in a word."""
    heads = _cues()["heads"]
    return {word_key(word): name for name, words in heads.items() for word in words.split()}


@cache
def _lists(bits: int) -> frozenset[str]:
    return frozenset(name for number, name in enumerate(_cues()) if bits >> number & 1)


@cache
def _bits_of_words() -> dict[str, int]:
    bits: dict[str, int] = {}
    for number, name in enumerate(_cues()):
        for key in cue_words(name) if name != "heads" else ():
            bits[key] = bits.get(key, 0) | 1 << number
    return bits


@cache
def _cues() -> dict[str, Any]:
    return tomllib.loads(shipped("gazetteers", "cues.toml").read_text(encoding="utf-8"))
