"""The authors' keywords."""

import re

from codex.article.metadata.cues import ABSTRACT_HEAD, AFTER_ABSTRACT, KEYWORDS_HEAD
from codex.article.metadata.front import Front
from codex.article.passages import Passage
from codex.document import Label
from codex.layout.types import Line

SEPARATORS = (r"[;·•|∙⋅]", r",(?![^(]*\))|\s[-–—/.]\s", r"\.\s")
END_OF_LIST = re.compile(r"(?<=[a-z]{4})\. (?=[A-Z])")
MOST_LINES = 12


def read_keywords(front: Front) -> list[str]:
    texts = [line.text for line in _first_list(front.passages())]
    if texts and (head := KEYWORDS_HEAD.match(texts[0])):
        texts[0] = texts[0][head.end() :]
    texts = [text for text in texts if text]
    text = front.layout.joiner.join(texts)
    if ", " in text or "; " in text:
        text = END_OF_LIST.split(text)[0]
    separator = next((mark for mark in SEPARATORS if re.search(mark, text)), None)
    keywords = re.split(separator, text) if separator else texts  # else one a line
    return [keyword for piece in keywords if (keyword := piece.strip(" .,;"))]


def _first_list(passages: list[Passage]) -> list[Line]:
    """The lines of the first list: a second is a translation."""
    for passage, following in zip(passages, [*passages[1:], None], strict=False):
        for i, line in enumerate(passage.lines):
            head = KEYWORDS_HEAD.match(line.text)
            if head and (line.label is not Label.PARAGRAPH or ":" in head[0]):
                lines = passage.lines[i:]
                if following and len(lines) == 1 and head.end() == len(line.text):
                    lines = lines + following.lines
                elif following and lines[-1].text.endswith(("-", ",", ";", "·")):
                    lines = lines + following.lines[:2]
                return _until_next_part(lines)
    labelled = (passage for passage in passages if passage.share(Label.KEYWORDS) == 1)
    return next((_until_next_part(passage.lines) for passage in labelled), [])


def _until_next_part(lines: list[Line]) -> list[Line]:
    for i, line in enumerate(lines[1:MOST_LINES], 1):
        opens = any(cue.match(line.text) for cue in (KEYWORDS_HEAD, AFTER_ABSTRACT, ABSTRACT_HEAD))
        above = lines[i - 1]
        ended = above.text.endswith(".") and above.box.width < 0.8 * line.box.width
        if opens or ended or line.label is Label.HEADING or "http" in line.text:
            return lines[:i]
    return lines[:MOST_LINES]
