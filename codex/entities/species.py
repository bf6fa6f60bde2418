"""Latin names of species, which a paper spells out once and then shortens."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from codex.entities.abbreviations import Definition
from codex.entities.clusters import is_common
from codex.entities.reading import Mention, Reading

SCORE = 0.95
BINOMIAL = re.compile(r"[A-Z][a-z]+ (?!virus)[a-z]+")
SHORTENED = re.compile(r"\. (?<=\b([A-Z])\. )([a-z]{4,})\b")


def shortened_names(paper: Sequence[Reading]) -> dict[str, str]:
    """The initial of the genus for each epithet, from every `G. mellonella`."""
    texts = dict.fromkeys(reading.source for reading in paper)
    found = (match for text in texts for match in SHORTENED.finditer(text))
    return {match[2]: match[1] for match in found if not is_common(match[2])}


def binomials(reading: Reading, initials: dict[str, str]) -> Iterator[Mention]:
    """Names that no list need have: the paper's own shortening shows what they are."""
    words = reading.sentence.words
    if not initials.keys().isdisjoint(words):
        for first, (genus, epithet) in enumerate(pairwise(words)):
            if len(genus) > 2 and genus.istitle() and initials.get(epithet) == genus[0]:
                yield Mention(first, first + 2, "species", SCORE)


def shortened_genera(mentions: Sequence[Mention], reading: Reading) -> Iterator[Definition]:
    """A paper that names `Candida albicans` goes on to call it `C. albicans`."""
    for mention in mentions:
        if mention.type == "species" and BINOMIAL.fullmatch(name := reading.text(mention)):
            short = f"{name[0]}. {name.partition(' ')[2]}"
            yield Definition(short, name, reading.sentence.ends[mention.stop - 1])
