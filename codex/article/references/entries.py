"""A reference list cut into entries: by its numbers or keys, else by its layout."""

import re
from itertools import pairwise
from typing import NamedTuple

from codex.article.marks import RAISED_DIGITS, levelled
from codex.article.references.openings import (
    ALIGNED,
    CLOSED,
    MOST_ROWS,
    OPENS_WITH_A_NAME,
    openings,
)
from codex.article.rows import Row

NUMBER_STYLES = tuple(
    re.compile(pattern + r"\s*")
    for pattern in (
        r"[*•]{0,2}\s?\[\s?(\d{1,4})\s?\]\.?",
        r"[*•]{0,2}\s?(\d{1,4})\s?\.(?!\d)[*•]{0,2}",
        r"\((\d{1,4})\)\.?",
        r"(\d{1,4})\s?[)-]\.?(?!\d)",
        rf"([{RAISED_DIGITS}]{{1,4}})[.)⁾]?",
        r"(\d{1,4})(?=\s|$|[A-Z][a-z])",
    )
)
KEY = re.compile(r"\[([^\W\d][^\[\]]{1,30})\]\s*")
FIRST_YEAR = 1600  # no run of numbers starts at one so high
MOST_SKIPPED = 4  # numbers that may be missing between two entries


class Entry(NamedTuple):
    label: str | None
    rows: list[Row]
    texts: list[str]  # of the rows, without the label


def split_entries(rows: list[Row]) -> list[Entry]:
    labels = printed_labels(rows)
    starts: dict[int, str | None] = {i: levelled(label[1]) for i, label in labels.items()}
    if labels:
        starts |= _unprinted(rows, labels)
    else:
        starts = {i: None for i, opens in enumerate(openings(rows)) if opens}
    entries = []
    for start, stop in pairwise([*sorted(starts), len(rows)]):
        texts = [row.text for row in rows[start:stop]]
        texts[0] = texts[0][labels[start].end() if start in labels else 0 :]
        entries.append(Entry(starts[start], rows[start:stop], [*filter(None, texts)]))
    return [entry for entry in entries if entry.texts]


def _unprinted(rows: list[Row], labels: dict[int, re.Match[str]]) -> dict[int, str | None]:
    """Entries whose numbers were lost, where as many rows look like a start as numbers lack."""
    numbers = [(i, int(n)) for i in sorted(labels) if (n := levelled(labels[i][1])).isdecimal()]
    found: dict[int, str | None] = {}
    for (above, before), (below, after) in pairwise([(-1, 0), *numbers]):
        if after > before + 1:
            firsts = [i for i in range(above + 1, below) if not i or _follows_an_end(rows, i)]
            if len(firsts) == after - before - 1:
                found |= {i: str(number) for number, i in enumerate(firsts, before + 1)}
    return found


def _follows_an_end(rows: list[Row], i: int) -> bool:
    closed, named = CLOSED.search(rows[i - 1].text[-80:]), OPENS_WITH_A_NAME.match(rows[i].text)
    return bool(closed) + bool(named) + rows[i].lines[0].opens >= 3 or (
        bool(closed) and rows[i].lines[0].opens and rows[i - 1].box.x1 < rows[i].box.x1 - 20
    )


def printed_labels(rows: list[Row]) -> dict[int, re.Match[str]]:
    """The number or key at the start of each row that has one."""
    keys = {i: match for i, row in enumerate(rows) if (match := KEY.match(row.text))}
    keyed = {i: m for i, m in keys.items() if re.search(r"\d|^[A-Z][a-z]{0,2}$", m[1])}
    numbered = max((_counted(rows, style) for style in NUMBER_STYLES), key=len)
    best = keys if len(keyed) > len(numbered) and 0 in keys else numbered
    early = min(best, default=0) < max(len(rows) / 3, 1)
    enough = len(best) * MOST_ROWS >= len(rows) and (len(best) > 2 or 0 in best) and early
    return best if enough else {}


def _counted(rows: list[Row], style: re.Pattern[str]) -> dict[int, re.Match[str]]:
    """The longest run of rows that count upwards; a wrapped page number seldom fits into it."""
    matches = {i: match for i, row in enumerate(rows) if (match := style.match(row.text))}
    numbers = {i: int(levelled(match[1])) for i, match in matches.items()}
    best: dict[int, tuple[float, int]] = {}  # the best run up to a number: its score, its last row
    before: dict[int, int] = {}
    for i, number in numbers.items():
        ends = [
            (best[number - step][0] - (step - 1) / 2, best[number - step][1])
            for step in range(1, MOST_SKIPPED + 2)
            if number - step in best
        ]
        score, before[i] = max([*ends, (0.0, -1)])
        score += 1 + _looks_first(rows, i, matches[i].end()) / 10
        if (number < FIRST_YEAR or before[i] >= 0) and score > best.get(number, (0.0, -1))[0]:
            best[number] = (score, i)
    run, i = [], max(best.values(), default=(0.0, -1))[1]
    while i >= 0:
        run.append(i)
        i = before[i]
    return {i: matches[i] for i in {*run, *_strays(rows, numbers, set(run))}}


def _looks_first(rows: list[Row], i: int, after_label: int) -> int:
    outdented = i > 0 and rows[i].box.x0 < rows[i - 1].box.x0 + ALIGNED
    return outdented + bool(OPENS_WITH_A_NAME.match(rows[i].text, after_label))


def _strays(rows: list[Row], numbers: dict[int, int], run: set[int]) -> list[int]:
    """Numbered rows outside the run that count on among themselves: a second list, or a column
    that was read out of turn."""
    rest = [
        i for i in numbers if i not in run and numbers[i] < FIRST_YEAR and len(rows[i].text) > 20
    ]
    pairs = [(a, b) for a, b in pairwise(rest) if numbers[b] == numbers[a] + 1]
    return [i for a, b in pairs if b - a < MOST_ROWS and not run & set(range(a, b)) for i in (a, b)]
