"""The scores that a paper reports: method, task, data set, metric and value."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from codex.document import Document, Entity, Passage, Result
from codex.entities.numbers import VALUE, quantity_of
from codex.entities.tokens import sentence_bounds
from codex.relations.metrics import METRIC, ROLES
from codex.relations.table_results import table_results

# `An F1 score of about 91.2`, `AUC = 0.91`, `the accuracy on MNIST was 99%`.
METRIC_TO_VALUE = re.compile(
    r"\)?(?: \([\w -]{1,12}\))?(?: (?:scores?|values?|rates?))?"
    r"(?: (?:of|on|for) (?:[^\W\d][\w-]* ){0,3}?[^\W\d][\w-]*(?= (?:is|was|reache[sd])))?"
    r"(?: (?:of|is|was|reache[sd]|to) | ?[=:] ?| \(| )(?:about |approximately |only |up to )?"
)
VALUE_TO_METRIC = re.compile(r" (?:test |overall |average )?")
CHANGE_BEFORE = re.compile(
    r"(?:\bby|\+|\b(?:gain|improvement|increase|decrease|drop|reduction|loss|difference"
    r"|margin)s? (?:of|in)|\bwithin|\bfrom|\bthan)"
    r"(?: (?:about|over|nearly|almost|up to|more than|an?|the))? ?$"
)
CHANGE_AFTER = re.compile(
    r"(?: scores?| points?| absolute)* (?:higher|lower|better|worse|above|below|more|less|gains?"
    r"|improvements?|increase|decrease|drop|reduction|over)\b"
)
# Any other word is a unit that is not known: `a throughput of 600 requests`.
AFTER_SCORE = re.compile(
    r"(?! [a-z])| (?:on|for|in|and|with|at|wh\w+|using|across|but|as|was|is|after|compared|vs)\b"
)
# These pair their lists in an order that the nearest name does not show, or report nothing.
UNSAFE = re.compile(r"\brespectively\b|\b(?:not|never|would|if)\b|n['’]t\b")
OURS = re.compile(r"\b(?:[Oo]ur|[Ww]e|[Tt]he proposed)\b")
RIVAL = re.compile(
    r"\b(?:than|over|outperform\w*|beats?|surpass\w*|compared (?:to|with)|unlike) (?:[\w-]+ ){0,2}$"
)
TO_METHOD = re.compile(r"(?: [\w-]+){0,2} (?:for|with|using) (?:the |an? )?")
TO_SETTING = re.compile(r"(?:(?!,|\bwh|\bbut\b).){0,60}? (?:on|for|in) (?:[\w-]+ ){0,4}")
LOOK_BACK = 40
MAX_SENTENCE_LENGTH = 1000  # a longer one is a table that was read as prose


def find_results(document: Document) -> list[Result]:
    """Those in sentences, then those in tables."""
    mentions: defaultdict[str, list[Entity]] = defaultdict(list)
    for entity in document.entities:
        if entity.type in ROLES:
            mentions[entity.passage].append(entity)
    cells = {cell.id for table in document.tables for cell in table.cells}
    return [
        *(
            result
            for passage in document.passages()
            if passage.id in mentions and passage.id not in cells
            for result in _passage_results(passage, mentions[passage.id])
        ),
        *(result for table in document.tables for result in table_results(table, mentions)),
    ]


def _passage_results(passage: Passage, mentions: Sequence[Entity]) -> Iterator[Result]:
    text, waiting = passage.text, list(reversed(mentions))
    for start, end in pairwise(sentence_bounds(text)):
        inside = []
        while waiting and waiting[-1].start < end:
            inside.append(waiting.pop())
        if inside and end - start <= MAX_SENTENCE_LENGTH and not UNSAFE.search(text, start, end):
            yield from _sentence_results(passage, start, end, inside)


def _sentence_results(
    passage: Passage, start: int, end: int, mentions: Sequence[Entity]
) -> Iterator[Result]:
    text = passage.text
    metrics = {match.start(): match.end() for match in METRIC.finditer(text, start, end)} | {
        mention.start: mention.end for mention in mentions if mention.type == "performance"
    }
    for value in VALUE.finditer(text, start, end) if metrics else ():
        quantity, metric = quantity_of(value[0]), _metric_of(value, metrics)
        if not metric or not quantity or quantity.value is None or quantity.comparator:
            continue
        fields = {role: _nearest(role, value, mentions) for role in ("method", "task", "dataset")}
        if quantity.unit in (None, "%") and (fields["method"] or fields["dataset"]):
            yield Result(
                **fields,
                metric=metric,
                value=quantity.value,
                passage=passage.id,
                start=value.start(),
                end=value.end(),
            )


def _metric_of(value: re.Match[str], metrics: dict[int, int]) -> str | None:
    """The measure beside a number, unless the number is a difference between two scores."""
    text = value.string
    for start, end in sorted(metrics.items(), reverse=True):
        if VALUE_TO_METRIC.fullmatch(text, value.end(), start) or METRIC_TO_VALUE.fullmatch(
            text, end, value.start()
        ):
            opening, closing = min(start, value.start()), max(end, value.end())
            changed = CHANGE_BEFORE.search(text, max(0, opening - LOOK_BACK), opening)
            counted = end < value.end() and not AFTER_SCORE.match(text, closing)
            return (
                None if changed or counted or CHANGE_AFTER.match(text, closing) else text[start:end]
            )
    return None


def _nearest(role: str, value: re.Match[str], mentions: Sequence[Entity]) -> str | None:
    """A method is named before its score, and a data set or task mostly just after it."""
    text = value.string
    named = [mention for mention in mentions if ROLES[mention.type] == role]
    before = [mention for mention in named if mention.end <= value.start()]
    after = [
        mention
        for mention in named
        if mention.start >= value.end() and _leads_to(role, text[value.end() : mention.start])
    ]
    if after:
        return after[0].text
    if role == "method":  # a rival or a part of the authors' own method is not what scored
        before = [m for m in before if not RIVAL.search(text, max(0, m.start - LOOK_BACK), m.start)]
        before = [m for m in before if not OURS.search(text, m.end, value.start())]
    return before[-1].text if before else None


def _leads_to(role: str, gap: str) -> bool:
    return bool((TO_METHOD if role == "method" else TO_SETTING).fullmatch(gap))
