"""What the tagger's CRF sees of a sentence. A change here needs a new `KIND` and new models."""

import re
import unicodedata
from functools import cache, partial
from itertools import pairwise

from codex.entities.gazetteer import Gazetteer
from codex.entities.reading import Reading
from codex.kg.names import word_key
from codex.learn.crf import Columns, Template
from codex.resources import shipped

KIND = "entities/1"
SHAPES = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "A" * 26 + "a" * 26 + "0" * 10
)
RUNS = re.compile(r"(.)\1+")
TYPOGRAPHY = str.maketrans("‐‑–−’‘“”", "----''\"\"")


@cache
def templates() -> list[Template]:
    profiles = Gazetteer.load(shipped("gazetteers", "words.npz"))
    return [
        Template("word", partial(_own, profiles), partial(_near, profiles), window=2),
        Template("name", _name_features, _name_features, window=1),
        Template("spacing", window=1),
    ]


def columns(reading: Reading) -> Columns:
    sentence = reading.sentence
    names = [""] * len(sentence.words)
    for first, stop, classes in reading.matches:
        listed = " ".join(sorted(classes))
        names[first:stop] = [f"{place} {listed}" for place in places(stop - first)]
    gaps = ["^", *("_" if gap else "" for gap in sentence.gaps[1:]), "$"]
    return {
        "word": sentence.words,
        "name": names,
        "spacing": [f"{before}w{after}" for before, after in pairwise(gaps)],
    }


def places(length: int) -> str:
    """Each token's place in a span: single, or beginning, inside and end."""
    return "S" if length == 1 else f"B{'I' * (length - 2)}E"


def endings(key: str) -> list[str]:
    return [f"-{key[-length:]}" for length in (4, 6) if len(key) > length]


def _own(profiles: Gazetteer, word: str) -> list[str]:
    plain = _plain(word)
    lower = plain.lower()
    features = ["bias", f"W {plain}", f"A {plain.translate(SHAPES)[:6]}", *_near(profiles, word)]
    features += [f"> {lower[-length:]}" for length in (1, 2, 4, 5) if len(lower) > length]
    features += [f"< {lower[:length]}" for length in (2, 3, 4, 5) if len(lower) > length]
    features += [f"4 {lower[start : start + 4]}" for start in range(1, len(lower) - 4)]
    for ending in endings(word_key(word)):
        features += sorted(profiles.classes(ending))
    return features


def _near(profiles: Gazetteer, word: str) -> list[str]:
    plain, key = _plain(word), word_key(word)
    shape = RUNS.sub(r"\1", plain.translate(SHAPES))
    return [
        f"w {key or plain}",
        f"a {shape}",
        f"> {plain[-3:].lower()}",
        *sorted(profiles.classes(key)),
    ]


def _plain(word: str) -> str:
    """Without the typography that printed papers have and training abstracts lack."""
    return word if word.isascii() else unicodedata.normalize("NFKC", word).translate(TYPOGRAPHY)


def _name_features(value: str) -> list[str]:
    place, *classes = value.split(" ")
    return [f"= {value}", *(f"{place} {name}" for name in classes)]
