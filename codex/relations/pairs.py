"""Pairs of mentions in one sentence, and what the relation classifier sees of each."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from codex.entities.tokens import TOKEN, sentence_bounds
from codex.kg.names import word_key

# A list of a hundred names has ten thousand pairs, and states nothing.
MAX_MENTIONS_IN_SENTENCE = 30
CONTEXT_CHARACTERS, CONTEXT_WORDS = 60, 3
MAX_PATTERN_WORDS = 6
ASIDE = re.compile(r"\( [^()]*\) |\[ [^\[\]]*\] ")
JOINER = r"(?:, |/ |, and |and |, or |or )"


class Argument(NamedTuple):
    passage: int
    start: int
    end: int
    type: str
    concept: str  # equal for the mentions of one thing


class Pair(NamedTuple):
    head: int  # positions among the arguments
    tail: int
    sentence: tuple[int, int]  # offsets in their passage
    before: list[str]  # word keys, with other mentions as their types
    between: list[str]
    after: list[str]


def signature(head_type: str, tail_type: str) -> str:
    return f"{head_type} {tail_type}"


def _by_sentence(
    texts: Sequence[str], arguments: Sequence[Argument], chosen: Sequence[int]
) -> dict[tuple[int, int, int], list[int]]:
    """The chosen arguments by passage and the offsets of their sentence."""
    bounds: dict[int, list[int]] = {}
    grouped: defaultdict[tuple[int, int, int], list[int]] = defaultdict(list)
    for position in chosen:
        passage, start, *_ = arguments[position]
        if passage not in bounds:
            bounds[passage] = sentence_bounds(texts[passage])
        after = bisect_right(bounds[passage], start)
        grouped[passage, bounds[passage][after - 1], bounds[passage][after]].append(position)
    return grouped


def pairs(
    texts: Sequence[str], arguments: Sequence[Argument], reach: Mapping[str, int]
) -> Iterator[Pair]:
    """`reach` has the most characters between a head and a tail, for each signature to look at."""
    types = {name for each in reach for name in each.split()}
    chosen = [position for position, each in enumerate(arguments) if each.type in types]
    for (passage, start, end), members in _by_sentence(texts, arguments, chosen).items():
        if len(members) > MAX_MENTIONS_IN_SENTENCE:
            continue
        text, inside = texts[passage], sorted(arguments[position] for position in members)
        for head, tail in permutations(members, 2):
            first, second = sorted((arguments[head], arguments[tail]))
            gap = max(0, second.start - first.end)
            if gap <= reach.get(signature(arguments[head].type, arguments[tail].type), -1) and (
                first.concept != second.concept
            ):
                opening = max(start, first.start - CONTEXT_CHARACTERS)
                closing = min(end, second.end + CONTEXT_CHARACTERS)
                yield Pair(
                    head,
                    tail,
                    (start, end),
                    _words(text, opening, first.start, inside),
                    _words(text, first.end, second.start, inside),
                    _words(text, second.end, closing, inside),
                )


def _words(text: str, start: int, end: int, mentions: Sequence[Argument]) -> list[str]:
    words: list[str] = []
    for mention in mentions:
        if start <= mention.start and mention.end <= end:
            words += [*_keys(text[start : mention.start]), mention.type.upper()]
            start = mention.end
    return words + _keys(text[start:end])


def _keys(text: str) -> list[str]:
    return ["0" if word.isdigit() else word_key(word) or word for word in TOKEN.findall(text)]


class Features:
    """Of the pairs of one document. A change here needs a new `KIND` and new models."""

    def __init__(self, texts: Sequence[str], arguments: Sequence[Argument]) -> None:
        self._texts, self._arguments = texts, arguments
        self._counts = Counter(argument.concept for argument in arguments)
        self._most: dict[str, int] = {}
        for argument in arguments:
            count = self._counts[argument.concept]
            self._most[argument.type] = max(count, self._most.get(argument.type, 0))
        title = sentence_bounds(texts[0])[1] if texts else 0
        self._in_title = {a.concept for a in arguments if a.passage == 0 and a.start < title}

    def of(self, pair: Pair) -> list[str]:
        head, tail = self._arguments[pair.head], self._arguments[pair.tail]
        first, second = sorted((head, tail))
        link = _link(pair.between, first.type.upper(), second.type.upper())
        before, after = pair.before[::-1][:CONTEXT_WORDS], pair.after[:CONTEXT_WORDS]
        ordered = [
            f"gap {len(link).bit_length()}",
            f"nested {second.start < first.end}",
            f"all {link if len(link) <= MAX_PATTERN_WORDS else ''}",
            f"around {before[:1]} {link if len(link) <= 2 else ''}",
            f"then {link if len(link) <= 2 else ''} {after[:1]}",
            *(f"in {word}" for word in link),
            *(f"in {a} {b}" for a, b in pairwise(["^", *link, "$"])),
            *(f"before {word}" for word in before),
            *(f"after {word}" for word in after),
            *(f"next {word}" for word in after[:1]),
        ]
        order = ">" if head <= tail else "<"
        features = [
            "bias",
            *(order + feature for feature in ordered),
            *(f"word {word}" for word in {*pair.before, *link, *pair.after} if len(word) > 3),
            *self._of_argument("head", head),
            *self._of_argument("tail", tail),
            f"titled {head.concept in self._in_title} {tail.concept in self._in_title}",
        ]
        kind = signature(head.type, tail.type)
        return [f"{kind} {feature}" for feature in features]

    def _of_argument(self, role: str, argument: Argument) -> list[str]:
        words = _keys(self._texts[argument.passage][argument.start : argument.end])
        share = 3 * self._counts[argument.concept] // self._most[argument.type]
        return [f"{role} ends {words[-1:]}", f"{role} share {share}"]


def _link(between: Sequence[str], first: str, second: str) -> list[str]:
    """The words that join two mentions, without asides or the lists that the two are part of."""
    text = ASIDE.sub("", "".join(f"{word} " for word in between))
    unlisted = re.sub(rf"^(?:{JOINER}{first} )+|(?:{second} {JOINER})+$", "", text)
    return unlisted.split()
