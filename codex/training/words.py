"""Compiles the word list by which line-end hyphens are judged."""

from collections.abc import Iterable
from pathlib import Path

import marisa_trie


def compile_words(lists: Iterable[Path]) -> marisa_trie.Trie:
    """From UTF-8 files of one word a line. Abbreviations and possessives are left out."""
    words = (word for path in lists for word in path.read_text(encoding="utf-8").split())
    return marisa_trie.Trie(sorted({w.lower() for w in words if w.isalpha() and w[1:].islower()}))
