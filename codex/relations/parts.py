"""Parts of genes and proteins, such as the `IL-2 promoter`, which carries its owner's name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from codex.kg.names import name_key
from codex.relations.pairs import Argument, Finding, Pair

GENE_TYPES = ("protein", "dna")
NAMED_PART = re.compile(
    r"(?:(?:human|murine|mouse|rat) )?+(?P<owner>.+?)(?: gene)?"
    r"(?: (?:core|proximal|distal|minimal|upstream|[35]['′]|[CN][- ]terminal|cytoplasmic|catalytic"
    r"|extracellular|intracellular|transmembrane|kinase|(?:trans)?activation|DNA[- ]binding"
    r"|ligand[- ]binding|SH[23]))*"
    r" (?:promoter(?: region)?|enhancer|domain|[CN][- ]terminus|UTR|[35]['′][- ]?UTR"
    r"|(?:coding|flanking|untranslated) region|(?:exon|intron)(?: \d+)?)s?"
)
# `SH2 domain` and `Rel domain` name a kind of domain, which many proteins have.
KIND_OF_DOMAIN = re.compile(r"\S+ domains?")
SCORE = 0.9
PART_WORD = re.compile(
    r"promot[eo]r|enhancer|domain|region|site|element|motif|sequence|termin|residue|exon|intron"
    r"|box|locus|repeat|tail|subunit|complex|component|[dt]r?imer|chain|compos|consist|contain"
)


def speaks_of_parts(text: str, pair: Pair) -> bool:
    return bool(PART_WORD.search(text, *pair.sentence))


def named_parts(texts: Sequence[str], arguments: Sequence[Argument]) -> Iterator[Finding]:
    """The first mention of each such component, after the nearest mention of its owner alone."""
    named: defaultdict[str, list[int]] = defaultdict(list)
    parts: dict[str, tuple[str, int]] = {}
    for position, (passage, start, end, kind, _) in enumerate(arguments):
        if kind in GENE_TYPES:
            name = texts[passage][start:end]
            named[name_key(name.removesuffix(" gene"))].append(position)
            if (match := NAMED_PART.fullmatch(name)) and not KIND_OF_DOMAIN.fullmatch(name):
                parts.setdefault(name_key(name), (name_key(match["owner"]), position))
    for owner, part in parts.values():
        if owner in named:
            nearest = min(named[owner], key=lambda each: abs(each - part))
            yield Finding("has_component", nearest, part, SCORE)
