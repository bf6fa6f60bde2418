"""Annotations as brat and JSON Lines, a set at a time, both of which `codex train` reads."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from typing import Any, Literal

from codex.annotation.examples import Types, as_text, decided, types_of, whole
from codex.annotation.papers import Paper, Role, list_papers
from codex.annotation.passages import PaperText, text_of
from codex.annotation.scheme import list_terms
from codex.annotation.store import Project
from codex.corpora.annotated import Text
from codex.errors import UsageError

Scope = Literal["done", "annotated", "whole"]
"""The passages that are done; those and the sentences with a decision; or all of each paper."""


def to_jsonl(project: Project, role: Role | None, scope: Scope) -> bytes:
    types = types_of(project)
    records = (_record(*each, types) for each in _texts(project, role, scope))
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def to_brat(project: Project, role: Role | None, scope: Scope) -> bytes:
    """A zip, with a folder for each set."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("annotation.conf", "".join(_configuration(project)))
        for paper, _, text in _texts(project, role, scope):
            archive.writestr(f"{paper.role}/{text.id}.txt", text.text)
            archive.writestr(f"{paper.role}/{text.id}.ann", "".join(_standoff(text)))
    return packed.getvalue()


def _texts(
    project: Project, role: Role | None, scope: Scope
) -> list[tuple[Paper, PaperText, Text]]:
    types, choose = types_of(project), whole if scope == "whole" else decided
    texts = []
    for paper in list_papers(project):
        if role in (None, paper.role):
            content = text_of(project, paper.id)
            passages = [each for each in content.passages if each.done or scope != "done"]
            places = [place for passage in passages for place in choose(passage)]
            if places or content.unplaced:
                text = as_text(paper.sha256[:16], content.passages, places, types)
                texts.append((paper, content, text))
    if not texts:
        raise UsageError("there is nothing to export", "annotate some papers of this set first")
    return texts


def _record(paper: Paper, content: PaperText, text: Text, types: Types) -> dict[str, Any]:
    numbers = {annotation: number for number, annotation in enumerate(text.annotations)}
    return {
        "sha256": paper.sha256,
        "title": paper.title,
        "set": paper.role,
        "text": text.text,
        "entities": [
            {"id": number, "start": start, "end": end, "type": kind, "text": text.text[start:end]}
            for (start, end, kind, _), number in numbers.items()
        ],
        "relations": [
            {"type": kind, "head": numbers[head], "tail": numbers[tail]}
            for kind, head, tail in text.statements
        ],
        "unfinished": [{"start": start, "end": end} for start, end in text.unfinished],
        "rejections": [{"start": start, "end": end} for start, end in text.rejections],
        "unplaced": [
            {
                "type": types.concepts[u.concept],
                "before": u.before,
                "text": u.text,
                "after": u.after,
            }
            for u in content.unplaced
        ],
    }


def _standoff(text: Text) -> Iterator[str]:
    names = {annotation: f"T{number}" for number, annotation in enumerate(text.annotations, 1)}
    for (start, end, kind, _), name in names.items():
        words = re.sub(r"[\t\r\n]", " ", text.text[start:end])
        yield f"{name}\t{kind} {start} {end}\t{words}\n"
    for number, (kind, head, tail) in enumerate(text.statements, 1):
        yield f"R{number}\t{kind} Arg1:{names[head]} Arg2:{names[tail]}\n"


def _configuration(project: Project) -> Iterator[str]:
    concepts: dict[int | None, str] = {None: "<ENTITY>"}
    yield "[entities]\n"
    for concept in list_terms(project, "concepts"):
        concepts[concept.id] = concept.type
        yield f"{concept.type}\n"
    yield "\n[relations]\n"
    for relation in list_terms(project, "relations"):
        yield f"{relation.type}\tArg1:{concepts[relation.head]}, Arg2:{concepts[relation.tail]}\n"
    yield "\n[events]\n\n[attributes]\n"
