"""Wording that hints at what a line is."""

import re

SECTION_NUMBER = re.compile(
    r"(?P<number>\d{1,2}(?:\.\d{1,2})*(?:\.|\b)|[A-Z](?:\.\d{1,2})+\.?|[IVX]{1,5}\.|[A-Z]\.|"
    r"\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})\))(?: ?\|)? ?(?=[^\W\d]|\d+-?[^\W\d]|[“\"‘(])"
)
ABSTRACT = re.compile(r"(?i)a ?b ?s ?t ?r ?a ?c ?t\b|summary\b|resum[eo]n?\b|zusammenfassung\b")
KEYWORDS = re.compile(r"(?i)k ?e ?y[ -]?w ?o ?r ?d|index terms|additional key words|palavras")
REFERENCES = re.compile(
    r"(?i)\W*(?:[\dIVX]+\.? ?)?(?:r ?e ?f ?e ?r ?[eê] ?n ?c ?(?:e ?s?|ias)(?: and notes| cited)?"
    r"|bibliograph\w+|literatur(?:e cited)?|works cited|références|referências bibliográficas)\W*$"
)
AFFILIATION = re.compile(
    r"(?i)universi|department|departamento|institut|laborator|hospital|college|faculty|school of"
    r"|cent(?:er|re) (?:for|of)|division of|academy"
)
BULLET = re.compile(r"[•◦▪■□●○◆◇►▶▸‣⁃∙·∗⋆✓➢➤]|[-–—*] ")
EQUATION_NUMBER = re.compile(r"[(\[]((?:[A-Z]\.?)?\d{1,3}(?:[.-]\d{1,3})*[a-z′']?)[)\]]")
SENTENCE_END = re.compile(r"[.!?:][\"”’')\]]*[⁰¹²³⁴-⁹⁻,⁽⁾ ]*$")
SENTENCE_GOES_ON = re.compile(r"[a-z]{2}|[,)]")
STATEMENT = re.compile(
    r"(?i)(?:theorem|lemma|definition|proposition|corollary|remark|assumption|conjecture|claim"
    r"|algorithm|listing)(?: [A-Z\d.]+\b|[.:])|proof[.:]|example \d+\.\d"
)
NO_LETTERS = re.compile(r"[\W\d_]+")


def unnumbered(title: str) -> str:
    return title[number.end() :] if (number := SECTION_NUMBER.match(title)) else title


def title_key(title: str) -> str:
    """What a heading and its bookmark have in common."""
    return NO_LETTERS.sub("", unnumbered(title).lower())
