"""Results in a table: each number under a measure, with what its row, column and caption name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from codex.document import Cell, Entity, Result, Table
from codex.entities.clusters import is_common
from codex.entities.tokens import TOKEN
from codex.kg.names import name_key
from codex.relations.metrics import METRIC, ROLES, bare, short_metrics, split_in_prose, split_of
from codex.relations.subject import Subject, thing

Mentions = Mapping[str, Sequence[Entity]]
"""By passage."""

CITATION = re.compile(
    r"\s*(?:\[[\d,–\- ]+\]|\([^()]*[A-Za-z][^()]* (?:19|20)\d\d[a-z]?\)|[*†‡§∗]+$)"
)
# What stands beside scores without being one.
NO_SCORE = re.compile(
    r"^(?:#|[Nn]o\.|[Nn]$|[pP]$|[pP][- ]val|Δ|∆|±|SD$|SE$|[Ss]td)|\bCI\b|(?i:\b(?:params?"
    r"|parameters|size|year|time|number|count|total|epochs?|layers?|rank|gain|diff|difference"
    r"|improvement|change|cut-?off|threshold|coverage|speed|FLOPs|freq|frequency)\b)"
)
SPLIT = re.compile(
    r"(?i:dev(?:elopment)?|test|train(?:ing)?|valid(?:ation)?|val|avg|average|mean|all)\b"
)
# The header of a column of words says what they are.
HEADINGS = {
    "method": re.compile(
        r"(?i)\b(?:model|method|system|algorithm|approach|classifier|architecture|parser)s?$"
    ),
    "dataset": re.compile(r"(?i)\b(?:data ?sets?|data|corpus|corpora|benchmarks?)$"),
    "task": re.compile(r"(?i)^tasks?$"),
}
MIN_NAME_LENGTH, MAX_LABEL_LENGTH = 3, 80


class Label(NamedTuple):
    """A cell of words, which describes the numbers below it or to its right."""

    cell: Cell
    text: str
    role: str | None  # the field of a result that it fills


def table_results(table: Table, mentions: Mentions, subject: Subject) -> Iterator[Result]:
    worded = [c for c in table.cells if c.quantity is None and any(map(str.isalpha, c.text))]
    short = short_metrics({bare(cell.text) for cell in worded})
    passages = (table.id, *(cell.id for cell in worded))
    scored = (m.type == "performance" for each in passages for m in mentions.get(each, ()))
    words = "\n".join([table.caption or "", *(cell.text for cell in worded)])
    if not (short or any(scored) or METRIC.search(words)):
        return  # as most tables do, before the work of reading them
    labels = [_label(cell, mentions.get(cell.id, ()), short, subject) for cell in worded]
    captioned = _captioned(table, mentions.get(table.id, ()))
    if any(label.role == "metric" for label in labels):
        captioned.pop("metric", None)  # or columns of sizes and times would be taken for it
    elif "metric" not in captioned:
        return
    above: defaultdict[int, list[Label]] = defaultdict(list)
    for label in labels:
        if label.cell.header:
            for col in range(label.cell.col, label.cell.col + label.cell.col_span):
                above[col].append(label)
    beside = _row_labels(table, labels, above)
    for cell in table.cells:
        if cell.quantity and cell.quantity.value is not None and not cell.text.startswith("+"):
            row = [label for label in beside[cell.row] if label.cell.col < cell.col]
            fields = _fields(above[cell.col], row, captioned)
            if "metric" in fields and fields.keys() & {"method", "dataset"}:
                place = {"value": cell.quantity.value, "passage": cell.id}
                yield Result.model_validate(subject.fields | fields | place)


def _label(cell: Cell, mentions: Sequence[Entity], short: set[str], subject: Subject) -> Label:
    text = CITATION.sub("", bare(cell.text)) or cell.text
    roles = [ROLES[mention.type] for mention in mentions if mention.type in ROLES]
    if text in short or ("method" not in roles and ("metric" in roles or METRIC.search(text))):
        return Label(cell, text, "metric")
    # `BERT + SQuAD` is a method, though it names a data set.
    whole = len(roles) == 1 and (cell.header or 2 * len(mentions[0].text) >= len(text))
    return Label(cell, text, roles[0] if whole else subject.role_of(text))


def _row_labels(
    table: Table, labels: Sequence[Label], above: Mapping[int, Sequence[Label]]
) -> defaultdict[int, list[Label]]:
    """Each row's own labels, after that of a row above that has no numbers and heads a group."""
    beside: defaultdict[int, list[Label]] = defaultdict(list)
    for label in labels:
        if not label.cell.header and len(label.text) <= MAX_LABEL_LENGTH:
            heading = " ".join(each.text for each in above.get(label.cell.col, ()))
            role = next((name for name, words in HEADINGS.items() if words.search(heading)), None)
            for row in range(label.cell.row, label.cell.row + label.cell.row_span):
                beside[row].append(label._replace(role=role) if role else label)
    numbered = {cell.row for cell in table.cells if cell.quantity}
    plain = {label.cell.id: label for label in labels}
    group: list[Label] = []
    for row in sorted(beside):
        if row not in numbered:
            # A group's heading is not of the kind that its column's header says.
            found = (plain[label.cell.id] for label in beside[row])
            group = [label for label in found if label.role in ("dataset", "task", "metric")]
        else:
            beside[row] = [*group, *beside[row]]
    return beside


def _captioned(table: Table, mentions: Sequence[Entity]) -> dict[str, str]:
    """The fields for which the caption names one thing."""
    names: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for mention in mentions:
        if mention.type in ROLES:
            same = thing(mention)
            names[ROLES[mention.type]].setdefault(same, mention.text)
    if "metric" not in names:
        names["metric"] = {name_key(name): name for name in METRIC.findall(table.caption or "")}
    single = {role: next(iter(found.values())) for role, found in names.items() if len(found) == 1}
    return single | split_in_prose(table.caption or "")


def _fields(
    column: Sequence[Label], row: Sequence[Label], captioned: Mapping[str, str]
) -> dict[str, str]:
    """Labels of no known kind are the method if they head the row, or else the data set."""
    if any(NO_SCORE.search(label.text) for label in column if not label.role):
        return {}
    if all(any(label.role == "metric" for label in each) for each in (column, row)):
        return {}  # one measure against another, as in a table of correlations
    fields = {label.role: label.text for label in (*column, *row) if label.role}
    rest_of_row, rest_of_column = (
        [label.text for label in labels if not label.role and not SPLIT.match(label.text)]
        for labels in (row, column)
    )
    if rest_of_row and not any(label.role == "method" for label in row):
        named = " ".join(rest_of_row)
        if "method" in fields:  # the column's, which the headers below it narrow down
            named += f" ({' '.join([fields['method'], *rest_of_column])})"
            rest_of_column = []
        fields["method"] = named
    elif "method" not in fields and [label.role for label in row] == ["task"]:
        fields["method"] = fields.pop("task")  # a system named after what it does
    elif "method" not in fields and rest_of_column and row:
        fields["method"] = rest_of_column.pop()
    # A column that the caption's measure fills may be one method's, unless the rows are known ones.
    roles = {label.role for label in column} | {
        label.role for label in row if label.role == "method"
    }
    if "method" in fields and roles & {"metric", "method"}:
        for name in filter(_is_name, rest_of_column[-1:]):
            fields.setdefault("dataset", name)
    return {**captioned, **fields, **split_of(" ".join(label.text for label in column))}


def _is_name(header: str) -> bool:
    """`Zorbs` or `Spanish (test)`, but not `Labeled` or `Gold`."""
    word = TOKEN.findall(header)[0]
    return len(word) >= MIN_NAME_LENGTH and word[0].isupper() and not is_common(word)
