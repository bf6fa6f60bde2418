"""Whose gene a mention is, so that a mouse's gets no human identifier."""

import re
from collections import Counter
from collections.abc import Iterable

GENES = frozenset(["protein", "dna", "rna"])
HUMAN = "human"
OTHER = "another species"
WORDS = {
    HUMAN: r"humans?|patients?|participants|volunteers|women|children|H(?:\.|omo) sapiens",
    "mouse": r"mouse|mice|murine|M(?:\.|us) musculus",
    "rat": r"rats?",
    OTHER: r"zebrafish|Drosophila|flies|yeast|Arabidopsis|rice|maize|wheat|plants?|Xenopus|bovine"
    r"|cattle|porcine|pigs?|canine|dogs?|chickens?|rabbits?|sheep|ovine|macaques?|C\. elegans"
    r"|E\. coli|S\. cerevisiae|bacterial",
}
ORGANISM = re.compile(
    rf"\b(?:{'|'.join(f'({words})' for words in WORDS.values())})\b", re.IGNORECASE
)
JUST_BEFORE = re.compile(rf"{ORGANISM.pattern}(?: [\w-]+)? $", re.IGNORECASE)
JUST_AFTER = re.compile(
    rf"(?:\S* (?:genes? |protein |expression )?(?:in|of|from)|[ -](?:knockout|deficient|null)"
    rf"|\S*/\S*) {ORGANISM.pattern}",
    re.IGNORECASE,
)
RODENT_SYMBOL = re.compile(r"[A-Z][a-z]{1,5}\d[a-z\d]*")  # Brca1, where the human one is BRCA1
REACH = 40


def _species(match: re.Match[str]) -> str:
    return list(WORDS)[(match.lastindex or 1) - 1]


def main_species(texts: Iterable[str], others: Iterable[str] = ()) -> str | None:
    """The one that a paper names most. `others` are its mentions of any species."""
    counts = Counter(_species(match) for text in texts for match in ORGANISM.finditer(text))
    unlisted = sum(not ORGANISM.search(name) for name in others)
    counts[OTHER] += unlisted // 2  # these are as often a pathogen as the subject
    [(species, count)] = counts.most_common(1)
    return species if count else None


def species_of(text: str, start: int, end: int, main: str | None) -> str | None:
    """The species named beside a mention, or implied by its capitals, or else the paper's."""
    beside = JUST_BEFORE.search(text, max(0, start - REACH), start) or JUST_AFTER.match(text, end)
    if beside:
        return _species(beside)
    if RODENT_SYMBOL.fullmatch(text, start, end) and main in (None, HUMAN):
        return OTHER
    return main
