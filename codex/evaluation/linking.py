"""Score the ranking of annotated mentions' candidates."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from codex.corpora.links import Entries, GoldMention, gold_mentions
from codex.corpora.pubtator import Abstract
from codex.evaluation.semtab import Scores, by_score
from codex.kg.build import write_graph
from codex.kg.formats import read_nodes
from codex.kg.names import name_key
from codex.kg.nodes import Annotated, Node
from codex.kg.store import Graph
from codex.linking.mentions import rank_mentions
from codex.linking.mentions.documents import Ranked
from codex.linking.settings import Linking
from codex.linking.target import Target

DEPTH = 10
COORDINATED = re.compile(r",? (?:and/or|and|or) |, |/")


class Outcome(NamedTuple):
    gold: GoldMention
    concepts: list[set[int]]  # for each, the entities that stand for it
    ranked: Ranked
    parts: list[Ranked]  # for each name of "breast and ovarian cancer", or else just `ranked`

    @property
    def entities(self) -> set[int]:
        return set().union(*self.concepts)

    @property
    def right(self) -> bool:
        """Whether a link to the first candidate would be. One link for two concepts is not."""
        return bool(self.ranked) and all(self.ranked[0][0] in each for each in self.concepts)


def grown_graphs(
    nodes: Sequence[Node], documents: Sequence[Annotated], files: Sequence[Path], folder: Path
) -> Iterator[Graph]:
    """A graph of the nodes, then with one more of the files each time."""
    for count in range(len(files) + 1):
        added = chain.from_iterable(map(read_nodes, files[:count]))
        write_graph(chain(nodes, added), folder / str(count), documents=documents)
        yield Graph(folder / str(count))


def outcomes(
    abstracts: Sequence[Abstract],
    kind: str | None,
    target: Target,
    linking: Linking,
    entries: Entries,
) -> Iterator[Outcome]:
    """Mentions with no concept, or with one that the graph lacks, are left out."""
    for abstract in abstracts:
        golds = [gold for gold in gold_mentions(abstract) if kind in (None, gold.mention.type)]
        parts = [[g.mention._replace(name=name) for name in _parts(g, target)] for g in golds]
        asked = list(dict.fromkeys([*(g.mention for g in golds), *(m for p in parts for m in p)]))
        ranked = dict(zip(asked, rank_mentions(asked, target, linking), strict=True))
        for gold, names in zip(golds, parts, strict=True):
            concepts = [
                {
                    e
                    for id in entries.get(each, [each])
                    if (e := target.graph.entity(id)) is not None
                }
                for each in gold.concepts
            ]
            if concepts and all(concepts):
                yield Outcome(gold, concepts, ranked[gold.mention], [ranked[n] for n in names])


def _parts(gold: GoldMention, target: Target) -> list[str]:
    """Split by the text alone, never by the gold: the last part lends its last word to others."""
    name = gold.mention.name
    *firsts, last = COORDINATED.split(name)
    if not re.search(r" (?:and|or|and/or) ", name) or target.graph.senses(name_key(name)):
        return [name]
    head = last.partition(" ")[2]
    return [*(f"{first} {head}" if " " not in first else first for first in firsts), last]


def score_outcomes(results: Sequence[Outcome], min_score: float) -> dict[str, float | None]:
    """Accuracy is BioSyn's: the first candidate of each part is one of the mention's concepts.

    `linked` and `precision` are of the links that the product gives.
    """
    sums: Counter[str] = Counter()
    for result in results:
        gold, concepts, ranked, parts = result
        ranks = {entity: rank for rank, (entity, _) in enumerate(ranked[:DEPTH], 1)}
        hits = sorted(
            min(map(ranks.__getitem__, e & ranks.keys())) for e in concepts if e & ranks.keys()
        )
        linked = bool(ranked) and ranked[0][1] > min_score
        for name, value in {
            "mentions": 1,
            "accuracy": all(part and part[0][0] in result.entities for part in parts),
            "mrr": 1 / hits[0] if hits else 0,
            "recall": len(hits) / len(concepts),
            "map": sum(min(1, n / rank) for n, rank in enumerate(hits, 1)) / len(concepts),
            "linked": linked,
            "right": linked and result.right,
        }.items():
            sums[name] += gold.occurrences * value  # type: ignore[assignment]
    total = sums["mentions"]
    shares = ("accuracy", "mrr", "recall", "map", "linked")
    return {
        "mentions": total,
        **{name: sums[name] / total if total else None for name in shares},
        "precision": sums["right"] / sums["linked"] if sums["linked"] else None,
    }


def calibration(results: Sequence[Outcome], min_score: float) -> Scores:
    return by_score(
        [
            (result.ranked[0][1], result.right)
            for result in results
            if result.ranked and result.ranked[0][1] > min_score
            for _ in range(result.gold.occurrences)
        ]
    )
