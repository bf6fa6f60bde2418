"""The fields of a printed reference."""

import re
from collections import defaultdict
from functools import cache
from itertools import pairwise

from codex.article.identifiers import YEAR, find_dois
from codex.article.names import ORGANISATION, cited_people
from codex.article.references.features import KIND, TEMPLATES, Span, tokenize
from codex.article.references.habits import tag_list
from codex.article.references.location import read_location
from codex.document import Reference
from codex.learn.crf import Crf
from codex.learn.modelfile import load_model
from codex.resources import shipped

SAME_AUTHORS = re.compile(r"(?:[—―⸺⸻]+|[-–_](?:\s?[-–_])+|(?:Idem|Id\.)(?!\w))[\s.,:]*")
LEAD_IN = re.compile(
    r"(?:[*•]+\s?|(?:See|Cf\.)(?: also|,? e\.g\.|,? for example)?,? (?![A-Z][.,]))?"
)
# Not the digits of an identifier; "c2013" is a copyright date.
A_YEAR = re.compile(rf"(?<![\d/A-Zabd-z])(?<!\d[.-])(?<!\w-){YEAR}(?!\d|\.\d{{4}})")
IN_A_RANGE = re.compile(r"\d{4}[-–]\d\d(?![-–]\d)|[Vv]ol\. ?\d{4}")
MEDIUM = re.compile(r"\s*\[(?:Internet|J|M|C|D|[Oo]nline|in \w+)\]?$")
FIRST_SENTENCE = re.compile(r"(.{10,150}?)[.:] (?=\S+ \S+)")
SERIES = re.compile(r"(\.? [A-F])(\d{1,4})\b")  # the B of "Phys. Lett. B734"
BRACKETS = (("(", ")"), ("[", "]"))
LONGEST_ENTRY = 4000  # characters that are parsed; the rest is kept in `raw` alone


@cache
def shipped_crf() -> Crf:
    return Crf(load_model(shipped("models", "references.npz"), KIND), TEMPLATES)


def parse_references(entries: list[str], crf: Crf | None = None) -> list[Reference]:
    """Parse the entries of one list, given without their numbers."""
    if not entries:
        return []
    # The model never saw a dash for "the same authors", so it is shown a name in its place.
    dashes = [SAME_AUTHORS.match(entry) for entry in entries]
    texts = [
        f"Same, A. {entry[dash.end() :]}" if dash else LEAD_IN.sub("", entry, count=1)
        for entry, dash in zip(entries, dashes, strict=True)
    ]
    tokenized = [tokenize(text[:LONGEST_ENTRY]) for text in texts]
    taggings = tag_list(crf or shipped_crf(), [columns for _, columns in tokenized])
    references: list[Reference] = []
    for i, ((tokens, _), tags) in enumerate(zip(tokenized, taggings, strict=True)):
        reference = _reference(entries[i], texts[i], _spans(tokens, tags))
        if dashes[i]:
            reference.authors[:1] = references[-1].authors if references else []
        references.append(reference)
    return references


def _spans(tokens: list[Span], tags: list[str]) -> dict[str, list[Span]]:
    spans: dict[str, list[Span]] = defaultdict(list)
    starts = [i for i, (a, b) in enumerate(pairwise([" ", *tags])) if not a.endswith(b)]
    for first, stop in pairwise([*starts, len(tags)]):
        spans[tags[first].removeprefix("B-")].append((tokens[first][0], tokens[stop - 1][1]))
    return spans


def _reference(raw: str, text: str, spans: dict[str, list[Span]]) -> Reference:
    _free_organisation(text, spans)
    journal = _phrase(text, spans["journal"][-1:] or spans["book"])
    location = read_location(text, spans)
    if spans["journal"] and (series := SERIES.match(text, spans["journal"][-1][1])):
        journal, location = journal + series[1], location._replace(volume=series[2])
    return Reference(
        raw=raw,
        # An edited book is cited by its editors.
        authors=cited_people(_names(text, spans["author"] or spans["editor"])),
        title=_phrase(text, spans["title"]) or None,
        journal=re.sub("^[Ii]n:? ", "", journal) or None,
        year=_year(text, spans["date"]),
        doi=next(iter(find_dois(text)), None),
        **location._asdict(),
    )


def _free_organisation(text: str, spans: dict[str, list[Span]]) -> None:
    """An organisation that heads the entry, or ends a list of people, reads much like a title."""
    if not spans["title"]:
        return
    (start, end), authors = spans["title"][0], spans["author"]
    if authors and not text[:start].endswith((", ", "; ", "et al. ")):
        return
    sentence = FIRST_SENTENCE.match(text, start, end)
    name = sentence[1] if sentence else text[start:end] if len(spans["title"]) > 1 else ""
    small = sum(word.islower() and len(word) > 3 for word in name.split())
    if (
        small <= 1
        and ORGANISATION.search(name)
        and not (authors and ":" in text[start:][: len(name) + 1])
    ):
        spans["author"] = [(authors[0][0] if authors else start, start + len(name))]
        spans["title"][:1] = [(sentence.end(), end)] if sentence else []


def _year(text: str, dates: list[Span]) -> int | None:
    """One in a date rather than any other; one that stands alone rather than in a range."""
    years = [
        (
            IN_A_RANGE.search(text, max(match.start() - 6, 0), match.end() + 3) is not None,
            not any(start <= match.start() < end for start, end in dates),
            match.start(),
            int(match[0]),
        )
        for match in A_YEAR.finditer(text)
    ]
    return min(years)[-1] if years else None


def _names(text: str, spans: list[Span]) -> str:
    """The first span, with the stop of its last initial."""
    for start, end in spans:
        initial = text[end - 2 : end - 1] in " .-" and text[end : end + 1] == "."
        return text[start : end + initial]
    return ""


def _phrase(text: str, spans: list[Span]) -> str:
    """The first span, with the marks around it that belong to it."""
    if not spans:
        return ""
    start, end = spans[0]
    for opening, closing in BRACKETS:
        balance = text.count(opening, start, end) - text.count(closing, start, end)
        if balance > 0 and (close := text.find(closing, end, end + 3)) >= 0:
            end = close + 1
        elif balance < 0 and text[start - 1 : start] == opening:
            start -= 1
    return MEDIUM.sub("", text[start : end + (text[end : end + 1] in ("?", "!", "+"))])
