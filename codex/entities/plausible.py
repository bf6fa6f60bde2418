"""Which of the biomedical taggers' mentions to believe in a whole paper.

They learned from abstracts, where nearly every unknown acronym or capitalised word is a drug or a
protein. In a paper those are units, statistics, suppliers and people's initials.
"""

import re
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from codex.entities.field import is_everyday
from codex.entities.formulas import is_formula
from codex.entities.gazetteer import classes_of, is_listed
from codex.entities.reading import Mention, Reading
from codex.entities.tokens import RAISED

WORDLIKE = re.compile(r"[a-z]{3}|[A-Z]{7}")
# MK-801 and Ro15-1788, but no year, standard, catalogue or accession number.
DRUG_CODE = re.compile(
    r"(?!ATCC|PTCC|ISO|ICD|EN)[A-Z][A-Za-z]{0,3}\d{0,2}[- ]?(?!19\d\d$|20\d\d$)\d{3,5}[A-Z]?"
)
PROPER_NOUN = re.compile(r"[A-Z]+[a-z]+(?:[A-Z][A-Za-z]*)?")
NOT_ONE_NAME = re.compile(
    r", |[‘“”\"=]|^(?:s|an?|the|[Nn]o|including)\b(?!-)| (?:is|are|was|were|further|like)\b"
    rf"|[a-z][{RAISED}]+(?:,|$|⁻.)|\d–\d+$"  # a citation or a range
)
COORDINATED = re.compile(r" (?:and|or|and/or) ")
ORGANISM = re.compile(r"virus(?:es)?$", re.IGNORECASE)
NO_MOLECULE = re.compile(
    rf"^.$|^[^A-Za-zα-ω]*$|[=“”\";°%]|\bet al|\b(?:Fig|Table|Figure|Inc|Ltd|USA|[Kk]it)\b"
    rf"|[a-z][{RAISED}]|^S\d+[A-Z]?$|^\d[A-Za-z]$|\d ?(?:[mµμn][MLlg]|min|h)\b"
    r"|^\W|^\d+ [a-z]+s$| (?:software|database|plants?|mice|patients)$| (?:comprises|represent|is) "
)
MOLECULE_NOUN = re.compile(
    r"[A-Z\d].* (?:genes?|proteins?|cells|receptors?|promoter|mRNA|cell lines?)$"
    r"|[a-z]{3}(?:cyte|ase)s?$"
    r"(?<!disease)(?<!diseases)(?<!rease)(?<!reases)(?<!base)(?<!bases)(?<!lease)"
)
PRESSURE_UNITS = ("mm", "cm")  # before Hg or H2O
MIN_ACRONYM_LENGTH = 3
MIN_SCORE_IF_UNLISTED = 0.5
LIVING = ("protein", "species")


class Least(NamedTuple):
    """The score that a name needs if it is not listed."""

    words: float
    proper_noun: float
    acronym: float


IN_ABSTRACT, IN_ARTICLE = Least(0.4, 0.8, 0.7), Least(0.5, 0.97, inf)


def believed(mention: Mention, reading: Reading, in_abstract: bool) -> Iterator[Mention]:
    """The mention, or the listed names inside it where it has run over several, or nothing.

    An abbreviation that fails here is taken up again if the paper defines it.
    """
    mention = _with_proper_name(mention, reading)
    text = reading.text(mention)
    plausible = _is_plausible(mention, reading, in_abstract)
    if plausible and not COORDINATED.search(text):
        yield mention
        return
    inside = [
        mention._replace(first=match.first, stop=match.stop)
        for match in reading.matches
        if mention.first <= match.first
        and match.stop <= mention.stop
        and mention.type in match.classes
        and WORDLIKE.search(name := reading.text(match))
        and not NOT_ONE_NAME.search(name)
    ]
    yield from [mention] if plausible and len(inside) < 2 else inside


def is_molecule(mention: Mention, reading: Reading, trusting: bool) -> bool:
    """Outside molecular biology a name must be listed, or say what it is, as `zorb kinase` does."""
    text = reading.text(mention)
    if (
        NO_MOLECULE.search(text)
        or is_everyday("laboratory", "protein", text)
        or (is_formula(text) and is_listed(text, "chemical") > is_listed(text, "protein"))
    ):
        return False
    if trusting:
        return True
    known = is_listed(text, "protein") and (WORDLIKE.search(text) or not text.isalpha())
    return (
        mention.score >= MIN_SCORE_IF_UNLISTED
        and bool(known or MOLECULE_NOUN.search(text))
        and not is_everyday("misleading", mention.type, text)
    )


def _with_proper_name(mention: Mention, reading: Reading) -> Mention:
    """The tagger takes the start of `Middle East respiratory syndrome` for a place."""
    for match in reading.matches:
        if (
            match.first < mention.first < match.stop == mention.stop
            and mention.first > 1  # a sentence's first word has a capital in any case
            and is_listed(reading.text(match), mention.type)
            and " ".join(reading.sentence.words[match.first : mention.first]).istitle()
        ):
            return mention._replace(first=match.first)
    return mention


def _is_plausible(mention: Mention, reading: Reading, in_abstract: bool) -> bool:
    text = reading.text(mention)
    classes = classes_of(text)
    if NOT_ONE_NAME.search(text) or ORGANISM.search(text):
        return False
    if mention.type in classes and len(text) >= MIN_ACRONYM_LENGTH:
        return True
    in_unit = mention.first > 0 and reading.sentence.words[mention.first - 1] in PRESSURE_UNITS
    if in_unit or is_everyday("laboratory", "protein", text):
        return False
    least = IN_ABSTRACT if in_abstract else IN_ARTICLE
    if not WORDLIKE.search(text):
        coded = DRUG_CODE.fullmatch(text) and mention.score >= least.words
        shaped = mention.type == "chemical" and (coded or is_formula(text))
        return bool(shaped) or (mention.score >= least.acronym and classes.isdisjoint(LIVING))
    if is_listed(text, mention.type):
        return classes.isdisjoint(LIVING)
    may_be_supplier = PROPER_NOUN.fullmatch(text) and (mention.first or mention.type == "chemical")
    other = not classes.isdisjoint(LIVING) if in_abstract else bool(classes)
    return not other and mention.score >= (least.proper_noun if may_be_supplier else least.words)
