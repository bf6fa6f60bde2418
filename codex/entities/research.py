"""What papers of any field name: software, funders, people, bodies and places."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import prod

from codex.entities.clusters import is_coined, is_common
from codex.entities.gazetteer import classes_of
from codex.entities.reading import Mention, Reading
from codex.entities.tagger import likeliest, shipped_tagger

MIN_HINT, MIN_SCORE_OF_WORDS = 0.2, 0.75
MIN_SCORE = {"software": 0.5, "version": 0.35, "funding": 0.4, "grant_number": 0.4}
MIN_SCORE_OF_OTHERS = 0.6
MIN_SCORE_OF_NAMES = {"person": 0.8, "organisation": 0.7, "location": 0.7, "misc": 0.85}

# `Supported by` alone is as often followed by evidence or by a beam.
FUNDED = re.compile(
    r"\b(?:[Ff]und(?:s|ed|ing|ers?)?|[Gg]rants?|[Ff]inanc(?:ial|ially|ed)|[Ss]ponsor\w*|[Tt]hanks?"
    r"|[Ff]ellowships?|[Ss]cholarships?|acknowledges?|grateful(?:ly)?|indebted|[Aa]wards?)\b"
    r"|(?:[Ww]ork|[Rr]esearch|[Ss]tudy|[Pp]roject|[Pp]aper|[A-Z]\.?) (?:\w+ ){1,4}supported"
    r"|Supported|supported (?:\w+ ){1,3}(?:the )?[A-Z]\w+ ?[A-Z]"
)
YEARS = re.compile(r"(?:19|20)\d\d(?:[-–](?:19|20)\d\d)?")
VERSION = re.compile(
    r",? \(?(?:(?:software|package),? )?\(?(?:(?:[Vv]ersion|[Vv]er\.?|[Rr]elease|[Vv]\.?) ?"
    r"(R?\d+(?:\.\d+)*[a-z]?)|(\d+(?:\.\d+)+|R20\d\d[ab]))\b(?![.,]\d| ?%)"
)
VERSION_SCORE = 0.99
CITATION = re.compile(
    r"(?:(?:,| and| &) [A-Z][\w-]+)*(?: et al|(?:['’]s)?,? ?[(\[]?(?:(?:19|20)\d\d|\d+[\],]))"
)
WORDLIKE = re.compile(r"[A-Z][a-zà-ÿ]{2}")
CAMEL = re.compile(r"[A-Z]\w*[A-Z]\w+|[A-Z]\w+[A-Z]")
DOCUMENT = re.compile(
    r"\b(?:Guide(?:lines?)?|Manual|Exam(?:ination)?|Test|Scale|Index|Inventory|Questionnaire|Kit)\b"
)
COUNTRY_CODES = frozenset(["USA", "UK"])


def may_name_software(reading: Reading) -> bool:
    listed = any(name.startswith("software") for term in reading.terms for name in term.classes)
    return listed or ("software" in reading.cues and _has_capital(reading))


def may_name_funder(reading: Reading) -> bool:
    return "funding" in reading.cues and any(reading.find(FUNDED))


def software_mentions(paper: Sequence[Reading]) -> Iterator[tuple[Reading, Mention]]:
    """Programs, their versions and their makers."""
    chosen = [reading for reading in paper if reading.is_prose and may_name_software(reading)]
    found = shipped_tagger("software").candidates(chosen, MIN_HINT) if chosen else []
    for reading, candidates in zip(chosen, _pooled(found, chosen), strict=True):
        mentions = [m for m in likeliest(candidates) if _is_likely(m) and not _is_word(m, reading)]
        if any(mention.type == "software" for mention in mentions):
            yield from ((reading, mention) for mention in mentions)


def _pooled(found: list[list[Mention]], chosen: Sequence[Reading]) -> Iterator[list[Mention]]:
    """A coined name is a program if several sentences hint that it is."""
    hints: defaultdict[str, list[float]] = defaultdict(list)
    for reading, mentions in zip(chosen, found, strict=True):
        for mention in mentions:
            if mention.type == "software" and CAMEL.fullmatch(name := reading.text(mention)):
                hints[name].append(mention.score)
    chances = {name: 1 - prod(1 - each for each in scores) for name, scores in hints.items()}
    for reading, mentions in zip(chosen, found, strict=True):
        yield [
            m._replace(score=chances.get(reading.text(m), m.score)) if m.type == "software" else m
            for m in mentions
        ]


def _is_word(mention: Mention, reading: Reading) -> bool:
    """`Structure`, `R` and `windows` are programs only on good evidence."""
    text = reading.text(mention)
    plain = len(text) == 1 or (text.islower() and not is_coined(text))
    return mention.type == "software" and plain and mention.score < MIN_SCORE_OF_WORDS


def versions(reading: Reading) -> Iterator[Mention]:
    """The number after a program's name."""
    for mention in reading.mentions:
        if mention.type == "software":
            end = reading.sentence.ends[mention.stop - 1]
            if match := VERSION.match(reading.source, end, reading.bounds()[1]):
                yield reading.mention(match.span(match.lastindex or 0), "version", VERSION_SCORE)


def funding_mentions(paper: Sequence[Reading]) -> Iterator[tuple[Reading, Mention]]:
    """Funders and grant numbers, and the people and bodies that are thanked."""
    for reading, mentions in _tagged("funding", may_name_funder, paper):
        for mention in mentions:
            text = reading.text(mention)
            if not _is_likely(mention):
                continue
            if mention.type == "grant_number":
                if any(map(str.isdigit, text)) and not YEARS.fullmatch(text):
                    yield reading, _without_funder(mention, reading)
            else:
                parts = reading.apart(mention)
                yield from ((reading, part) for part in parts if not reading.text(part).islower())


def general_mentions(paper: Sequence[Reading]) -> Iterator[tuple[Reading, Mention]]:
    """People, organisations, places and other proper names. Cited authors are none of them."""
    for reading, mentions in _tagged("general", _has_free_name, paper):
        for mention in mentions:
            if mention.score >= MIN_SCORE_OF_NAMES[mention.type] and _is_name(mention, reading):
                yield reading, mention


def _tagged(
    name: str, wanted: Callable[[Reading], bool], paper: Sequence[Reading]
) -> Iterator[tuple[Reading, list[Mention]]]:
    if chosen := [reading for reading in paper if wanted(reading) and reading.is_prose]:
        yield from zip(
            chosen, shipped_tagger(name).tag(chosen, min(MIN_SCORE.values())), strict=True
        )


def _is_likely(mention: Mention) -> bool:
    return mention.score >= MIN_SCORE.get(mention.type, MIN_SCORE_OF_OTHERS)


def _without_funder(grant: Mention, reading: Reading) -> Mention:
    """`NSF 12345` is a funder and a number, while `NSF-12345` is one number."""
    for term in reading.terms:
        if (
            term.first == grant.first
            and term.stop < grant.stop
            and reading.sentence.gaps[term.stop]
        ):
            return grant._replace(first=term.stop)
    return grant


def _has_capital(reading: Reading) -> bool:
    words = reading.sentence.words
    return not "".join(words[1:]).islower() or not is_common(words[0])


def _has_free_name(reading: Reading) -> bool:
    """Whether a capitalised word is neither in a mention yet, nor only the sentence's first."""
    words = reading.sentence.words.copy()
    for mention in reading.mentions:
        words[mention.first : mention.stop] = [""] * (mention.stop - mention.first)
    return bool(WORDLIKE.search(" ".join(words[1:])))


def _is_name(mention: Mention, reading: Reading) -> bool:
    text = reading.text(mention)
    if text in COUNTRY_CODES:
        return True
    words = reading.sentence.words[mention.first : mention.stop]
    if (
        not WORDLIKE.search(text)
        or not words[-1].isalpha()
        or words[-1].islower()
        or not text[0].isupper()
        or DOCUMENT.search(text)
        or (words[-2:-1] == ["."] and is_common(words[-1]))  # `Hospital A. Among`
    ):
        return False
    if CITATION.match(reading.source, reading.sentence.ends[mention.stop - 1]):
        return "location" in classes_of(text)
    if mention.type == "person":
        return len(words) > 1 and "-" not in words[:2] and "," not in words
    return len(words) > 1 or not is_common(text) or "location" in classes_of(text)
