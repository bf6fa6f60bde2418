"""Where and when the paper was published, its identifiers and its licence."""

import re
from collections import Counter

from codex.article.identifiers import ARXIV, YEAR, find_dois
from codex.article.metadata.front import Front
from codex.article.names import fold
from codex.document import Label, Metadata
from codex.layout.types import Line

ABOUT_THE_PAPER = (Label.METADATA, Label.FURNITURE)
OTHER_WORK = re.compile(
    r"(?i)\b(?:data(?:sets?)?|code|software|archive|repositor\w+|deposited|dryad|zenodo|figshare"
    r"|erratum|correction|comment(?:ary)? on|original article|preprint|see also)\b"
)
DATA_REGISTRIES = (
    "10.5281/",
    "10.5061/",
    "10.6084/",
    "10.17632/",
    "10.7910/",
    "10.17605/",
    "10.13039/",
)
PART_OF_PAPER = re.compile(r"(?:\.[gts]\d{3}|/-/DC\w+)$")
CREATIVE_COMMONS = re.compile(
    r"creativecommons\.?org/?licen[sc]es/?(?P<terms>by(?:-?(?:nc|nd|sa))*)/?(?P<version>\d\.\d)?"
    r"|cc-?(?P<short>by(?:-?(?:nc|nd|sa))*)-?(?P<number>\d\.\d)?(?:\)|licen|international)"
    r"|creativecommons-?(?P<words>attribution(?:[-–,]?(?:non-?commercial|no-?deriv[a-z]*s|share-?alike))*)"
    r"(?:licen[sc]e)?(?P<edition>\d\.\d)?"
)
TERMS = {"NC": "nc|commercial", "ND": "nd|deriv", "SA": "sa|share"}
RANGE = r"(?P<first>[A-Za-z]{0,2}\d{1,7})(?:\s?[-–—]\s?(?P<last>[A-Za-z]?\d{1,6}))?(?![\d/]|\.\d)"
JOURNAL = (
    r"(?P<journal>[A-Z][^\W\d]*\.?(?:\s(?:[A-Z][^\W\d]*\.?:?|of|and|&|in|the|for|de|on)){0,9})"
)
ISSUE = r"(?:\s?\((?P<issue>[\w -]{1,9})\))?"
SOURCE_LINES = tuple(
    re.compile(pattern)
    for pattern in (
        rf"{JOURNAL}[,.]?\s\(?(?P<year>{YEAR})\)?(?:\s[A-Z][a-z]{{2}})?[;,]?\s?(?P<volume>\d{{1,4}}){ISSUE}\s?[:,]\s?{RANGE}",
        rf"{JOURNAL},?\s(?P<volume>\d{{1,4}}){ISSUE},?\s\((?P<year>{YEAR})\),?\s{RANGE}",
        rf"{JOURNAL},?\s(?P<volume>\d{{1,4}}){ISSUE}\s?[:,]\s?{RANGE}(?:,?\s\(?(?P<year>{YEAR}))?",
    )
)
VOLUME = re.compile(r"\b(?:Vol(?:ume)?|VOL(?:UME)?|v)\b\.?\s?(\d{1,4})\b")
NUMBER = re.compile(r"\b(?:Issue|ISSUE|No|NO|Number|n)\b\.?\s?(\d{1,3})\b")
PAGES = re.compile(r"\b(?:pp?\.|[Pp]ages)\s?(\d{1,6})\s?[-–]\s?(\d{1,6})")
DATED = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\bpublished\b\D{{0,30}}(?:\d\d?\D{{1,12}}){{0,2}}({YEAR})\b",
        rf"(?:©|copyright)\D{{0,30}}({YEAR})\b",
        rf"\baccepted\b\D{{0,30}}(?:\d\d?\D{{1,12}}){{0,2}}({YEAR})\b",
        rf"(?<![\w/.-])({YEAR})(?![\w/-])",
    )
)


def read_publication(front: Front) -> Metadata:
    """A cover sheet counts here: it may be the only page that says where the paper appeared."""
    pages = [
        f for f in front.layout.frames if not front.frames or f.page <= front.frames[0].page + 2
    ]
    lines = [line for frame in pages for line in frame.lines if line.label in ABOUT_THE_PAPER]
    lines += front.lines(Label.FOOTNOTE)
    text = front.layout.text(lines)
    metadata = _source([*(line.text for line in lines), text], text)
    stamps = (ARXIV.match(line.text) for line in front.lines() if line.label is not Label.REFERENCE)
    metadata.arxiv_id = next((stamp[1] for stamp in stamps if stamp), None)
    metadata.doi = _doi(front)
    metadata.license = _licence(front)
    return metadata


def _source(texts: list[str], everything: str) -> Metadata:
    """From the running head or "cite as" line that is printed most often."""
    found = Counter(
        tuple(match.group("journal", "year", "volume", "issue", "first", "last"))
        for text in texts
        if (match := next(filter(None, (pattern.search(text) for pattern in SOURCE_LINES)), None))
    )
    journal, year, volume, issue, first, last = max(
        found, key=found.__getitem__, default=(None,) * 6
    )
    if not found:
        volume, issue = (_first(pattern, everything) for pattern in (VOLUME, NUMBER))
        first, last = pages.groups() if (pages := PAGES.search(everything)) else (None, None)
    year = year or next(filter(None, (_first(pattern, everything) for pattern in DATED)), None)
    return Metadata(
        journal=journal,
        year=int(year) if year else None,
        volume=volume,
        issue=issue if volume else None,
        first_page=first,
        last_page=last,
    )


def _first(pattern: re.Pattern[str], text: str) -> str | None:
    match = pattern.search(text)
    return match[1] if match else None


def _doi(front: Front) -> str | None:
    """The paper's own DOI is on its first page or in its running heads, not in its prose."""
    votes: dict[str, float] = {}
    for frame in front.layout.frames:
        opening = not front.frames or frame.page <= front.frames[0].page
        for i, line in enumerate(frame.lines):
            if "10." in line.text and (weight := _doi_weight(line, opening)):
                around = frame.lines[max(i - 1, 0) : i + 2]
                text = front.layout.text(frame.lines[i : i + 2])
                foreign = OTHER_WORK.search(
                    " ".join(x.text for x in around[:2] if x.cluster == line.cluster)
                )
                for doi in find_dois(text):
                    if doi[:7] in line.text and not (foreign and doi.startswith(DATA_REGISTRIES)):
                        doi = PART_OF_PAPER.sub("", doi)
                        votes[doi] = votes.get(doi, 0) + weight / (4 if foreign else 1)
    stated = fold(" ".join(front.layout.pdf.info.values()))
    best = max(votes, key=lambda doi: votes[doi] + 2 * (fold(doi) in stated), default=None)
    return best if best and (votes[best] >= 0.5 or fold(best) in stated) else None


def _doi_weight(line: Line, on_first_page: bool) -> float:
    if line.label in ABOUT_THE_PAPER:
        return 2 if on_first_page else 1 if line.label is Label.FURNITURE else 0.5
    if line.label is Label.REFERENCE or not on_first_page:
        return 0
    alone = line.text.lower().startswith(("doi", "https://doi", "http://dx.doi"))
    return 1 if alone or line.label is not Label.PARAGRAPH else 0.25


def _licence(front: Front) -> str | None:
    """An SPDX-style name, such as CC-BY-NC-4.0; without a version if none is printed."""
    frames = [*front.frames[:2], *front.frames[2:][-2:]]
    lines = (line for frame in frames for line in frame.lines if line.label is not Label.CAPTION)
    text = "".join(line.text for line in lines).replace(" ", "").lower()
    names = []
    for match in CREATIVE_COMMONS.finditer(text):
        terms = (match["terms"] or match["short"] or match["words"]).removeprefix("attribution")
        version = match["version"] or match["number"] or match["edition"]
        parts = [term for term, pattern in TERMS.items() if re.search(pattern, terms)]
        names.append((version is None, "-".join(["CC-BY", *parts, *filter(None, [version])])))
    return min(names, key=lambda name: name[0])[1] if names else None
