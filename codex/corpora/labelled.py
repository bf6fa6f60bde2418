"""A user's labelled data, in whichever of the four formats it is."""

import re
from pathlib import Path

from codex.corpora.annotated import Text
from codex.corpora.archives import File, files_in
from codex.corpora.brat import ENDINGS, parse_brat
from codex.corpora.conll import parse_conll
from codex.corpora.jsonl import parse_jsonl
from codex.corpora.pubtator import parse_pubtator
from codex.errors import InputError

PUBTATOR = re.compile(rb"\s*[^|\t\n]+\|t\|")
JSONL = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"')
CONLL = re.compile(rb"[ \t][BISU]-\S+(?:\t\S+)*[ \t]*\r?$", re.MULTILINE)


def read_labelled(path: Path) -> list[Text]:
    """A file, an archive or a folder. The content tells the format; other files are passed over."""
    files = files_in(path)
    if path.suffix in ENDINGS and path.with_suffix(".txt").is_file():
        files += files_in(path.with_suffix(".txt"))
    texts = parse_brat(files) or [text for file in files for text in _parse(file)]
    if not texts:
        raise InputError(
            f"{path} holds no labelled text",
            "give CoNLL, PubTator or JSONL files, or a brat folder",
        )
    return texts


def _parse(file: File) -> list[Text]:
    if JSONL.match(file.data):
        return parse_jsonl(file)
    if PUBTATOR.match(file.data):
        return parse_pubtator(file)
    return parse_conll(file) if CONLL.search(file.data) else []
