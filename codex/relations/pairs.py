"""Pairs of mentions in one sentence, with the words between and around them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from codex.entities.tokens import TOKEN, sentence_bounds
from codex.kg.names import word_key

# A list of a hundred names has ten thousand pairs, and states nothing.
MAX_MENTIONS_IN_SENTENCE = 30
CONTEXT_CHARACTERS = 60
DENIAL_CHARACTERS = 150  # how far before its object a denial may stand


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
    company: Sequence[Argument]  # the sentence's mentions, in order


class Finding(NamedTuple):
    type: str
    head: int  # positions among the arguments
    tail: int
    score: float


def sentence_of(text: str, mention: Argument) -> tuple[int, int]:
    """The offsets of the sentence that it starts in."""
    bounds = _bounds(text)
    after = bisect_right(bounds, mention.start)
    return bounds[after - 1], bounds[after]


_bounds = lru_cache(maxsize=1)(sentence_bounds)  # mentions come passage by passage


def signature(head_type: str, tail_type: str) -> str:
    return f"{head_type} {tail_type}"


def _by_sentence(
    texts: Sequence[str], arguments: Sequence[Argument], chosen: Sequence[int]
) -> dict[tuple[int, int, int], list[int]]:
    """The chosen arguments by passage and the offsets of their sentence."""
    grouped: defaultdict[tuple[int, int, int], list[int]] = defaultdict(list)
    for position in chosen:
        mention = arguments[position]
        grouped[mention.passage, *sentence_of(texts[mention.passage], mention)].append(position)
    return grouped


def _pairable(arguments: Sequence[Argument], reach: Mapping[str, int]) -> Iterator[int]:
    """The arguments of a known type, in passages that have a type to go with another."""
    signatures = [each.split() for each in reach]
    known = {name for each in signatures for name in each}
    types: defaultdict[int, set[str]] = defaultdict(set)
    for argument in arguments:
        if argument.type in known:
            types[argument.passage].add(argument.type)
    paired = {passage for passage, found in types.items() if any(map(found.issuperset, signatures))}
    return (
        at for at, each in enumerate(arguments) if each.passage in paired and each.type in known
    )


def pairs(
    texts: Sequence[str], arguments: Sequence[Argument], reach: Mapping[str, int]
) -> Iterator[Pair]:
    """`reach` has the most characters between a head and a tail, for each signature to look at."""
    chosen = list(_pairable(arguments, reach))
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
                opening = max(start, first.start - DENIAL_CHARACTERS)
                closing = min(end, second.end + CONTEXT_CHARACTERS)
                yield Pair(
                    head,
                    tail,
                    (start, end),
                    words_in(text, opening, first.start, inside),
                    words_in(text, first.end, second.start, inside),
                    words_in(text, second.end, closing, inside),
                    inside,
                )


def words_in(text: str, start: int, end: int, mentions: Sequence[Argument]) -> list[str]:
    """The word keys of a stretch of text, with each of the mentions as its type."""
    words: list[str] = []
    for mention in mentions:
        if start <= mention.start and mention.end <= end:
            words += [*word_keys(text[start : mention.start]), mention.type.upper()]
            start = mention.end
    return words + word_keys(text[start:end])


def word_keys(text: str) -> list[str]:
    return ["0" if word.isdigit() else word_key(word) or word for word in TOKEN.findall(text)]


def spaced(words: Sequence[str]) -> str:
    return "".join(f"{word} " for word in words)
