"""DOIs, arXiv ids, years and pages in running text."""

import re

YEAR = r"(?:1[6-9]|20)\d\d"
DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/[^\s\"“”]+")
ARXIV = re.compile(
    r"arxiv(?:\s?:\s?|\.org/(?:abs|pdf)/)(\d{4}\.\d{4,5}(?:v\d+)?|[a-z.-]+/\d{7}(?:v\d+)?)",
    re.IGNORECASE,
)
CLOSERS = {")": "(", "]": "[", ">": "<", "}": "{"}


def find_dois(text: str) -> list[str]:
    return [_trimmed(match[0]) for match in DOI.finditer(text)]


def _trimmed(doi: str) -> str:
    """Without the sentence's punctuation; brackets that the DOI opens itself are its own."""
    doi = doi.rstrip(".,;:")
    while doi[-1] in CLOSERS and doi.count(doi[-1]) > doi.count(CLOSERS[doi[-1]]):
        doi = doi[:-1].rstrip(".,;:")
    return doi


def last_page(first: str, last: str | None) -> str | None:
    """The end of a range in full: 1123-9 ends at 1129."""
    if last and last.isdecimal() and first[-1].isdecimal() and len(last) < len(first):
        return first[: -len(last)] + last
    return last
