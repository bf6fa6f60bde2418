"""DOIs, arXiv ids and years in running text."""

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
