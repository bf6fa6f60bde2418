"""Sentence frames for relations that no open corpus teaches, or teaches too loosely."""

import re
from importlib.resources import files
from itertools import permutations

from codex.corpora.annotated import Annotation, Statement, Text

SLOT = re.compile(r"<([A-Z])(\d)>")
ROLES = {
    "A": "algorithm",
    "T": "task",
    "C": "corpus",
    "F": "funding",
    "G": "grant_number",
    "M": "chemical",
    "D": "disease",
    "P": "protein",
    "X": "protein",  # a complex
    "K": "protein",  # a domain
    "N": "dna",
    "S": "software",
    "V": "version",
    "W": "website",
    "L": "license",
}
RELATIONS = {
    "AT": "used_for",
    "AC": "evaluated_on",
    "FG": "has_grant",
    "MD": "induces",
    "PX": "subunit_of",
    "PK": "has_component",
    "PN": "has_component",
    "SV": "has_version",
    "SW": "has_url",
    "SL": "has_license",
}


def frames() -> list[Text]:
    lines = files("codex.training").joinpath("relations.txt").read_text("utf-8").splitlines()
    return [_annotated(line) for line in lines if not line.startswith("#")]


def _annotated(frame: str) -> Text:
    slots = {
        Annotation(*match.span(), ROLES[match[1]], (str(match.start()),)): match
        for match in SLOT.finditer(frame)
    }
    statements = [
        Statement(RELATIONS[a[1] + b[1]], head, tail)
        for (head, a), (tail, b) in permutations(slots.items(), 2)
        if a[2] == b[2] and a[1] + b[1] in RELATIONS
    ]
    # Filled with signs, so that a slot's name is no feature.
    return Text(frame, SLOT.sub("####", frame), list(slots), statements)
