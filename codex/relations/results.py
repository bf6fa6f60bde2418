"""The scores that a paper reports: method, task, data set, metric and value."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from codex.document import Document, Entity, Passage, Result
from codex.entities.numbers import VALUE, quantity_of
from codex.entities.tokens import sentence_bounds
from codex.relations.metrics import METRIC, ROLES, split_in_prose
from codex.relations.subject import Subject
from codex.relations.table_results import table_results

# `An F1 score of about 91.2`, `AUC = 0.91`, `the accuracy on MNIST was 99%`.
METRIC_TO_VALUE = re.compile(
    r"\)?(?: \([\w -]{1,12}\))?(?: (?:scores?|values?|rates?))?"
    r"(?: (?:of|on|for) (?:[^\W\d][\w-]* ){0,3}?[^\W\d][\w-]*(?= (?:is|was|reache[sd])))?"
    r"(?: from [\d.]+%?(?= to ))?(?: (?:of|is|was|reache[sd]|to) | ?[=:] ?| \(| )"
    r"(?:about |approximately |only |up to )?"
)
# `88.1% joint goal accuracy`, but not `3% higher accuracy` or `size 8 gives an accuracy`.
VALUE_TO_METRIC = re.compile(
    r" |(?:(?<=%)|(?<=\.\d)|(?<=\.\d\d)) "
    r"(?:(?!(?:an?|the|and|or|to|in|of|on|for|with|at|times|more|less|worse|\w+er) )[a-z]+ ){1,2}"
)
COMPARISON = re.compile(
    r"\b(?:improv|surpass|outperform|exceed|beat|boost|gain)\w*|\b(?:increase|decrease|drop)s? of"
)
FORMER_VALUE = re.compile(r"(?<=from )[\d.]+%? to ")
ATTAINMENT = re.compile(r"\b(?:achiev|reach|obtain|attain|yield|scor|to |with |at |is |was )|\(")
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
LIST_JOINER = re.compile(r"(?:,? and|,)(?: the)? ")
UNREAL = re.compile(r"\b(?:not|never|would|if)\b|n['’]t\b")
OURS = re.compile(r"\b(?:[Oo]ur|[Ww]e|[Tt]he proposed)\b")
OUR_SYSTEM = re.compile(
    r"\b(?:[Oo]ur|[Tt]he proposed) (?:[\w+-]+ ){0,3}?"
    r"(?:model|system|method|approach|parser|tagger|classifier|network|algorithm|ensemble)\b"
)
COMPOUND = re.compile(r"\w+(?:[-+][A-Z\d]\w*)+")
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
    subject = Subject(document.entities)
    cells = {cell.id for table in document.tables for cell in table.cells}
    return [
        *(
            result
            for passage in document.passages()
            if passage.id in mentions and passage.id not in cells
            for result in _passage_results(passage, mentions[passage.id], subject)
        ),
        *(
            result
            for table in document.tables
            for result in table_results(table, mentions, subject)
        ),
    ]


def _passage_results(
    passage: Passage, mentions: Sequence[Entity], subject: Subject
) -> Iterator[Result]:
    text, waiting = passage.text, list(reversed(mentions))
    for start, end in pairwise(sentence_bounds(text)):
        inside = []
        while waiting and waiting[-1].start < end:
            inside.append(waiting.pop())
        if inside and end - start <= MAX_SENTENCE_LENGTH and not UNREAL.search(text, start, end):
            yield from _sentence_results(passage, start, end, inside, subject)


def _sentence_results(
    passage: Passage, start: int, end: int, mentions: Sequence[Entity], subject: Subject
) -> Iterator[Result]:
    text = passage.text
    metrics = {match.start(): match.end() for match in METRIC.finditer(text, start, end)} | {
        mention.start: mention.end for mention in mentions if mention.type == "performance"
    }
    values = list(_values(text, start, end)) if metrics else []
    if "respectively" in text[start:end]:
        readings = _in_order(text, values, metrics, mentions)
    else:
        readings = [(value, _metric_of(value, metrics), {}) for value in values]
    for value, metric, own in readings:
        quantity = quantity_of(value[0])
        if not metric or not quantity or quantity.value is None or quantity.comparator:
            continue
        if quantity.unit not in (None, "%") or _is_margin(text[start : value.start()]):
            continue
        named = {
            "method": _method(start, value, mentions),
            "task": _setting("task", value, mentions),
            "dataset": _setting("dataset", value, mentions),
            **own,
        }
        if named["method"] or named["dataset"]:
            fields = subject.fields | {role: name for role, name in named.items() if name}
            place = {"passage": passage.id, "start": value.start(), "end": value.end()}
            score = {"metric": metric, "value": quantity.value}
            yield Result.model_validate(fields | split_in_prose(text[start:end]) | score | place)


def _in_order(
    text: str, values: Sequence[re.Match[str]], metrics: dict[int, int], mentions: Sequence[Entity]
) -> list[tuple[re.Match[str], str | None, dict[str, str]]]:
    """One list of values, each with its measure and its own name from the one list as long."""
    if len(values) < 2 or not _is_list(text, [value.span() for value in values]):
        return []
    spans = defaultdict(list)
    for mention in mentions:
        spans[ROLES[mention.type]].append((mention.start, mention.end))
    spans["metric"] = sorted(metrics.items())
    roles = [role for role in spans if len(spans[role]) == len(values)]
    metric = _metric_of(values[0], metrics) or _metric_of(values[-1], metrics)
    if len(roles) != 1 or not metric or not _is_list(text, spans[roles[0]]):
        return []
    listed = zip(values, (text[start:end] for start, end in spans[roles[0]]), strict=True)
    if roles == ["metric"]:
        return [(value, name, {}) for value, name in listed]
    return [(value, metric, {roles[0]: name}) for value, name in listed]


def _is_list(text: str, spans: Sequence[tuple[int, int]]) -> bool:
    return all(LIST_JOINER.fullmatch(text, a[1], b[0]) for a, b in pairwise(spans))


def _values(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """What `improves from 35.9 to 59.4` has its last value, and is no range."""
    for value in VALUE.finditer(text, start, end):
        former = FORMER_VALUE.match(text, value.start())
        if former and COMPARISON.search(text, start, value.start()):
            yield VALUE.match(text, former.end(), end) or value
        else:
            yield value


def _is_margin(before: str) -> bool:
    """`It beats BERT by 0.9 EM and 1.2 F1` has no score, but `... with 91.2 F1` has."""
    comparisons = [match.end() for match in COMPARISON.finditer(before)]
    return bool(comparisons) and not ATTAINMENT.search(before, comparisons[-1])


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


def _setting(role: str, value: re.Match[str], mentions: Sequence[Entity]) -> str | None:
    """A data set or task is mostly named just after its score."""
    named = [mention for mention in mentions if ROLES[mention.type] == role]
    before = [mention for mention in named if mention.end <= value.start()]
    return next((each.text for each in (*_after(value, TO_SETTING, named), *before[::-1])), None)


def _method(start: int, value: re.Match[str], mentions: Sequence[Entity]) -> str | None:
    """A method is mostly named before its score. `start` is that of the sentence."""
    text = value.string
    named = [mention for mention in mentions if ROLES[mention.type] == "method"]
    before = [  # a rival or a part of the authors' own method is not what scored
        mention
        for mention in named
        if mention.end <= value.start()
        and not RIVAL.search(text, max(0, mention.start - LOOK_BACK), mention.start)
        and not OURS.search(text, mention.end, value.start())
    ]
    for mention in (*_after(value, TO_METHOD, named), *before[::-1]):
        return _whole_name(text, mention)
    return next(reversed(OUR_SYSTEM.findall(text, start, value.start())), None)


def _after(value: re.Match[str], lead: re.Pattern[str], named: Sequence[Entity]) -> list[Entity]:
    return [each for each in named if lead.fullmatch(value.string, value.end(), each.start)]


def _whole_name(text: str, mention: Entity) -> str:
    """`SDT-LSTM`, where only `LSTM` is a known name."""
    words = COMPOUND.finditer(text, max(0, mention.start - LOOK_BACK), mention.end + LOOK_BACK)
    whole = (
        word[0] for word in words if word.start() <= mention.start and mention.end <= word.end()
    )
    return next(whole, mention.text)
