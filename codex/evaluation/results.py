"""Score results against those that leaderboards took from the same papers.

A leaderboard has only a paper's best scores, under names of its own. So this measures how many
of them are found, and how often a field that the product fills for them is right.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from codex.corpora.leaderboards import Paper
from codex.document import Result
from codex.entities import find_entities
from codex.evaluation.entities import Rows
from codex.kg.names import WORD, word_key
from codex.relations.results import find_results

FIELDS = ("metric", "dataset", "task")
WHOLE = "whole result"
FILLER = frozenset(
    {"of", "the", "on", "and", "per", "test", "validation", "dev", "score", "avg", "average"}
    | {"corpus", "dataset", "data", "set", "benchmark", "task", "subtask", "shared", "version"}
)
OTHER_NAMES = {
    "ptb": "penn treebank",
    "wsj": "penn treebank",
    "ppl": "perplexity",
    "rg": "rouge",
} | {"rl": "rouge l", "mnli": "multi nli"}
STEM = 5  # letters, which makes `relation` of `relationship`


def score_results(papers: Iterable[Paper], advance: Callable[[], None]) -> Rows:
    total, named, right = 0, Counter[str](), Counter[str]()
    for document, listed in papers:
        document.entities = find_entities(document)
        found = find_results(document)
        for result in listed:
            total += 1
            # A score is often printed more than once, and the best reading of it counts.
            readings = [verdicts(each, result) for each in found if each.value == result.value]
            if readings:
                best = max(readings, key=lambda each: sum(each.values()))
                best |= {WHOLE: all(best.values())} if len(best) == len(FIELDS) else {}
                named.update(best.keys())
                right.update(["value", *(field for field in best if best[field])])
        advance()
    return {
        field: {
            "count": total,
            "precision": right[field] / named[field] if named[field] else None,
            "recall": right[field] / total,
        }
        for field in ("value", *FIELDS, WHOLE)
    }


def verdicts(found: Result, listed: Result) -> dict[str, bool]:
    """Whether each field that is filled is right."""
    return {
        field: is_same(name, getattr(listed, field))
        for field in FIELDS
        if (name := getattr(found, field))
    }


def is_same(printed: str, listed: str) -> bool:
    """They share a word or its start, or one has the other's initials; and no number differs."""
    (words, numbers), (known, known_numbers) = _parts(printed), _parts(listed)
    if numbers and known_numbers and not numbers & known_numbers:
        return False
    initials = ("".join(word[0] for word in each) for each in (words, known))
    return any(
        a.startswith(b[:STEM]) or b.startswith(a[:STEM]) for a in words for b in known
    ) or any(len(a) > 1 and a in b for a, b in zip(initials, (known, words), strict=True))


def _parts(name: str) -> tuple[list[str], set[str]]:
    """Its words, and its numbers with years as two digits. The L of ROUGE-L is a number."""
    name = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", name)
    keys = " ".join(OTHER_NAMES.get(w.lower()) or word_key(w) for w in WORD.findall(name)).split()
    keys = " ".join(OTHER_NAMES.get(key, key) for key in keys).split()
    numbers = {key.removeprefix("20") for key in keys if key.isdigit() or key == "l"}
    return [key for key in keys if key.isalpha() and key not in FILLER and key != "l"], numbers
