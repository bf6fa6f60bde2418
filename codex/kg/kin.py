"""Words that stand for each other, such as `renal` and `kidney`, as a graph's own synonyms show.

Two words are kin when several entities each have two names that differ in just those words.
"""

from collections import Counter, defaultdict
from itertools import permutations
from pathlib import Path

import numpy as np
from marisa_trie import Trie

from codex.kg.arrays import Ints, Rows, write_rows

FULL_STRENGTH = 100
MIN_ENTITIES = 2
MIN_SHARE = 0.01  # of the names that have the word
MAX_KIN = 6
MAX_SWAPS = 8  # more words in one place of a name are a list, such as of trade names
MIN_LENGTH = 3


def write_kin(names: Trie, named: Rows, words: Trie, frequency: Ints, folder: Path) -> None:
    pairs: Counter[tuple[str, str]] = Counter()
    for entity in np.flatnonzero(np.diff(named.starts) > 1).tolist():
        pairs.update(_swaps([names.restore_key(name) for name in named.values(entity)]))
    kin: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for (word, other), entities in pairs.items():
        if entities >= MIN_ENTITIES and (share := entities / frequency[words[word]]) >= MIN_SHARE:
            strength = 0.9 * min(1.0, 2 * share) ** 0.15 * (1 - 0.4 / entities)
            kin[words[word]].append((round(FULL_STRENGTH * strength), words[other]))
    rows = [(word, *pair) for word in kin for pair in sorted(kin[word], reverse=True)[:MAX_KIN]]
    owner, strengths, others = np.array(rows, dtype=np.uint32).reshape(-1, 3).T
    write_rows(folder / "kin", len(words), owner, word=others, strength=strengths)


def _swaps(keys: list[str]) -> set[tuple[str, str]]:
    fillers: defaultdict[frozenset[str], set[str]] = defaultdict(set)
    for key in keys:
        words = frozenset(key.lower().split()) - {"of", "the"}
        for word in words:
            if len(word) >= MIN_LENGTH and word.isalpha():
                fillers[words - {word}].add(word)
    return {
        pair
        for same in fillers.values()
        if 1 < len(same) <= MAX_SWAPS
        for pair in permutations(same, 2)
    }
