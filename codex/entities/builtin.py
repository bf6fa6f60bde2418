"""The built-in recogniser: patterns, vocabularies and the taggers that suit the paper's field."""

import re
from collections.abc import Iterable, Sequence

from codex.entities.biomedical import biomedical_mentions
from codex.entities.computing import computing_mentions
from codex.entities.consistency import reconcile
from codex.entities.field import FIELDS, field_of, keep_to_subjects
from codex.entities.listed import listed_places, listed_terms
from codex.entities.numbers import numeric_mentions
from codex.entities.patterns import shaped_mentions
from codex.entities.phrases import phrase_mentions
from codex.entities.reading import Defined, Mention, Reading, first_come, without_overlaps
from codex.entities.research import (
    funding_mentions,
    general_mentions,
    may_name_funder,
    software_mentions,
    versions,
)

# The tokens after a surname. A place or an epidemic may well have a year, and a disease an eponym.
CITED = re.compile(r"et al")
YEAR = re.compile(r"(?:, |\( )?(?:19|20)\d\d")
POSSESSIVE = re.compile(r"['’] s")
AFTER_SURNAME = {"species": (CITED, YEAR), "chemical": (CITED, POSSESSIVE)}


def recognise(paper: Sequence[Reading], defined: Defined, domain: str) -> None:
    """Fill in the mentions. Of two names that overlap the longer wins, then the one found first."""
    field = FIELDS[domain] if domain in FIELDS else field_of(paper)
    for reading in paper:
        reading.mentions = []
    _add(funding_mentions(paper))
    for reading in paper:
        reading.mentions += [_in_role(m, reading) for m in listed_terms(reading, field.computing)]
        reading.mentions += phrase_mentions(reading, field.computing)
    if field.computing:
        _add(computing_mentions(paper, defined))
    _add(software_mentions(paper))
    if field.biomedical:
        found, aliases = biomedical_mentions(paper, field)
        defined = [*defined, *aliases]
        for reading, mentions in zip(paper, found, strict=True):
            reading.mentions += mentions
    _add(general_mentions(paper))
    for reading in paper:
        reading.mentions = without_overlaps([*reading.mentions, *listed_places(reading)])

    reconcile(paper, defined)
    for reading in paper:
        reading.mentions = [m for m in reading.mentions if not _is_author(m, reading)]
    if domain not in FIELDS:
        keep_to_subjects(paper, field)
    for reading in paper:
        reading.mentions = first_come(
            [
                *shaped_mentions(reading),
                *reading.mentions,
                *versions(reading),
                *numeric_mentions(reading),
            ]
        )


def _add(found: Iterable[tuple[Reading, Mention]]) -> None:
    for reading, mention in found:
        reading.mentions.append(mention)


def _in_role(term: Mention, reading: Reading) -> Mention:
    """A known funder is just a body, outside a sentence on funding."""
    unfunded = term.type == "funding" and not may_name_funder(reading)
    return term._replace(type="organisation") if unfunded else term


def _is_author(mention: Mention, reading: Reading) -> bool:
    """As in `Hare et al.`, `Wolf (2019)` and `Harman's test`."""
    if mention.stop - mention.first > 1 or not reading.text(mention).istitle():
        return False
    after = " ".join(reading.sentence.words[mention.stop : mention.stop + 2])
    return any(sign.match(after) for sign in AFTER_SURNAME.get(mention.type, (CITED,)))
