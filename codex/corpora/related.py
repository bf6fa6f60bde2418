"""Corpora that serve only to score relations."""

from dataclasses import replace
from pathlib import Path

from codex.corpora.annotated import Text, retyped
from codex.corpora.jsonl import parse_jsonl
from codex.corpora.mentions import parsed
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
