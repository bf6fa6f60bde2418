"""What the taggers' CRFs see of a sentence. A change here needs a new `KIND` and new models."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache

import numpy as np

from codex.entities import words
from codex.entities.chunks import BREAKS, chunk_columns
from codex.entities.clusters import word_clusters
from codex.entities.gazetteer import Match
from codex.entities.hashing import Words
from codex.entities.reading import Sheet
from codex.entities.run import BLANK, Run
from codex.learn.chain import Indices, Scores
from codex.learn.crf import Coded, Template, coded, numbered
from codex.learn.spans import places

KIND = "entities/3"

GROUPS = {
    "word": "The word itself",
    "spelling": "Its capitals, digits, beginning and ending",
    "neighbours": "The two words on each side, and the spaces between them",
    "meaning": "What the word is like, as learned from much other text",
    "vocabularies": "Whether it is in a listed name: a drug, a gene, an algorithm",
    "abbreviations": "The long form of an abbreviation that the text defines",
    "phrase": "The last word of its phrase, and the words around the phrase",
}
"""What a tagger may be trained to see. Its model file names the chosen ones."""
MEANING_AXES, NEAR_AXES = 64, 24
MEANING_SCALE = 1.5  # beside features of 0 or 1; the smaller, the more the penalties hold it back


@cache
def templates(groups: tuple[str, ...]) -> list[Template]:
    sees = "neighbours" in groups
    of_group = {
        "word": [Template("word"), Template("key", window=2 * sees)],
        "spelling": [
            Template("spelling", numbered),
            Template("outline", numbered, numbered, window=2 * sees),
        ],
        "neighbours": [Template("spacing", window=1)],
        "meaning": [
            Template("meaning", numbered),
            Template("kind", numbered, numbered, window=2 * sees),
        ],
        "vocabularies": [
            Template("name", _name_features, _name_features, window=sees),
            Template("term", _term_features),
            Template("profile", _profile_features, _near_profile_features, window=2 * sees),
        ],
        "abbreviations": [Template("long form", words.long_form)],
        "phrase": [
            Template("head", words.far),
            Template("around", _break_features),
            Template("following", words.far),
            Template("pair", window=1),
        ],
    }
    return [Template("bias"), *(each for group in groups for each in of_group.get(group, ()))]


def columns(sheet: Sheet, groups: tuple[str, ...]) -> dict[str, Coded]:
    return {template.name: _seen(sheet).column(template.name) for template in templates(groups)}


def meanings(sheet: Sheet, groups: tuple[str, ...], at: Indices) -> Scores:
    """The vector of the word at each place; with the phrase, more of it and of those around."""
    seen, tokens = _seen(sheet), sheet.run.tokens
    if "phrase" not in groups:
        return seen.short_vectors.take(tokens[at], axis=0)
    around = (tokens[at - 1], tokens[at + 1], seen.heads[at])
    return np.hstack([seen.vectors[tokens[at]], *(seen.vectors[n, -NEAR_AXES:] for n in around)])


class _Seen:
    """What several taggers see of one sheet is worked out once."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._run = sheet, sheet.run
        self._columns: dict[str, Coded] = {}

    def column(self, name: str) -> Coded:
        if name not in self._columns:
            self._columns[name] = self._made(name)
        return self._columns[name]

    def _made(self, name: str) -> Coded:
        run, sheet = self._run, self._sheet
        match name:
            case "bias":
                return Coded([""], np.minimum(run.tokens, 0))
            case "word":
                return Coded(self._words.plain, run.tokens)
            case "spelling" | "outline" | "meaning" | "kind":
                return Coded(getattr(self._words, name)(), run.tokens)
            case "key":
                return Coded(
                    [a or b for a, b in zip(run.keys, self._words.plain, strict=True)], run.tokens
                )
            case "profile":
                return coded(list(map(words.profile, run.keys)), run.tokens)
            case "long form":
                return coded([sheet.long_forms.get(word, "") for word in run.words], run.tokens)
            case "name" | "term":
                return _listed(sheet.matches if name == "name" else sheet.terms, run)
            case "spacing":
                return _spacing(run)
        codes = np.where(run.tokens == BLANK, BLANK, (run.tokens != BLANK).cumsum() - 1)
        return coded([value for chunks in self._chunks for value in chunks[name]], codes)

    @cached_property
    def vectors(self) -> Scores:
        """For each distinct word, and zeros for a blank."""
        return np.pad(word_clusters().vectors(self._words.rows) * MEANING_SCALE, ((0, 1), (0, 0)))

    @cached_property
    def short_vectors(self) -> Scores:
        return word_clusters().vectors(self._words.rows, MEANING_AXES) * MEANING_SCALE

    @cached_property
    def heads(self) -> Indices:
        """For each place, the last word of its chunk."""
        tokens = self._run.tokens
        breaks = self._run.where(lambda word: word.lower() in BREAKS) | (tokens == BLANK)
        stops = np.flatnonzero(breaks)
        return np.where(
            breaks, BLANK, tokens[stops[stops.searchsorted(np.arange(len(tokens)))] - 1]
        )

    @cached_property
    def _words(self) -> Words:
        return Words(self._run.words)

    @cached_property
    def _chunks(self) -> list[dict[str, list[str]]]:
        return list(map(chunk_columns, self._run.sentences))


_seen: Callable[[Sheet], _Seen] = lru_cache(maxsize=1)(_Seen)


def _spacing(run: Run) -> Coded:
    """Whether there is nothing, a space or the sentence's end on each side."""
    blank = run.tokens == BLANK
    gaps = run.spaced.astype(np.intp) + (blank | np.roll(blank, 1))
    values = [f"{before}w{after}" for before in ("", "_", "^") for after in ("", "_", "$")]
    return Coded(values, np.where(blank, BLANK, 3 * gaps + np.roll(gaps, -1)))


def _listed(matches: list[list[Match]], run: Run) -> Coded:
    values: list[str] = []
    within: list[int] = []
    for start, found in zip(run.starts.tolist(), matches, strict=True):
        for first, stop, classes in found:
            values += _placed(classes, stop - first)
            within += range(start + first, start + stop)
    codes = np.where(run.tokens == BLANK, BLANK, len(values))
    codes[within] = np.arange(len(within))
    return coded([*values, ""], codes)


@cache
def _placed(classes: frozenset[str], length: int) -> list[str]:
    return [f"{place} {' '.join(sorted(classes))}" for place in places(length)]


def _break_features(breaks: str) -> list[str]:
    return [breaks, *(f"{side} {word}" for side, word in enumerate(breaks.split()))]


def _name_features(value: str) -> list[str]:
    place, *classes = value.split(" ")
    return [f"= {value}", *(f"{place} {name}" for name in classes)]


def _term_features(value: str) -> list[str]:
    place, *classes = value.split(" ")
    return [f"{place} {name.partition('.')[0]}" for name in classes]


def _profile_features(profile: str) -> list[str]:
    return list(filter(None, profile.split(",")))


def _near_profile_features(profile: str) -> list[str]:
    return [name for name in _profile_features(profile) if name[0].isalpha()]
