"""Mentions that their shape gives away: addresses, accessions, trial numbers and variants."""

import re
from collections.abc import Iterator

from codex.entities.reading import Mention, Reading

SCORE = 0.99
ADDRESS = re.compile(r"\b(?:(?:https?|ftp)://|www\.|git(?:hub|lab)\.com/)[^\s<>\"“”‘’]{3,}")
CLOSING = {")": "(", "]": "[", "}": "{"}

AMINO_ACID = "(?:Ala|Arg|Asn|Asp|Cys|Gl[nuy]|His|Ile|Leu|Lys|Met|Phe|Pro|[ST]er|Thr|Trp|Tyr|Val)"
IDENTIFIER = re.compile(
    rf"""\b(?=[A-Z][A-Zh\-]|[A-Z][a-z]{{2}}\d|rs\d|[cgmpn]\.|phs)(?:
    (?P<clinical_trial>
        NCT\ ?\d{{8}} | ISRCTN\ ?\d{{8}} | ACTRN\d{{14}}p? | ChiCTR(?:-[A-Z]{{3,4}}-)?\d{{8,10}}
        | DRKS\d{{8}} | UMIN\d{{9}} | IRCT\d{{10,14}}N\d+ | PACTR\d{{15,16}} | KCT\d{{7}}
        | CTRI/\d{{4}}/\d{{2,3}}/\d{{6}} | CRD42\d{{9,10}}
    ) | (?P<accession>
        G(?:SE|SM|PL|DS)\d{{3,8}} | [SED]R[APRSX]\d{{6,9}} | PRJ[DEN][A-Z]\d+
        | SAM[DEN][A-Z]?\d{{6,}} | EMD-\d{{4,5}} | ENS[A-Z]{{0,3}}[GTP]\d{{11}}
        | E-[A-Z]{{4}}-\d+ | PXD\d{{6}} | EGA[SD]\d{{11}} | phs\d{{6}}
        | (?:[NX][CGMPR]|WP|YP|GC[AF])_\d{{6,9}}(?:\.\d+)? | GO:\d{{7}} | EPI_ISL_\d+
    ) | (?P<variant>
        rs\d{{3,}} | p\.\(?{AMINO_ACID}\d+(?:{AMINO_ACID}|del|dup|fs|X)\w* | p\.[A-Z]\d+[A-Z]\w*
        | {AMINO_ACID}\d+{AMINO_ACID}
        | [cgmn]\.\ ?[-*]?\d[\d_+\-]*\ ?(?:[ACGT]\ ?>\ ?[ACGT]|(?:delins|del|ins|dup)[ACGT]*)
    ))\b""",
    re.VERBOSE,
)
# These shapes are also catalogue numbers and drug codes, so the sentence must say what they are.
DEPOSITED = re.compile(r"accession|GenBank|UniProt|EMBL|DDBJ", re.IGNORECASE)
SEQUENCE = re.compile(
    r"\b(?:[A-Z]{2}\d{6}|[A-Z]\d{5}|[OPQ]\d[A-Z\d]{3}\d|[A-Z]{3}\d{5})(?:\.\d)?\b"
)
STRUCTURE = re.compile(r"\bPDB(?: (?:ID|code|entry))?[: ]+([1-9](?!\d{3})[A-Za-z\d]{3})\b")
MUTATED = re.compile(r"mutat|mutant|variant|substitution|polymorphism")
SUBSTITUTION = re.compile(r"\b[ACDEFGHIKLMNPQRSTVWY][1-9]\d{1,3}[ACDEFGHIKLMNPQRSTVWY]\b")


def shaped_mentions(reading: Reading) -> Iterator[Mention]:
    if "website" in reading.cues:
        for match in reading.find(ADDRESS):
            end = match.start() + len(_trimmed(match[0]))
            yield reading.mention((match.start(), end), "website", SCORE)
    if not reading.has_digit:
        return
    for match in reading.find(IDENTIFIER):
        yield reading.mention(match.span(), str(match.lastgroup), SCORE)
    if "identifier" in reading.cues:
        for match in reading.find(STRUCTURE):
            yield reading.mention(match.span(1), "accession", SCORE)
        for context, shape, entity_type in (
            (DEPOSITED, SEQUENCE, "accession"),
            (MUTATED, SUBSTITUTION, "variant"),
        ):
            if any(reading.find(context)):
                yield from (
                    reading.mention(m.span(), entity_type, 0.9) for m in reading.find(shape)
                )


def _trimmed(address: str) -> str:
    """Without the punctuation of the sentence around it. Brackets that it opens are its own."""
    depth = dict.fromkeys(CLOSING.values(), 0)
    for position, character in enumerate(address):
        if character in depth:
            depth[character] += 1
        elif character in CLOSING:
            depth[CLOSING[character]] -= 1
            if depth[CLOSING[character]] < 0:
                address = address[:position]
                break
    return address.rstrip(".,;:!?'([⁰¹²³⁴⁵⁶⁷⁸⁹")
