"""A JSON object a line: with offsets as doccano and Prodigy export it, or with tokens."""

import json
import re
from itertools import chain
from typing import Any

from codex.corpora.annotated import Annotation, Statement, Text, joined
from codex.corpora.archives import File
from codex.corpora.conll import tagged_text
from codex.entities.custom import type_name
from codex.errors import InputError

LETTERS = re.compile(r"[A-Za-z]{2}")
SHAPE = 'write {"text": "...", "entities": [[START, END, "TYPE"]]}'


def parse_jsonl(file: File) -> list[Text]:
    texts = []
    for place, line in file.lines():
        try:
            if line.strip():
                texts.append(_text(json.loads(line), place))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{place}: this is no annotated text", SHAPE) from error
    return texts


def _text(record: dict[str, Any], place: str) -> Text:
    if "text" in record:
        return _with_offsets(record, place)
    if "sentences" in record:
        return _with_token_spans(record, place)
    return tagged_text(place, [list(zip(record["tokens"], record["ner_tags"], strict=True))])


def _with_offsets(record: dict[str, Any], place: str) -> Text:
    text = Text(place, record["text"])
    named: dict[object, Annotation] = {}  # by its id, or else its position
    spans = _first(record, "entities", "spans", "label", "labels", default=[])
    for position, span in enumerate(spans):
        if isinstance(span, list):
            span = dict(zip(("start", "end", "type"), span, strict=False))
        start, end = _offsets(span)
        text.check(start, end, span.get("text"), place)
        if "text" not in span and _is_shifted(text.text, start, end):
            cause = f"the text at {start}-{end} is {text.text[start:end]!r}, which cuts a word"
            raise InputError(f"{place}: {cause}", "correct the offsets")
        named[span.get("id", position)] = Annotation(start, end, _type(span))
    text.annotations = sorted(named.values())
    text.unfinished = [_offsets(span) for span in record.get("unfinished", [])]
    text.rejections = [_offsets(span) for span in record.get("rejections", [])]
    for start, end in text.unfinished + text.rejections:
        text.check(start, end, None, place)

    def argument(value: Any) -> Annotation:
        return (
            Annotation(*_offsets(value), _type(value)) if isinstance(value, dict) else named[value]
        )

    for relation in record.get("relations", []):
        head = _first(relation, "head_span", "head", "from_id")
        tail = _first(relation, "child_span", "tail", "to_id")
        text.statements.append(Statement(_type(relation), argument(head), argument(tail)))
    return text


def _is_shifted(text: str, start: int, end: int) -> bool:
    """One end is inside a word and the other is past one. A part of a word alone may be meant."""
    cut_start, cut_end = (at > 0 and bool(LETTERS.match(text, at - 1)) for at in (start, end))
    return (cut_start and text[end - 1] in " .,;") or (cut_end and text[start] == " ")


def _with_token_spans(record: dict[str, Any], place: str) -> Text:
    """As SciERC has them: tokens count through the document, and a span includes its last."""
    prose, spans = joined(record["sentences"])
    named = {
        (first, last): Annotation(spans[first][0], spans[last][1], type_name(kind))
        for first, last, kind in chain.from_iterable(record["ner"])
    }
    statements = [
        Statement(type_name(kind), named[a, b], named[c, d])
        for a, b, c, d, kind in chain.from_iterable(record.get("relations", []))
    ]
    return Text(place, prose, sorted(named.values()), statements)


def _offsets(span: dict[str, Any]) -> tuple[int, int]:
    return int(_first(span, "start", "start_offset")), int(_first(span, "end", "end_offset"))


def _type(item: dict[str, Any]) -> str:
    return type_name(_first(item, "type", "label"))


def _first(item: dict[str, Any], *keys: str, default: Any = None) -> Any:
    return next((item[key] for key in keys if key in item), default)
