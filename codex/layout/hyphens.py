"""Whether a hyphen at the end of a line belongs to the word or only breaks it."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain, pairwise

import marisa_trie

from codex.resources import shipped

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
LETTERS = re.compile(r"[^\W\d_]*")
LONG = 7  # letters: so many seldom spell a word by chance
BASES = re.compile("[ACGTU]{10,}")
NOT_LATIN = re.compile("[α-ωΑ-Ω\u02b0-\u02ff\u1d2c-\u1dbf\u2071\u207f]")  # Greek, or raised
LINKS = frozenset({"and", "or", "to", "versus", "vs", "nor", "but", "und", "oder"})
# These are written both ways, so the word list settles nothing by holding them as words.
PREFIXES = frozenset({"anti", "co", "multi", "non", "post", "pre", "re", "semi", "sub"})
SELDOM_BROKEN = 0.3  # the share of line-end hyphens that break known words


class Hyphens:
    """Judges by how the same document spells its words, then by a word list."""

    def __init__(self, lines: Sequence[str]) -> None:
        breaks = [
            (_head(line), _tail(following))
            for line, following in pairwise(lines)
            if line.endswith("-")
        ]
        # The halves of broken words are not words.
        tokens = set(re.sub(r"-\n\S*", "-\n", "\n".join(lines)).lower().split())
        self._words = set(filter(str.isalpha, tokens))
        others = " ".join(token for token in tokens - self._words if token[-1] != "-")
        compounds = [word.split("-") for word in WORD.findall(others)]
        self._words.update(chain.from_iterable(compounds))
        self._pairs = set(chain.from_iterable(map(pairwise, compounds)))
        self._heads = {head for head, _ in self._pairs}
        broken = [self._known((head + tail).lower()) for head, tail in breaks if head and tail]
        self._hyphenates = len(broken) < 4 or sum(broken) > SELDOM_BROKEN * len(broken)

    def ending(self, line: str, following: str) -> str:
        """A line that ends in a hyphen, as it reads before the following one."""
        head, tail = _head(line), _tail(following)
        whole = (head + tail).lower()
        if (
            tail in LINKS
            and following[len(tail) :][:1] in " /"
            and not (head and self._known(whole))
        ):
            return line + " "  # pre- and postoperative
        before, after = line[-len(head) - 2 : -len(head) - 1], following[len(tail) :][:1]
        return line[:-1] if head and tail and self._breaks_word(before, head, tail, after) else line

    def _breaks_word(self, before: str, head: str, tail: str, after: str) -> bool:
        """`before` and `after` are the characters around the two runs of letters."""
        if BASES.fullmatch(head + tail):
            return True
        plain, capitals = tail.islower() and head[1:].islower(), (head + tail).isupper()
        head, tail = head.lower(), tail.lower()
        if (head, tail) in self._pairs:
            return False
        if head + tail in self._words:
            return True
        numbered = before.isdigit() or (after.isdigit() and len(tail) < 4)
        if numbered or len(head) < 2 or NOT_LATIN.search(head + tail) or not (plain or capitals):
            return False  # a gene, a formula or a double name
        halves_known = self._known(head) and self._known(tail)
        if head in PREFIXES and halves_known and len(tail) > 4 and head in self._heads:
            return _listed(head + tail) and head != "non"
        if _listed(head + tail):
            return self._hyphenates or not halves_known
        if capitals or not self._hyphenates or (halves_known and "-" in (before, after)):
            return False
        return not self._is_compound(head, tail)

    def _is_compound(self, head: str, tail: str) -> bool:
        """For two halves that make no known word together."""
        if self._known(head) and self._known(tail):
            return len(head) > 2 and (len(tail) > 2 or tail in LINKS)
        if len(head) < LONG or head[-1] in "oi":  # immunohisto-chemistry
            return False
        return (self._known(tail) and len(tail) > 4) or (_listed(head) and len(tail) > LONG)

    def _known(self, word: str) -> bool:
        return word in self._words or _listed(word)


def _head(line: str) -> str:
    return _tail(line[-2::-1])[::-1]


def _tail(line: str) -> str:
    match = LETTERS.match(line)
    return match[0] if match else ""


def _listed(word: str) -> bool:
    return word in _word_list()


@cache
def _word_list() -> marisa_trie.Trie:
    return marisa_trie.Trie().mmap(str(shipped("gazetteers", "english.marisa")))
