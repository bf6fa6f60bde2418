"""Corpora that serve only to score relations."""

from dataclasses import replace
from pathlib import Path

from codex.corpora.annotated import Statement, Text, retyped
from codex.corpora.jsonl import parse_jsonl
from codex.corpora.mentions import parsed, read_funding
from codex.corpora.pubtator import Split

SCIER_TYPES = {"method": "algorithm", "task": "task", "dataset": "corpus"} | {
    "used_for": "used_for",
    "evaluated_with": "evaluated_on",
}


def read_scier(folder: Path, split: Split) -> list[Text]:
    """Whole papers. Only the relations that start from a method are kept."""
    return [
        replace(text, statements=[s for s in text.statements if s.head.type == "algorithm"])
        for text in retyped(parsed(parse_jsonl, folder, f"PLM-{split}.jsonl"), SCIER_TYPES)
    ]


def read_grants(folder: Path, split: Split) -> list[Text]:
    """GROBID's statements that name one funder. It does not mark whose grant is whose."""
    texts = []
    for text in read_funding(folder, split):
        funders = [each for each in text.annotations if each.type == "funding"]
        grants = [each for each in text.annotations if each.type == "grant_number"]
        if len(funders) == 1:
            statements = [Statement("has_grant", funders[0], grant) for grant in grants]
            texts.append(replace(text, statements=statements))
    return texts
