"""Where and when the paper was published."""

import re
from collections import Counter
from collections.abc import Iterator

from codex.article.identifiers import YEAR, last_page
from codex.article.metadata.front import Front
from codex.article.names import fold
from codex.article.passages import passages_of
from codex.article.rows import rows_of
from codex.document import Label, Metadata

MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
WORD = r"[^\W\da-z][^\W\d]*\.?"
JOURNAL = (
    rf"(?<![\w.])(?P<journal>{WORD}"
    rf"(?:(?:[ -]|, (?=\w+ (?:and|&) ))(?:{WORD}:?|of|and|&|at|in|the|for|de|on|-)){{0,10}})"
)
VOLUME = r"(?:(?i:vol(?:ume)?|v)\.? ?)?(?P<volume>[1-9]\d{0,3})"
ISSUE = r"(?: ?\((?P<issue>(?!\d{4})[\w -]{1,9})\)|,? (?i:n[o]?\.|number|issue) ?(?P<no>\d{1,3}))?"
PAGES = (
    r"(?:pp?\. ?)?(?P<first>[A-Za-z]{0,2}\d{1,9})(?: ?[-–—] ?(?P<last>[A-Za-z]?\d{1,6}))?"
    r"(?![\w/]|\.\d)"
)
DATE = rf"(?P<year>{YEAR})"
SOURCES = tuple(
    re.compile(pattern)
    for pattern in (
        rf"{JOURNAL},? \(?{DATE}\)?(?: {MONTH}(?: \d+)?)?[;,:]? ?{VOLUME}{ISSUE} ?[:,] ?{PAGES}",
        rf"{JOURNAL},? {VOLUME}{ISSUE},? \(?{DATE}(?:\),?|,) {PAGES}",
        # Without a year, only an issue, a range or a DOI tells it from an address.
        rf"{JOURNAL}(?:, \w+(?=, v\.))?,? {VOLUME}{ISSUE} ?[:,] ?{PAGES}"
        rf"(?:[,.]? \(?{DATE}|(?(issue)|(?(last)|\.? doi)))",
    )
)
NO_JOURNAL = re.compile(
    rf"(?i)(?:^| ){MONTH}$|\b(?:vol(?:ume)?|no|number|issue|article|received|accepted|published"
    r"|page|trial|street|road|box|fax|tel|issn|copyright|et al)\b"
)
NAMES_A_JOURNAL = re.compile(
    r"(?i:(?:the )?(?:[a-z]+ ){0,3}(?:journal|proceedings|transactions|annals|frontiers))"
    r" (?i:of|on|in) [A-Z][A-Za-z &,-]{3,90}"
    r"|[A-Z][A-Za-z &]{3,50} (?i:journal|letters|reports|communications)"
)
ALONE = {
    "volume": re.compile(r"\b(?:Vol(?:ume)?|VOL(?:UME)?|v)\b\.?\s?([1-9]\d{0,3})\b"),
    "issue": re.compile(r"\b(?:Issue|ISSUE|No|NO|Number|n)\b\.?\s?(\d{1,3})\b"),
}
PAGE_RANGE = re.compile(r"\b(?:pp?\.|[Pp]ages)\s?(\d{1,6})\s?[-–]\s?(\d{1,6})")
DATES = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\bpublished\b\D{{0,30}}(?:\d\d?\D{{1,12}}){{0,2}}({YEAR})\b",
        rf"(?:©|copyright)\D{{0,30}}({YEAR})\b",
        rf"\baccepted\b\D{{0,30}}(?:\d\d?\D{{1,12}}){{0,2}}({YEAR})\b",
        r"(?<![\w/.-])((?:19|20)\d\d)(?![\w/-])",
    )
)
SMALL_PRINT = (Label.METADATA, Label.FURNITURE)


def add_publication(metadata: Metadata, front: Front) -> None:
    """From the running head or "cite as" line that is printed most often.

    A cover sheet counts here: it may be the only page that says where the paper appeared.
    """
    texts = [
        _after_title(text, metadata) for text in _small_print(front) if "ownloaded" not in text
    ]
    everything = " | ".join(texts)
    sources = [match for text in texts if (match := _source(text, metadata))]
    votes = Counter(match["volume"] for match in sources)
    source = max(sources, key=lambda m: (votes[m["volume"]], bool(m["last"])), default=None)
    if source:
        journals = [_journal(m, metadata) for m in sources if m["volume"] == source["volume"]]
        # A line of a wrapped citation has only the end of the name.
        commonest = max(journals, key=journals.count) or ""
        whole = (name for name in journals if name and name.endswith(commonest))
        metadata.journal = max(whole, key=len)
        metadata.volume, metadata.issue = source["volume"], source["issue"] or source["no"]
        metadata.first_page, metadata.last_page = (
            source["first"],
            last_page(source["first"], source["last"]),
        )
    else:
        metadata.journal = _journal_alone(texts)
        if pages := PAGE_RANGE.search(everything):
            metadata.first_page, metadata.last_page = pages.groups()
    volume, issue = (_first(pattern, everything) for pattern in ALONE.values())
    if volume and metadata.volume in (None, volume):
        metadata.volume, metadata.issue = volume, metadata.issue or issue
    years = (_first(pattern, everything) for pattern in DATES)
    year = (source and source["year"]) or next(filter(None, years), None)
    metadata.year = int(year) if year else None


def _small_print(front: Front) -> Iterator[str]:
    layout = front.layout
    frames = [frame for frame in layout.frames if frame.page <= front.frames[0].page + 2]
    heads = ((f, line) for f in frames for line in f.lines if line.label is Label.FURNITURE)
    yield from (row.text for row in rows_of(heads))
    for passage in passages_of(f for f in frames if f.page <= front.frames[0].page):
        if passage.share(*SMALL_PRINT, Label.FOOTNOTE) >= 0.5:
            yield from (line.text for line in passage.lines if line.label is not Label.FURNITURE)
            if len(passage.lines) > 1:
                yield layout.text(passage.lines)
    yield layout.pdf.info.get("Subject", "")[:200]


def _after_title(text: str, metadata: Metadata) -> str:
    """Without the paper's title, whose last words would pass for the start of the journal's."""
    last = re.findall(r"\w+", metadata.title or "")[-1:]
    if last and (end := re.search(rf"(?i)\b{last[0]}\)?[.?]+”? (?=[A-Z])", text)):
        return text[end.end() :]
    return text


def _source(text: str, metadata: Metadata) -> re.Match[str] | None:
    if not re.search(r"\d\)?[:,] ?\D{0,4}\d|\d\) \w?\d", text):
        return None
    text = re.sub(r" ?\| ?", " ", text)
    matches = (match for pattern in SOURCES for match in pattern.finditer(text))
    return next((match for match in matches if _journal(match, metadata)), None)


def _journal(match: re.Match[str], metadata: Metadata) -> str | None:
    """Without the authors that a running head puts before it."""
    words = match["journal"].split()
    families = {fold(author.family) for author in metadata.authors[:2]}
    named = [i + 1 for i, word in enumerate(words[:3]) if fold(word) in families]
    name = " ".join(words[max(named, default=0) :]).strip(" :-")
    is_title = len(name) > 20 and fold(name) in fold(metadata.title or "")
    return None if NO_JOURNAL.search(name) or is_title else name


def _journal_alone(texts: list[str]) -> str | None:
    """A name that says it is a journal's, or the words just before the volume."""
    pieces = [piece.strip() for text in texts for piece in text.split("|")]
    for piece, following in zip(pieces, [*pieces[1:], ""], strict=True):
        heads_volume = following.startswith("Vol") and re.fullmatch(JOURNAL, piece)
        if NAMES_A_JOURNAL.fullmatch(piece) or (heads_volume and not NO_JOURNAL.search(piece)):
            return piece
    return None


def _first(pattern: re.Pattern[str], text: str) -> str | None:
    match = pattern.search(text)
    return match[1] if match else None
