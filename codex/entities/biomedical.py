"""Chemicals, diseases, species, genes and cells: two taggers, and MeSH's names."""

import re
from collections.abc import Iterator, Sequence

from codex.entities.abbreviations import Definition
from codex.entities.field import MOLECULAR, Field, is_everyday
from codex.entities.gazetteer import is_listed
from codex.entities.listed import listed_names
from codex.entities.plausible import believed, is_molecule
from codex.entities.pooling import pooled
from codex.entities.reading import (
    Defined,
    Mention,
    Reading,
    first_come,
    is_abstract,
    without_overlaps,
)
from codex.entities.species import binomials, shortened_genera, shortened_names
from codex.entities.tagger import MIN_PROBABILITY, likeliest, shipped_tagger

SURE_MOLECULE, SURE_DRUG = 0.8, 0.95
MIN_CANDIDATE = 0.04
MIN_MEDICAL, MIN_MOLECULE_IN_ARTICLE = 0.28, 0.6
# In molecular biology this is a strain or a plasmid, and no drug.
CODE = re.compile(r"[A-Z]+[a-z]* ?\d{3,}")
ENZYME = re.compile(r"ases?$|enzymes?$", re.IGNORECASE)


def biomedical_mentions(
    paper: Sequence[Reading], field: Field
) -> tuple[list[list[Mention]], Defined]:
    """Each sentence's mentions, and the short forms of them that only this field has."""
    in_abstract = is_abstract(paper)
    least = MIN_PROBABILITY if in_abstract else MIN_MOLECULE_IN_ARTICLE
    prose = [reading for reading in paper if field.molecular and reading.is_prose]
    # Not pooled over the paper: `IL-2` is a mention in one sentence and part of one in the next.
    molecules = (
        dict(zip(prose, shipped_tagger("molecules").tag(prose, least), strict=True))
        if prose
        else {}
    )
    initials = shortened_names(paper)
    found: list[list[Mention]] = []
    aliases = []
    medical = _medical(paper, MIN_MEDICAL if in_abstract else MIN_PROBABILITY)
    for reading, tagged in zip(paper, medical, strict=True):
        if not (tagged or reading.matches or molecules.get(reading) or initials):
            found.append([])
            continue
        learned = [part for each in tagged for part in believed(each, reading, in_abstract)]
        mentions = _settled(learned, molecules.get(reading, ()), reading, field)
        mentions = without_overlaps([*mentions, *binomials(reading, initials)])
        found.append(mentions)
        for alias in (*_aliases(tagged, mentions, reading), *shortened_genera(mentions, reading)):
            aliases.append((reading.passage, alias))
    return found, aliases


def _medical(paper: Sequence[Reading], least: float) -> Iterator[list[Mention]]:
    candidates = shipped_tagger("medicine").candidates(paper, MIN_CANDIDATE)
    for mentions in pooled(candidates, paper):
        yield likeliest([mention for mention in mentions if mention.score >= least])


def _settled(
    learned: Sequence[Mention], molecules: Sequence[Mention], reading: Reading, field: Field
) -> list[Mention]:
    """`Glucocorticoid receptor` is a protein in molecular biology, and names a drug elsewhere."""
    if field.molecular:
        learned = [mention for mention in learned if not _is_strain(mention, reading)]
    listed = [
        mention
        for mention in listed_names(reading)
        if not _is_named_after(mention, learned, reading)
    ]
    names = without_overlaps(
        mention
        for mention in (*learned, *listed)
        if not is_everyday("misleading", mention.type, reading.text(mention))
    )
    molecules = [
        mention
        for mention in molecules
        if is_molecule(mention, reading, field.chiefly_molecular)
        and not any(_overrules(name, mention, reading) for name in names)
    ]
    clinical = [name for name in names if name.type not in MOLECULAR]
    if field.chiefly_molecular and reading.is_prose:
        return first_come([*molecules, *clinical])
    return first_come([*clinical, *without_overlaps([*names, *molecules])])


def _is_strain(mention: Mention, reading: Reading) -> bool:
    name = reading.text(mention)
    coded = mention.score < SURE_DRUG and CODE.fullmatch(name)
    return bool(coded) and not is_listed(name, "chemical")


def _overrules(name: Mention, molecule: Mention, reading: Reading) -> bool:
    """The molecular tagger knows of no drug, disease or species, and may take one for a protein."""
    return (
        name.first <= molecule.first
        and molecule.stop <= name.stop
        and name.type not in MOLECULAR
        and not is_listed(text := reading.text(name), "protein")
        and (is_listed(text, name.type) or molecule.score < min(name.score, SURE_MOLECULE))
    )


def _is_named_after(protein: Mention, learned: Sequence[Mention], reading: Reading) -> bool:
    """`Dopamine receptor` speaks of dopamine, while `alanine aminotransferase` is one name."""
    return (
        protein.type == "protein"
        and any(m.type == "chemical" and m.first == protein.first for m in learned)
        and not ENZYME.search(reading.text(protein))
    )


def _aliases(
    tagged: Sequence[Mention], kept: Sequence[Mention], reading: Reading
) -> Iterator[Definition]:
    """Abbreviations that are not made of their long form's letters: `cyclophosphamide (CTX)`."""
    words = reading.sentence.words
    doubted = {(m.first, m.stop): m.type for m in tagged if m not in kept}
    for long in kept:
        match words[long.stop : long.stop + 3]:
            case ["(", short, ")"] if doubted.get((long.stop + 1, long.stop + 2)) == long.type or (
                long.type == "chemical"
                and short.isupper()
                and short[0] == words[long.first][0].upper()
            ):
                yield Definition(short, reading.text(long), reading.sentence.ends[long.stop - 1])
