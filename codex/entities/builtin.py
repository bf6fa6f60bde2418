"""The built-in recogniser: a CRF for chemicals and diseases, and the gazetteer for other types."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from codex.entities.abbreviations import Definition
from codex.entities.consistency import reconcile
from codex.entities.field import is_everyday, keep_to_field
from codex.entities.listed import listed_mentions
from codex.entities.plausible import believed
from codex.entities.reading import Mention, Reading, without_overlaps
from codex.entities.tagger import load_tagger, tag
from codex.resources import shipped

# The tokens after a surname. A place or an epidemic may well have a year, and a disease an eponym.
CITED = re.compile(r"et al")
YEAR = re.compile(r"(?:, |\( )?(?:19|20)\d\d")
POSSESSIVE = re.compile(r"['’] s")
AFTER_SURNAME = {"species": (CITED, YEAR), "chemical": (CITED, POSSESSIVE)}
BINOMIAL = re.compile(r"[A-Z][a-z]+ (?!virus)[a-z]+")
ENZYME = re.compile(r"ases?$|enzymes?$", re.IGNORECASE)


def recognise(paper: Sequence[Reading], defined: Sequence[tuple[int, Definition]]) -> None:
    """Fill in the mentions. `defined` has each abbreviation with its passage."""
    crf = load_tagger(shipped("models", "entities.npz"))
    aliases = []
    for reading, tagged in zip(paper, tag(crf, paper), strict=True):
        reading.mentions = _settled(tagged, reading)
        for alias in (*_aliases(tagged, reading), *_shortened_genera(reading)):
            aliases.append((reading.passage, alias))
    reconcile(paper, [*defined, *aliases])
    for reading in paper:
        reading.mentions = [m for m in reading.mentions if not _is_author(m, reading)]
    keep_to_field(paper)


def _settled(tagged: Sequence[Mention], reading: Reading) -> list[Mention]:
    learned = [part for mention in tagged for part in believed(mention, reading)]
    listed = [m for m in listed_mentions(reading) if not _is_named_after(m, learned, reading)]
    return without_overlaps(
        mention
        for mention in (*learned, *listed)
        if not is_everyday("misleading", mention.type, reading.text(mention))
    )


def _is_named_after(protein: Mention, learned: Sequence[Mention], reading: Reading) -> bool:
    """`Dopamine receptor` speaks of dopamine, while `alanine aminotransferase` is one name."""
    return (
        protein.type == "protein"
        and any(m.type == "chemical" and m.first == protein.first for m in learned)
        and not ENZYME.search(reading.text(protein))
    )


def _aliases(tagged: Sequence[Mention], reading: Reading) -> Iterator[Definition]:
    """Abbreviations that are not made of their long form's letters: `cyclophosphamide (CTX)`."""
    words, kept = reading.sentence.words, reading.mentions
    for long, short in pairwise(tagged):
        around = [*words[long.stop : short.first], *words[short.stop : short.stop + 1]]
        if around == ["(", ")"] and long.type == short.type and long in kept and short not in kept:
            end = reading.sentence.ends[long.stop - 1]
            yield Definition(reading.text(short), reading.text(long), end)


def _shortened_genera(reading: Reading) -> Iterator[Definition]:
    """A paper that names `Candida albicans` goes on to call it `C. albicans`."""
    for mention in reading.mentions:
        if mention.type == "species" and BINOMIAL.fullmatch(name := reading.text(mention)):
            short = f"{name[0]}. {name.partition(' ')[2]}"
            yield Definition(short, name, reading.sentence.ends[mention.stop - 1])


def _is_author(mention: Mention, reading: Reading) -> bool:
    """As in `Hare et al.`, `Wolf (2019)` and `Harman's test`."""
    if mention.stop - mention.first > 1 or not reading.text(mention).istitle():
        return False
    after = " ".join(reading.sentence.words[mention.stop : mention.stop + 2])
    return any(sign.match(after) for sign in AFTER_SURNAME.get(mention.type, (CITED,)))
