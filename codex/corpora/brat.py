"""Stand-off annotations as brat and the BioNLP shared tasks write them."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from codex.corpora.annotated import Annotation, Statement, Text
from codex.corpora.archives import File
from codex.entities.custom import type_name
from codex.errors import InputError

ENDINGS = (".ann", ".a1", ".a2", ".rel")
MENTION = re.compile(r"(T\w+)\t(\S+) (\d+) (\d+)((?:;\d+ \d+)*)\t(.*)")
RELATION = re.compile(r"R\w+\t(\S+) \w+:(T\w+) \w+:(T\w+)")
EQUIVALENCE = re.compile(r"\*\t\S+ (.*)")


def parse_brat(files: Iterable[File]) -> list[Text]:
    """Each .txt file that has annotations beside it. Events and attributes are passed over."""
    named = {file.name: file for file in files}
    stems = sorted({name.rpartition(".")[0] for name in named if name.endswith(ENDINGS)})
    texts = []
    for stem in stems:
        if f"{stem}.txt" not in named:
            raise InputError(f"{stem}.txt is missing", "put each text beside its annotations")
        text = Text(PurePosixPath(stem).name, named[f"{stem}.txt"].text())
        beside = [named[stem + ending] for ending in ENDINGS if stem + ending in named]
        _annotate(text, [line for file in beside for line in file.lines()])
        texts.append(text)
    return texts


def _annotate(text: Text, lines: Sequence[tuple[str, str]]) -> None:
    mentions: dict[str, Annotation] = {}
    for place, line in lines:
        if match := MENTION.fullmatch(line):
            # A mention in several pieces runs from the first to the last.
            start, end = int(match[3]), int((match[5] or match[4]).split()[-1])
            text.check(start, end, None if match[5] else match[6], place)
            mentions[match[1]] = Annotation(start, end, type_name(match[2]))
        elif line.startswith("T"):
            raise InputError(f"{place}: this is no mention", "write ID<tab>TYPE START END<tab>TEXT")
    text.annotations = sorted(mentions.values())
    for place, line in lines:
        try:
            if match := RELATION.match(line):
                head, tail = mentions[match[2]], mentions[match[3]]
                text.statements.append(Statement(type_name(match[1]), head, tail))
            elif match := EQUIVALENCE.match(line):
                text.equivalents.append([mentions[name] for name in match[1].split()])
        except KeyError as error:
            raise InputError(f"{place}: there is no mention {error}", "correct the line") from None
