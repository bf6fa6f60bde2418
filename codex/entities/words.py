"""The features of a word by itself."""

from functools import cache, lru_cache

from codex.entities.clusters import casing, word_clusters
from codex.entities.gazetteer import Gazetteer, classes_of
from codex.entities.tokens import TOKEN, plain
from codex.kg.names import word_key
from codex.resources import shipped


def far(word: str) -> list[str]:
    """Of a word that says what another is: the end of its phrase, or of its long form."""
    if not word:
        return []
    word, key = plain(word), word_key(word)
    clusters = word_clusters().of(word).clusters[::2]
    return [
        f"w {key or word}",
        f"a {casing(word)} {word[-1].isalpha()}",
        f"> {word[-3:].lower()}",
        *(f"c{level} {cluster}" for level, cluster in enumerate(clusters)),
        *sorted(_profiles().classes(key)),
    ]


@lru_cache(maxsize=2**10)
def long_form(long: str) -> list[str]:
    """An abbreviation is the kind of thing that its last word is."""
    if not long:
        return []
    return ["defined", *far(TOKEN.findall(long)[-1]), *sorted(classes_of(long))]


@lru_cache(maxsize=2**17)
def profile(key: str) -> str:
    """The classes of name that a word and its endings mostly occur in, with commas between."""
    return ",".join(map(_classes, (key, *endings(key))))


def endings(key: str) -> list[str]:
    return [f"-{key[-length:]}" for length in (4, 6) if len(key) > length]


def _classes(key: str) -> str:
    return ",".join(sorted(_profiles().classes(key)))


@cache
def _profiles() -> Gazetteer:
    return Gazetteer.load(shipped("gazetteers", "words.npz"))
