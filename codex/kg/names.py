"""The key that a name is filed under, equal for its usual variants.

`β-Blockers` and `beta blocker` share a key, as do `Crohn's disease` and `Crohn disease`, and
`haemorrhage` and `hemorrhage`. `NO` and `no` do not.
"""

import re
import unicodedata
from functools import lru_cache

WORD = re.compile(r"[^\W_]+")
POSSESSIVE = re.compile(r"(?<=\w)['’]s\b")
GREEK = {
    code: f" {unicodedata.name(chr(code)).split()[-1].lower().replace('lamda', 'lambda')} "
    for code in range(ord("α"), ord("ω") + 1)
}
LETTERS_OR_DIGITS = re.compile(r"\d+|[^\W\d_]+")
BRITISH = re.compile(r"[ao](?=e[a-z]{2})|(?<=[a-z]{3}o)u(?=r)")
PLURAL = re.compile(r"(?<=[a-z]{2}[^siu])s$|(?<=ss|[cs]h)es$|(?<=virus)es$|(?<=[cs]h)e$")
MAX_ACRONYM_LENGTH = 5
NUMBERS = {
    word: str(number)
    for words in (
        "i ii iii iv v vi vii viii ix x",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
    )
    for number, word in enumerate(words.split(), 1)
}


@lru_cache(maxsize=2**14)
def name_key(name: str) -> str:
    words = WORD.findall(POSSESSIVE.sub("", name))
    if len(words) == 1 and is_acronym(words[0]):
        return acronym_key(words[0])
    return " ".join(filter(None, map(word_key, words)))


def is_acronym(word: str) -> bool:
    """Whether the case of a word is part of its meaning, as in `ALL`, `NaCl` and `mRNA`."""
    return len(word.removesuffix("s")) <= MAX_ACRONYM_LENGTH and word[1:] != word[1:].lower()


def acronym_key(word: str) -> str:
    return unicodedata.normalize("NFKC", word).removesuffix("s")


@lru_cache(maxsize=2**17)
def word_key(word: str) -> str:
    """A word's part of a key: none for punctuation, and several for `IL6`."""
    if not word.isascii():
        letters = unicodedata.normalize("NFKD", word).casefold()
        word = "".join(c for c in letters if not unicodedata.combining(c)).translate(GREEK)
    elif word.isalpha():
        return _stem(word.lower())
    return " ".join(map(_stem, LETTERS_OR_DIGITS.findall(word.lower())))


def _stem(word: str) -> str:
    word = word.replace("sulph", "sulf")
    if "ae" in word or "oe" in word or "our" in word:  # far quicker than the pattern
        word = BRITISH.sub("", word)
    if word.endswith("ies") and len(word) > len("flies"):
        return word.removesuffix("ies") + "y"
    return PLURAL.sub("", word) if word.endswith(("s", "e")) else word
