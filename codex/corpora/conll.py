"""A token a line, with tags in the IO, IOB1, IOB2, BIOES or BILOU scheme."""

import re
from collections.abc import Iterator, Sequence

from codex.corpora.annotated import Annotation, Text, joined
from codex.corpora.archives import File
from codex.entities.custom import type_name
from codex.errors import InputError

TAG = re.compile(r"O|[BIESLU]-\S+")
DOCUMENT_START = re.compile(r"-DOCSTART-|###MEDLINE|# newdoc")
COMMENT = re.compile(r"# \w+ = ")

Row = tuple[str, str]  # a token and its tag


def parse_conll(file: File) -> list[Text]:
    """The tag is the last column that has the shape of one. The token is the first column, or
    the second where tokens are numbered. Without marks between documents, a sentence is a text."""
    documents: list[list[list[Row]]] = [[[]]]
    for place, line in file.lines():
        sentence = documents[-1][-1]
        if DOCUMENT_START.match(line):
            documents.append([[]])
        elif not line.strip():
            documents[-1].append([])
        elif not COMMENT.match(line):
            fields = line.split()
            tag = next(filter(TAG.fullmatch, reversed(fields[1:])), None)
            if tag is None:
                raise InputError(f"{place}: there is no tag", "end the line with O or B-TYPE")
            numbered = len(fields) > 4 and fields[0] == str(len(sentence) + 1)
            sentence.append((fields[numbered], tag))
    if len(documents) == 1:
        documents = [[sentence] for sentence in documents[0]]
    filled = (list(filter(None, sentences)) for sentences in documents)
    return [tagged_text(str(number), each) for number, each in enumerate(filter(None, filled))]


def tagged_text(name: str, sentences: Sequence[Sequence[Row]]) -> Text:
    prose, spans = joined([token for token, _ in sentence] for sentence in sentences)
    text, before = Text(name, prose), 0
    for sentence in sentences:
        for first, last, kind in _chunks([tag for _, tag in sentence]):
            text.annotations.append(
                Annotation(spans[before + first][0], spans[before + last][1], type_name(kind))
            )
        before += len(sentence)
    return text


def _chunks(tags: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    first = 0
    for position, (tag, after) in enumerate(zip(tags, [*tags[1:], "O"], strict=True)):
        goes_on = tag[0] in "BI" and after[0] in "IEL" and after[2:] == tag[2:]
        if not goes_on:
            if tag != "O":
                yield first, position, tag[2:]
            first = position + 1
