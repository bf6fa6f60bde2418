"""Names that the words around them give a type: `the Zorb corpus`, `we propose ZorbNet`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from codex.entities.abbreviations import Definition
from codex.entities.clusters import is_coined, is_common, is_language
from codex.entities.cues import cue_words, head_types
from codex.entities.reading import Mention, Reading

SCORE, PROGRAM_SCORE = 0.89, 0.98  # the shares that are right: see docs/benchmarks.md

WORD = r"[A-Z][\w+]*(?:[-–/][\w+]+)*"
NAME = rf"{WORD}(?: (?:{WORD}|\d{{2,4}}\b)){{0,3}}"
TITLE = rf"{WORD}(?: (?:(?:of|and|in|for|the|on|&) ){{0,2}}{WORD}){{0,9}}"
COINED = r"[A-Za-z][\w+]*[A-Z\d][\w+]*(?:-[\w+]+)*|[A-Z][a-z]+(?:-[\w+]+)*"
PROGRAM = r"[A-Za-z][\w+]*(?:-[\w+]+)*"
PROGRAM_PHRASES = [
    rf"(?:[Tt]he|[Uu]sing|in|with) ({PROGRAM})®?©? (?:software|(?:R )?package|tool(?:box|kit))\b",
    rf"(?:(?:R|Python|Bioconductor|Julia) (?:package|library)|the (?:program|software)) [‘“'\"]?"
    rf"({PROGRAM})(?=[’”'\",.]| [(\[v\d])",
    rf"(?:[Uu]sing|used|in|with) ({PROGRAM}),? \(?(?:[Vv]ersion|v\.?|release) ?\d",
    rf"({PROGRAM})\)? (?:is|was|has been) (?:an? (?:[\w-]+,? ){{0,4}}"
    r"(?:software|package|tool|program)\b|(?:implemented|written) (?:in|as)"
    r"|(?:freely )?(?:available|distributed|released) (?:at|from|under|as))",
    rf"({PROGRAM})(?:: |, | [–—-] )(?:[Aa]n? (?:[\w-]+,? ){{0,4}}|[Oo]pen-source )"
    r"(?i:software|package|tool(?:kit|box)?|program|library|web server|plug-?in)\b",
    rf"({PROGRAM})(?:,| \()? ?(?:freely )?available (?:at|from) (?:https?:|www\.)",
]
AFTER_WORD = r"(?<![\w\-–’'])"


class Phrase(NamedTuple):
    cue: str
    type: str
    pattern: re.Pattern[str]  # its first group is the name
    computing_only: bool = False


PHRASES = [
    Phrase(cue, entity_type, re.compile(AFTER_WORD + pattern), computing_only)
    for cue, entity_type, pattern, computing_only in [
        (
            "event",
            "scientific_event",
            rf"((?:\d+(?:st|nd|rd|th) )?(?:{WORD} ){{0,4}}"
            rf"(?:Conference|Workshop|Symposium|Congress) (?:on|of|for) (?:the )?{TITLE})",
            False,
        ),
        (
            "team",
            "research_team",
            rf"((?:{WORD} ){{1,5}}(?:(?:Research|Working|Study) Group|Lab|Team|Collaboration"
            r"|Consortium))\b",
            False,
        ),
        (
            "hardware",
            "artifact",
            r"((?:NVIDIA|Nvidia|Intel|AMD|GeForce)®?"
            r"(?: (?![CG]PU|Corp|Inc)(?:[A-Z]|i\d|\d{3})[\w®-]*){1,4})",
            False,
        ),
        *(("program", "software", pattern, False) for pattern in PROGRAM_PHRASES),
        ("corpus", "corpus", rf"[Tt]he ({NAME}) (?:data ?set|corpus|database|treebank)\b", False),
        ("corpus", "corpus", rf"({NAME}) (?:data ?sets?|corpus|benchmark|treebank)\b", True),
        ("method", "algorithm", rf"({NAME}(?:['’]s)? algorithm)\b", False),
        (
            "method",
            "algorithm",
            rf"[Tt]he ({NAME}) (?:method|model|classifier|parser|tagger|network|estimator"
            r"|optimi[sz]er|solver|architecture|protocol|heuristic|sampler)\b",
            True,
        ),
    ]
]
COINAGE = re.compile(
    rf"\b(?:[Ww]e (?:have )?(?:propose|present|introduce|develop|describe|create)"
    rf"(?:d|ed)? (?:an? [a-z]+, )?({COINED})(?=[,:] an? | [(–—-])"
    rf"|(?:called|named|dubbed|termed) ({COINED})(?=[,.;]| [a-z(]))"
)
KINDS = {
    "corpus": r"data ?set|corpus|benchmark",
    "software": r"library|package|tool(?:kit|box)?|software|compiler|program|server|plug-?in",
    "algorithm": r"algorithm|method|model|approach|architecture|network|framework|technique|system",
}
KIND = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in KINDS.items()))


def phrase_mentions(reading: Reading, computing: bool) -> Iterator[Mention]:
    for cue, entity_type, pattern, computing_only in PHRASES:
        if cue in reading.cues and (computing or not computing_only):
            for match in reading.find(pattern):
                mention = reading.mention(match.span(1), entity_type, SCORE)
                if entity_type == "software":
                    yield from [mention._replace(score=PROGRAM_SCORE)] * is_coined(match[1])
                elif named := _without_opening(mention, reading):
                    yield named
    if "coinage" in reading.cues:
        yield from (m for m in _coined(reading) if computing or m.type == "software")


def defined_mentions(reading: Reading, defined: Iterable[Definition]) -> Iterator[Mention]:
    """Long forms by their last word, as in `deep zorb network (DZN)`."""
    opening, closing = reading.bounds()
    for _, long, end in defined:
        if opening <= end - len(long) < end <= closing:
            first, stop = reading.sentence.tokens(end - len(long), end)
            if entity_type := type_by_head(reading.keys(first, stop)):
                yield Mention(first, stop, entity_type, SCORE)


def type_by_head(keys: Sequence[str]) -> str | None:
    """What a name's last word says that it is. Most networks are of sensors, roads or people."""
    if keys[-1] == "network" and cue_words("learning").isdisjoint(keys):
        return None
    return head_types().get(keys[-1])


def _without_opening(mention: Mention, reading: Reading) -> Mention | None:
    """The first word of a sentence has a capital without being a name. A letter is a variable."""
    words = reading.sentence.words
    opens = (
        mention.first == 0 or words[mention.first - 1] in ":.“(" or words[mention.first] == "The"
    )
    if opens and is_common(words[mention.first]):
        mention = mention._replace(first=mention.first + 1)
    rest = words[mention.first : mention.stop]
    named = any(len(word) > 1 and not word.islower() and not word.isdigit() for word in rest)
    return mention if named and rest[0][0].isalnum() and not is_language(" ".join(rest)) else None


def _coined(reading: Reading) -> Iterator[Mention]:
    """What is coined is of the kind that the nearest noun says."""
    kinds = list(reading.find(KIND))
    for match in reading.find(COINAGE):
        if kinds and len(match[match.lastindex or 0]) > 1:
            start, end = match.span(match.lastindex or 0)
            nearest = min(kinds, key=lambda kind: abs(kind.start() - start))
            yield reading.mention((start, end), str(nearest.lastgroup), SCORE)
