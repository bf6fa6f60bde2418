"""A text file as a document: each non-empty line is one paragraph, unchanged."""

import json
import re

from codex.document import Document, Paragraph, Section, Source
from codex.errors import InputError

# Not str.splitlines(), which also breaks at form feeds and Unicode's separators.
LINE = re.compile(r"[^\r\n]+")


def read_plain_text(data: bytes, source: Source) -> Document:
    try:
        text = data.decode(json.detect_encoding(data))  # UTF-8, or the UTF-16 of Windows
    except UnicodeDecodeError as error:
        raise InputError("the text is not UTF-8", "save it again as UTF-8") from error
    lines = [line for line in LINE.findall(text) if not line.isspace()]
    if not lines:
        raise InputError("the file holds no text", "check that it was saved")
    paragraphs = [Paragraph(id=f"p{number}", text=line) for number, line in enumerate(lines)]
    return Document(source=source, sections=[Section(title="", paragraphs=paragraphs)])
