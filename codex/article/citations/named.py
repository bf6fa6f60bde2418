"""Citations by author and year: (Smith and Lee, 2010a, b), Smith et al. (2010)."""

import re
from collections import defaultdict
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from codex.article.identifiers import YEAR
from codex.article.names import PARTICLES, fold
from codex.document import Citation, Reference

DATED = re.compile(
    rf"({YEAR}|n\.d\.|in press|forthcoming)(?<![\w/]\d{{4}})"
    r"(?:[ -]?([a-h](?:\s?[,;]\s?[a-h])*)|([i-z]))?(?![\w%])"
)
WORD = re.compile(r"[^\W\d_]+(?:[-‐'’][^\W\d_]+)*|&")
BETWEEN_YEARS = re.compile(r"[,;]?\s?(?:and\s|&\s)?")
OTHERS = frozenset({"et", "al", "colleagues", "coworkers", "others", "collaborators", "cols"})
JOINERS = frozenset({"and", "", "e", "y", "und", "in"})  # "&" folds to nothing
FILLERS = OTHERS | JOINERS | PARTICLES
LOOK_BACK = 90  # characters before a year in which its authors are named
MOST_WORDS = 9
NAME_SIMILARITY = 0.8


class Entry(NamedTuple):
    """A reference as citations name it."""

    position: int
    names: frozenset[str]  # what its first author may be called
    coauthors: list[str]
    words: frozenset[str]  # of its first author's name, which may be an organisation's
    letter: str  # the "b" of 2010b


class Mention(NamedTuple):
    """The words before a year, folded, and where each starts."""

    words: list[str]
    starts: list[int]
    capital: list[bool]


class NamedCitations:
    def __init__(self, references: list[Reference]) -> None:
        self._by_year: dict[str, dict[str, list[Entry]]] = defaultdict(dict)
        self._by_end: dict[tuple[str, str], list[str]] = defaultdict(list)
        for position, reference in enumerate(references):
            printed = {match[1]: match for match in reversed(list(DATED.finditer(reference.raw)))}
            # A reprint or a web page has a second year, by which it may be cited.
            for year in {str(reference.year), *list(printed)[-1:]}:
                letter = (printed[year][2] or printed[year][3] or "") if year in printed else ""
                coauthors = [fold(author.family) for author in reference.authors[1:]]
                words = frozenset(map(fold, WORD.findall(_first_author(reference))))
                entry = Entry(position, _names(reference), coauthors, words, letter)
                for name in entry.names:
                    self._by_year[year].setdefault(name, []).append(entry)
        for year, names in self._by_year.items():
            for name in names:
                for end in _ends(name):
                    self._by_end[year, end].append(name)

    def find(self, text: str) -> list[Citation]:
        found: list[Citation] = []
        mention, end = Mention([], [], []), 0
        for match in DATED.finditer(text):
            goes_on = end > 0 and BETWEEN_YEARS.fullmatch(text, end, match.start()) is not None
            if not goes_on:
                mention = _mention(text, max(end, match.start() - LOOK_BACK), match.start())
            end = match.end()
            letters = re.findall("[a-z]", match[2] or match[3] or "") or [""]
            if hits := [hit for c in letters if (hit := self._best(mention, match[1], c))]:
                start = match.start() if goes_on else mention.starts[hits[0][1]]
                closes = text[end : end + 1] in (")", "]") and text[match.start() - 1] in "(["
                cited = list(dict.fromkeys(position for position, _ in hits))
                found.append(Citation(start=start, end=end + closes, references=cited))
        return found

    def _best(self, mention: Mention, year: str, letter: str) -> tuple[int, int] | None:
        """The entry that fits a mention best, and the word at which its name starts."""
        by_name, words = self._by_year.get(year, {}), mention.words
        places = [i for i, capital in enumerate(mention.capital) if capital]
        pairs = [(entry, i) for i in places for entry in by_name.get(words[i], [])] or [
            (entry, i)
            for i in places
            for name in self._alike(words[i], year)
            for entry in by_name[name]
        ]
        fits = [
            (-fit - 2 * (entry.letter[:1] == letter), entry.position, i)
            for entry, i in pairs
            if (fit := _fit(entry, mention, i)) is not None
        ]
        if not fits:
            return None
        _, position, i = min(fits)
        while i and words[i - 1] in PARTICLES:
            i -= 1
        return position, i

    def _alike(self, word: str, year: str) -> list[str]:
        """The year's names of which the word may be a misspelling."""
        names = [name for end in _ends(word) for name in self._by_end.get((year, end), [])]
        scorer = Levenshtein.normalized_similarity
        found = process.extract(word, names, scorer=scorer, score_cutoff=NAME_SIMILARITY)
        return [name for name, _, _ in found]


def _first_author(reference: Reference) -> str:
    return reference.authors[0].family if reference.authors else reference.raw[:40]


def _names(reference: Reference) -> frozenset[str]:
    family = _first_author(reference)
    words = WORD.findall(family)
    names = {fold(family), *(fold(word) for word in words[:1] + words[-1:])}
    if len(words) > 2:
        names.add(fold("".join(word[0] for word in words if word[0].isupper())))  # WHO
    names.update(fold(word) for word in words if len(word) > 2 and word.isupper())
    # The name may have been split in the wrong place; the entry's first word is always a clue.
    first = WORD.search(reference.raw)
    return frozenset(names | {fold(first[0])} if first and len(first[0]) > 1 else names)


def _mention(text: str, start: int, end: int) -> Mention:
    words = list(WORD.finditer(text, start, end))[-MOST_WORDS:]
    return Mention(
        [fold(word[0].removesuffix("’s").removesuffix("'s")) for word in words],
        [word.start() for word in words],
        [not word[0].islower() and word[0] != "&" for word in words],
    )


def _ends(name: str) -> tuple[str, str]:
    """A slip in a name leaves one of its ends as it was."""
    return f"{name[:2]}-", f"-{name[-2:]}"


def _fit(entry: Entry, mention: Mention, i: int) -> float | None:
    """How well the words between a name and the year agree with an entry's other authors."""
    rest = list(zip(mention.words[i + 1 :], mention.capital[i + 1 :], strict=True))
    others = any(word in OTHERS for word, _ in rest)
    named = [word for word, capital in rest if capital and word not in entry.names | entry.words]
    own = sum(word in entry.words for word in mention.words)
    shared = sum(any(word in coauthor for coauthor in entry.coauthors) for word in named)
    prose = sum(
        not capital and word not in FILLERS and word not in entry.words for word, capital in rest
    )
    if prose > 3:
        return None
    if others:
        count_agrees = len(entry.coauthors) > 1
    else:
        count_agrees = bool(named) == bool(entry.coauthors) and len(entry.coauthors) <= len(named)
    return 2 * shared - (len(named) - shared) + count_agrees + (min(own, 3) - prose) / 2
