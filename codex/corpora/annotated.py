"""Texts with their mentions and relations, whatever format they came in."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from codex.errors import InputError
from codex.kg.names import name_key
from codex.relations.pairs import Argument

BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": "“", "''": "”"}
JOINS_LEFT = re.compile(r"[.,;:!?%)\]”/-]|['’]s|n't")
JOINS_RIGHT = frozenset("([“/-")


class Annotation(NamedTuple):
    start: int
    end: int
    type: str
    concepts: tuple[str, ...] = ()  # several for "ovarian and breast cancer"


class Statement(NamedTuple):
    """A relation between two mentions."""

    type: str
    head: Annotation
    tail: Annotation


class Fact(NamedTuple):
    """A relation between two concepts, which the text as a whole states."""

    type: str
    head: str
    tail: str


@dataclass
class Text:
    id: str
    text: str  # a line is a paragraph, as in a .txt input
    annotations: list[Annotation] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    # Groups of mentions that name one thing, as a name and its abbreviation do.
    equivalents: list[list[Annotation]] = field(default_factory=list)
    # Parts in which not every mention is marked yet, and spans there that are known to be none.
    unfinished: list[tuple[int, int]] = field(default_factory=list)
    rejections: list[tuple[int, int]] = field(default_factory=list)

    def check(self, start: int, end: int, quoted: str | None, place: str) -> None:
        """Refuse offsets that are outside the text, or do not give the words quoted with them."""
        found = self.text[start:end]
        if not 0 <= start < end <= len(self.text):
            cause = f"{start}-{end} is no span of a text of {len(self.text)} characters"
        elif quoted is not None and _letters(quoted) != _letters(found):
            cause = f"the text at {start}-{end} is {found!r}, not {quoted!r}"
        else:
            return
        raise InputError(f"{place}: {cause}", "correct the offsets")


def _letters(text: str) -> str:
    """Corpora quote a mention with a space for a line break or a quotation mark."""
    return re.sub(r'[\s"]', " ", text).rstrip()


def arguments_of(text: Text) -> list[Argument]:
    """Its annotations as the relation classifier takes them."""
    return [
        Argument(0, start, end, entity_type, "|".join(concepts) or name_key(text.text[start:end]))
        for start, end, entity_type, concepts in text.annotations
    ]


def retyped(texts: Iterable[Text], types: Mapping[str, str]) -> list[Text]:
    """With types of mentions and relations renamed, and without those that `types` lacks."""

    def new(annotation: Annotation) -> Annotation:
        return annotation._replace(type=types[annotation.type])

    return [
        replace(
            text,
            annotations=[new(each) for each in text.annotations if each.type in types],
            statements=[
                Statement(types[kind], new(head), new(tail))
                for kind, head, tail in text.statements
                if kind in types and head.type in types and tail.type in types
            ],
            facts=[f._replace(type=types[f.type]) for f in text.facts if f.type in types],
        )
        for text in texts
    ]


def joined(sentences: Iterable[Sequence[str]]) -> tuple[str, list[tuple[int, int]]]:
    """Tokens as prose with a sentence a line, and the offsets of each token.

    Taggers see the spacing, so it must be that of the texts that they will read.
    """
    pieces: list[str] = []
    spans: list[tuple[int, int]] = []
    end = 0
    for sentence in sentences:
        for position, token in enumerate(BRACKETS.get(each, each) for each in sentence):
            if not position:
                gap = "\n" if pieces else ""
            else:
                gap = "" if JOINS_LEFT.fullmatch(token) or pieces[-1] in JOINS_RIGHT else " "
            pieces += [gap, token]
            end += len(gap) + len(token)
            spans.append((end - len(token), end))
    return "".join(pieces), spans
