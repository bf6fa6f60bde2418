"""The abstract and the keywords, without their headings."""

import re

from codex.article.metadata.front import Front
from codex.document import Label
from codex.layout.types import Line

ABSTRACT_HEAD = re.compile(
    r"\W{0,2}(?:(?P<english>[Aa](?i: ?b ?s ?t ?r ?a ?c ?t)|S(?i: ?u ?m ?m ?a ?r ?y))"
    r"|R(?i:esum(?:o|en)|ésumé)|Zusammenfassung)(?:\s*[:.|—–-]+\s*|\s+(?![a-z]{2})|$)"
)
KEYWORDS_HEAD = re.compile(
    r"\W{0,2}(?=[A-Zk])(?i:k ?e ?y[ -]?w ?o ?r ?d ?s?(?: and phrases)?|(?:index|key|indexing) terms"
    r"|additional key words and phrases|palavras[- ]chaves?|palabras clave|mots[- ]clés"
    r"|descriptors|descritores)(?:\s*[:.|—–-]+\s*|\s+|$)"
)
AFTER_ABSTRACT = re.compile(
    r"(?:Citation|Received|Copyright|Cite this|How to cite|PACS|JEL|MSC|CCS Concepts"
    r"|ACM Reference|Author [Ss]ummary|Graphical [Aa]bstract|Highlights|Plain [Ll]anguage)"
    r"\b(?! [a-z])"
)
COPYRIGHT = re.compile(
    r"\s(?:Crown )?(?:Copyright )?(?:©|Ó|ª|\([Cc]\)|c ?[©○⃝]) ?(?:\d{4}|The Author).{0,400}$"
)
KEYWORD_SEPARATORS = (r"[;·•|∙⋅]", r",|\s[-–—/]\s", r"\.\s")
ABSTRACT_PAGES = 3
SHORTEST_ABSTRACT = 60  # characters


def read_abstract(front: Front) -> str | None:
    """Of abstracts in several languages, the one that is printed first."""
    parts: list[list[Line]] = [[]]
    for line in front.lines(Label.ABSTRACT, pages=ABSTRACT_PAGES):
        if any(head.match(line.text) for head in (ABSTRACT_HEAD, KEYWORDS_HEAD, AFTER_ABSTRACT)):
            parts.append([])
        parts[-1].append(line)
    texts = [front.layout.text(part) for part in parts]
    texts = [t for t in texts if not (KEYWORDS_HEAD.match(t) or AFTER_ABSTRACT.match(t))]
    for text in texts:
        head = ABSTRACT_HEAD.match(text)
        if len(text := COPYRIGHT.sub("", text[head.end() if head else 0 :])) > SHORTEST_ABSTRACT:
            return text
    return None


def read_keywords(front: Front) -> list[str]:
    lines = _keyword_lines(front.lines(pages=ABSTRACT_PAGES))
    texts = [line.text for line in lines]
    if texts and (head := KEYWORDS_HEAD.match(texts[0])):
        texts[0] = texts[0][head.end() :]
    texts = [text for text in texts if text]
    text = front.layout.joiner.join(texts)
    separator = next((mark for mark in KEYWORD_SEPARATORS if re.search(mark, text)), None)
    keywords = re.split(separator, text) if separator else texts  # else one a line
    return [keyword for piece in keywords if (keyword := piece.strip(" .,;"))]


def _keyword_lines(lines: list[Line]) -> list[Line]:
    """The first list of keywords: a second is a translation."""
    labelled = [line for line in lines if line.label is Label.KEYWORDS]
    if not labelled:
        headed = (line for line in lines if line.label is not Label.FURNITURE)
        return [line for line in headed if KEYWORDS_HEAD.match(line.text)][:1]
    for i, line in enumerate(labelled[1:], 1):
        if KEYWORDS_HEAD.match(line.text) or AFTER_ABSTRACT.match(line.text):
            return labelled[:i]
    return labelled
