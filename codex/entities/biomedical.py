"""Chemicals, diseases, species, genes and cells: two taggers, and MeSH's names."""

import re
from collections.abc import Iterator, Sequence

from codex.entities.abbreviations import Definition
from codex.entities.field import MOLECULAR, Field, is_everyday
from codex.entities.gazetteer import is_listed
from codex.entities.listed import listed_names
from codex.entities.plausible import believed, is_molecule
from codex.entities.reading import Defined, Mention, Reading, first_come, without_overlaps
from codex.entities.species import binomials, shortened_genera, shortened_names
from codex.entities.tagger import MIN_PROBABILITY, shipped_tagger

SURE_MOLECULE = 0.8
# The tagger's scores hold for an abstract, and are too high for the methods of an article.
MAX_SENTENCES_OF_ABSTRACT, MIN_MOLECULE_IN_ARTICLE = 40, 0.6
# In molecular biology this is a strain or a plasmid, and no drug.
CODE = re.compile(r"[A-Z]+[a-z]* ?\d{3,}")
ENZYME = re.compile(r"ases?$|enzymes?$", re.IGNORECASE)


def biomedical_mentions(
    paper: Sequence[Reading], field: Field
) -> tuple[list[list[Mention]], Defined]:
    """Each sentence's mentions, and the short forms of them that only this field has."""
    least = MIN_MOLECULE_IN_ARTICLE if len(paper) > MAX_SENTENCES_OF_ABSTRACT else MIN_PROBABILITY
    prose = [reading for reading in paper if field.molecular and reading.is_prose()]
    molecules = (
        dict(zip(prose, shipped_tagger("molecules").tag(prose, least), strict=True))
        if prose
        else {}
    )
    initials = shortened_names(paper)
    found, aliases = [], []
    for reading, tagged in zip(paper, shipped_tagger("medicine").tag(paper), strict=True):
        mentions = _settled(tagged, molecules.get(reading, ()), reading, field)
        mentions = without_overlaps([*mentions, *binomials(reading, initials)])
        found.append(mentions)
        for alias in (*_aliases(tagged, mentions, reading), *shortened_genera(mentions, reading)):
            aliases.append((reading.passage, alias))
    return found, aliases


def _settled(
    tagged: Sequence[Mention], molecules: Sequence[Mention], reading: Reading, field: Field
) -> list[Mention]:
    """`Glucocorticoid receptor` is a protein in molecular biology, and names a drug elsewhere."""
    learned = [part for mention in tagged for part in believed(mention, reading)]
    if field.molecular:
        learned = [mention for mention in learned if not _is_strain(reading.text(mention))]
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
    if field.chiefly_molecular and reading.is_prose():
        return first_come([*molecules, *clinical])
    return first_come([*clinical, *without_overlaps([*names, *molecules])])


def _is_strain(name: str) -> bool:
    return bool(CODE.fullmatch(name)) and not is_listed(name, "chemical")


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
