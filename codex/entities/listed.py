"""Mentions that the vocabularies find by themselves."""

import re
from collections.abc import Iterator

from codex.entities.field import is_everyday
from codex.entities.gazetteer import Match
from codex.entities.reading import Mention, Reading

# The share of each type's mentions that overlap an annotated one in a public corpus: see
# docs/benchmarks.md. Where a name has several types, the first one here counts.
SCORES = {"cell_line": 0.95, "cell_type": 0.77, "protein": 0.91, "species": 0.72, "location": 0.8}
TERM_SCORES = {  # of a term that means nothing else, and of one that may
    "algorithm": (0.99, 0.93),
    "corpus": (0.92, 0.71),
    "performance": (0.98, 0.9),
    "software": (0.87, 0.83),
    "task": (0.93, 0.75),
}
MEAN_TERM_SCORES = (0.93, 0.83)
# Without a digit, a gene's symbol is far more often some other acronym: CAT, SDS, NHS.
GENE_SYMBOL = re.compile(r"(?:CD|[A-Z]{2}\d|[A-Z]{3,})\d[A-Z\d]*")
NAME = re.compile(r"[^\W\d_]{3}|IL")  # with fewer letters, a match is chance: `F 2`, `al1`
# A name before a year is an author's.
CITED = re.compile(r" et al|,? \(?(?:19|20)\d\d\)")
VERB = re.compile(r"(?i:recall)(?: that| from| the|,? however| also)\b")
YEAR = re.compile(r"[ -]?['’]?(?:19|20)?\d\d\b")


def listed_names(reading: Reading) -> Iterator[Mention]:
    """MeSH's species, proteins and cells."""
    for match in reading.matches:
        if (entity_type := _type_of(match, reading)) and entity_type != "location":
            yield Mention(match.first, match.stop, entity_type, SCORES[entity_type])


def listed_places(reading: Reading) -> Iterator[Mention]:
    for match in reading.matches:
        if (
            "location" in match.classes
            and _type_of(match, reading) == "location"
            and not is_everyday("misleading", "location", reading.text(match))
        ):
            yield Mention(match.first, match.stop, "location", SCORES["location"])


def listed_terms(reading: Reading, computing: bool) -> Iterator[Mention]:
    """Terms of computing and research, the ambiguous ones only in a paper on computing."""
    for match in reading.terms:
        for entity_type, needs, case in (name.split(".") for name in sorted(match.classes)):
            if (needs == "nothing" or (computing and needs == "computing")) and _is_as_listed(
                match, case, reading
            ):
                score = TERM_SCORES.get(entity_type, MEAN_TERM_SCORES)[needs == "computing"]
                mention = Mention(match.first, match.stop, entity_type, score)
                yield _with_year(mention, reading) if entity_type == "scientific_event" else mention
                break


def _is_as_listed(match: Match, case: str, reading: Reading) -> bool:
    text = reading.text(match)
    if "=" in text:  # `F=1` has the key of `F1`
        return False
    if case == "initial":
        end = reading.sentence.ends[match.stop - 1]
        return text[0].isupper() and not CITED.match(reading.source, end)
    if case == "any":
        return not VERB.match(reading.source, reading.sentence.span(match.first, match.stop)[0])
    return not (text.islower() or (text.isalpha() and text.istitle()))


def _with_year(event: Mention, reading: Reading) -> Mention:
    start, end = reading.sentence.span(event.first, event.stop)
    year = YEAR.match(reading.source, end, reading.bounds()[1])
    return reading.mention((start, year.end()), event.type, event.score) if year else event


def _type_of(match: Match, reading: Reading) -> str | None:
    classes = match.classes
    if "protein.gene" in classes and GENE_SYMBOL.fullmatch(reading.text(match)):
        return "protein"
    if "species.supplement" in classes and match.stop - match.first > 1:
        return "species"
    if classes.isdisjoint(SCORES) or not NAME.search(text := reading.text(match)) or "=" in text:
        return None
    if "location" in classes and not text.islower():
        return "location"
    if "group" in classes:  # Plants, Stem Cells
        return None
    return next((name for name in SCORES if name in classes and name != "location"), None)
