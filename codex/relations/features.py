"""What the relation classifier sees of a pair. A change here needs a new `KIND` and new models."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from codex.kg.names import name_key
from codex.relations.pairs import CONTEXT_CHARACTERS, Argument, Pair, signature, spaced, words_in

CONTEXT_WORDS, MAX_PATTERN_WORDS = 3, 6
ASIDE = re.compile(r"\( [^()]*\) |\[ [^\[\]]*\] ")
JOINER = r"(?:, |/ |, and |and |, or |or )"
FUNCTION_WORD = re.compile(
    r"\W+|[A-Z_]+|an?|the|thi|these|that|which|its|their|both|is|are|was|were|and|or|but|not|than"
    r"|of|in|to|with|within|by|for|on|at|from|as|between"
)


def features(texts: Sequence[str], arguments: Sequence[Argument], pair: Pair) -> list[str]:
    head, tail = arguments[pair.head], arguments[pair.tail]
    text, link = texts[head.passage], link_of(pair, head, tail)
    left, right, between = _plain_words(text, pair, head, tail)
    ordered = [*wording(pair, link), *_grammar(link), *_of_plain_words(left, right, between)]
    # Asides count here: in `NIH (R01), NSF (123)` another funder with its grant comes between.
    passed = [name for name, _ in groupby(filter(str.isupper, pair.between))]
    ordered.append(f"passes {_joined(passed[-2:])}")
    named = []
    # A blank in a sentence frame has no words, and so teaches nothing about names.
    head_words, tail_words = (name_key(text[a.start : a.end]).split() for a in (head, tail))
    if head_words and tail_words:
        ordered += _by_tail(tail_words[-1], pair, link, right)
        named = _of_names(head_words[-1], tail_words)
    if max(head.start, tail.start) < min(head.end, tail.end):
        ordered.append("nested")
    kind, order = signature(head.type, tail.type), ">" if head <= tail else "<"
    return [kind, *(f"{kind} {order}{each}" for each in ordered), *(f"{kind} {n}" for n in named)]


def link_of(pair: Pair, head: Argument, tail: Argument) -> list[str]:
    """The words that join two mentions, without asides or the lists that the two are part of."""
    first, second = (each.type.upper() for each in sorted((head, tail)))
    text = ASIDE.sub("", spaced(pair.between))
    return re.sub(rf"^(?:{JOINER}{first} )+|(?:{second} {JOINER})+$", "", text).split()


def wording(pair: Pair, link: Sequence[str]) -> list[str]:
    before, after = pair.before[::-1][:CONTEXT_WORDS], pair.after[:CONTEXT_WORDS]
    short = _if_short(link, 2)
    return [
        f"gap {len(link).bit_length()}",
        f"all {_if_short(link, MAX_PATTERN_WORDS)}",
        f"around {_joined(before[:1])}|{short}",
        f"then {short}|{_joined(after[:1])}",
        *(f"in {word}" for word in link),
        *(f"in {a} {b}" for a, b in pairwise(["^", *link, "$"])),
        *(f"before {word}" for word in before),
        *(f"after {word}" for word in after),
        f"next {_joined(after[:1])}",
    ]


def _grammar(link: Sequence[str]) -> list[str]:
    """The link as function words and word classes, which stands in for a parse."""
    classes = [name for name, _ in groupby(map(_word_class, link))]
    padded = ["^", *classes, "$"]
    return [
        f"frame {_if_short(classes, MAX_PATTERN_WORDS)}",
        *(f"frame {a} {b} {c}" for a, b, c in zip(padded, classes, padded[2:], strict=False)),
        *(f"{min(classes.count(mark), 3)} of {mark}" for mark in ("-ed", ",")),
    ]


def _word_class(word: str) -> str:
    if FUNCTION_WORD.fullmatch(word):
        return word
    return "-ed" if word.endswith("ed") else "-ing" if word.endswith("ing") else "word"


def _by_tail(noun: str, pair: Pair, link: Sequence[str], right: Sequence[str]) -> list[str]:
    """One wording means different things for a `promoter` and for a `complex`."""
    beside = pair.before[-1:], link[:1], link[-1:], pair.after[:1], right[:1]
    return [
        f"{noun}: gap {len(link).bit_length()}",
        f"{noun}: all {_if_short(link, 3)}",
        *(f"{noun}: {place} {_joined(words)}" for place, words in enumerate(beside)),
    ]


def _plain_words(text: str, pair: Pair, head: Argument, tail: Argument) -> list[list[str]]:
    """Outwards on each side of the head's list, and between the two, hiding only the head's type.

    So `promoter` is on the right of `IL-2` in `the IL-2 and IL-4 promoters`.
    """
    (start, end), name = pair.sentence, head.type.upper()
    kin = [each for each in pair.company if each.type == head.type]
    left = words_in(text, max(start, head.start - CONTEXT_CHARACTERS), head.start, kin)[::-1]
    right = words_in(text, head.end, min(end, head.end + CONTEXT_CHARACTERS), kin)
    listed = rf"^(?:(?:{JOINER}|and , |or , |\( ){name} (?:\) )?)+"
    first, second = sorted((head, tail))
    return [
        *(re.sub(listed, "", spaced(words)).split()[:CONTEXT_WORDS] for words in (left, right)),
        words_in(text, first.end, second.start, kin),
    ]


def _of_plain_words(left: Sequence[str], right: Sequence[str], between: Sequence[str]) -> list[str]:
    return [
        *(f"left {n} {_joined(left[:n])}" for n in (1, 2)),
        *(f"right {n} {_joined(right[:n])}" for n in (1, 2)),
        f"amid {_joined(left[:1])}|{_joined(right[:1])}",
        *(f"left {word}" for word in left),
        *(f"right {word}" for word in right),
        *(f"plain {word}" for word in between),
    ]


def _of_names(head: str, tail: Sequence[str]) -> list[str]:
    return [
        f"head ends {head}",
        f"ends {head} {tail[-1]}",
        f"tail is {_joined(tail)}",
        f"tail ends {tail[-1]}",
        f"tail suffix {tail[-1][-3:]}",
        *(f"tail has {word}" for word in tail),
    ]


def _if_short(words: Sequence[str], most: int) -> str:
    return _joined(words) if len(words) <= most else "…"


_joined = " ".join
