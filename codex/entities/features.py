"""What the taggers' CRFs see of a sentence. A change here needs a new `KIND` and new models."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise

from codex.entities.chunks import chunk_columns
from codex.entities.clusters import casing, word_clusters
from codex.entities.gazetteer import Gazetteer, Match, classes_of
from codex.entities.reading import Reading
from codex.entities.tokens import TOKEN
from codex.kg.names import word_key
from codex.learn.crf import Columns, Template
from codex.learn.spans import places
from codex.resources import shipped

KIND = "entities/2"
SHAPES = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "A" * 26 + "a" * 26 + "0" * 10
)
RUNS = re.compile(r"(.)\1+")
TYPOGRAPHY = str.maketrans("‐‑–−’‘“”", "----''\"\"")
SHARED_WORDS = 2**13  # the taggers of one paper ask for the features of the same words
GROUPS = {
    "word": "The word itself",
    "spelling": "Its capitals, digits, beginning and ending",
    "neighbours": "The two words on each side, and the spaces between them",
    "meaning": "What the words are like, as learned from much other text",
    "vocabularies": "Whether it is in a listed name: a drug, a gene, an algorithm",
    "abbreviations": "The long form of an abbreviation that the text defines",
    "phrase": "The last word of its phrase, and the words around the phrase",
}
"""What a tagger may be trained to see. Its model file names the chosen ones."""
QUICK = tuple(group for group in GROUPS if group != "phrase")
GROUP_OF_FEATURE = (
    dict.fromkeys(["w", "W"], "word")
    | dict.fromkeys(["a", "A", "<", ">", "4"], "spelling")
    | dict.fromkeys(["c0", "c1", "c2", "c3", "r", "l", "C"], "meaning")
)


@cache
def templates(groups: tuple[str, ...]) -> list[Template]:
    def own(word: str) -> list[str]:
        kinds = ((name, GROUP_OF_FEATURE.get(name.partition(" ")[0])) for name in _own(word))
        return [name for name, group in kinds if group is None or group in groups]

    whole = set(GROUP_OF_FEATURE.values()) <= set(groups)
    further = {
        "vocabularies": [
            Template("name", _name_features, _name_features, window=1),
            Template("term", _term_features),
        ],
        "abbreviations": [Template("long form", _long_form_features)],
        "neighbours": [Template("spacing", window=1)],
        "phrase": [
            Template("head", _of_far_word),
            Template("around", _break_features),
            Template("following", _of_far_word),
            Template("pair", window=1),
        ],
    }
    return [
        Template("word", _own if whole else own, _near, window=2 * ("neighbours" in groups)),
        *(template for group in groups for template in further.get(group, ())),
    ]


def columns(reading: Reading, groups: tuple[str, ...]) -> Columns:
    """Kept with the sentence, as several taggers may read it."""
    if reading.columns is None:
        reading.columns = _columns(reading)
    wide = "phrase" in groups
    return {**reading.columns, **chunk_columns(reading.sentence)} if wide else reading.columns


def _columns(reading: Reading) -> Columns:
    words, long_forms = reading.sentence.words, reading.long_forms
    gaps = ["^", *reading.sentence.gaps[1:], "$"]
    return {
        "word": words,
        "name": _listed(reading.matches, len(words)),
        "term": _listed(reading.terms, len(words)),
        "long form": [long_forms.get(word, "") for word in words],
        "spacing": list(map(_spacing, pairwise(gaps))),
    }


def endings(key: str) -> list[str]:
    return [f"-{key[-length:]}" for length in (4, 6) if len(key) > length]


def _shape(word: str) -> str:
    return RUNS.sub(r"\1", word.translate(SHAPES))


def _listed(matches: Iterable[Match], length: int) -> list[str]:
    column = [""] * length
    for first, stop, classes in matches:
        column[first:stop] = _placed(classes, stop - first)
    return column


@cache
def _placed(classes: frozenset[str], length: int) -> list[str]:
    return [f"{place} {' '.join(sorted(classes))}" for place in places(length)]


@lru_cache(maxsize=256)
def _spacing(gaps: tuple[str, str]) -> str:
    return "w".join("_" if gap.isspace() else gap for gap in gaps)


@cache
def _profiles() -> Gazetteer:
    return Gazetteer.load(shipped("gazetteers", "words.npz"))


@lru_cache(maxsize=SHARED_WORDS)
def _own(word: str) -> tuple[str, ...]:
    plain = _plain(word)
    lower = plain.lower()
    features = ["bias", f"W {plain}", f"A {plain.translate(SHAPES)[:6]}", *_near(word)]
    features += [f"> {lower[-length:]}" for length in (1, 2, 4, 5) if len(lower) > length]
    features += [f"< {lower[:length]}" for length in (2, 3, 4, 5) if len(lower) > length]
    features += [f"4 {lower[start : start + 4]}" for start in range(1, len(lower) - 4)]
    for ending in endings(word_key(word)):
        features += sorted(_profiles().classes(ending))
    rarities, clusters = word_clusters().of(plain)
    features += [f"c{level} {cluster}" for level, cluster in enumerate(clusters) if level % 2]
    features.append(f"r {casing(plain)} {min(rarities)}")
    if casing(plain):  # an everyday word in a title, or a name
        features += [f"l {rarities[0] - min(rarities[1:])}", f"C {clusters[1:2]}"]
    return tuple(features)


@lru_cache(maxsize=SHARED_WORDS)
def _near(word: str) -> tuple[str, ...]:
    plain, key = _plain(word), word_key(word)
    rarities, clusters = word_clusters().of(plain)
    usual = rarities.index(min(rarities)) if casing(plain) and clusters else ""
    return (
        f"w {key or plain}",
        f"a {_shape(plain)} {usual}",
        f"> {plain[-3:].lower()}",
        *sorted(_profiles().classes(key)),
        *(f"c{level} {cluster}" for level, cluster in enumerate(clusters) if not level % 2),
    )


def _of_far_word(word: str) -> tuple[str, ...]:
    return _near(word) if word else ()


def _break_features(breaks: str) -> list[str]:
    return [breaks, *(f"{side} {word}" for side, word in enumerate(breaks.split()))]


def _plain(word: str) -> str:
    """Without the typography that printed papers have and training abstracts lack."""
    return word if word.isascii() else unicodedata.normalize("NFKC", word).translate(TYPOGRAPHY)


def _name_features(value: str) -> list[str]:
    place, *classes = value.split(" ")
    return [f"= {value}", *(f"{place} {name}" for name in classes)]


def _term_features(value: str) -> list[str]:
    place, *classes = value.split(" ")
    return [f"{place} {name.partition('.')[0]}" for name in classes]


def _long_form_features(long_form: str) -> list[str]:
    """An abbreviation is the kind of thing that its last word is."""
    if not long_form:
        return []
    return ["defined", *_near(TOKEN.findall(long_form)[-1]), *sorted(classes_of(long_form))]
