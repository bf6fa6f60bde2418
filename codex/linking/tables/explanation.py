"""Why a cell's link won, in words and in log odds."""

from collections import Counter

import numpy as np

from codex.kg.embedding import Floats
from codex.kg.store import Standing
from codex.linking.ranker import Ranker
from codex.linking.tables.columns import rarity
from codex.linking.tables.grid import Slot
from codex.linking.tables.scoring import EVIDENCE, Scoring
from codex.linking.wording import Route

HOW = {
    Route.SAME: "is",
    Route.REWORDED: "is a rewording of",
    Route.COMPLETED: "with the header, is",
    Route.SHORTENED: "starts with",
    Route.LATER_PART: "holds",
    Route.INITIALS: "abbreviates",
    Route.SIMILAR: "is like",
}
WORTH_SAYING = 0.3


class Explanation:
    """Made before Radar Station changes the scores."""

    def __init__(self, scoring: Scoring, ranker: Ranker, features: Floats) -> None:
        self.scoring, self.graph, self.ranker = scoring, scoring.graph, ranker
        ends = np.cumsum([len(slot.scores) for slot in scoring.slots])
        self.features = dict(zip(scoring.slots, np.split(features, ends[:-1]), strict=True))
        self.scores = {slot: slot.scores for slot in scoring.slots}
        self.traits = {
            col: Counter(t for name in names for t in self._traits(name.slots[0].entity))
            for col, names in scoring.columns()
        }
        self.counted = {name: name.slots[0].entity for _, ns in scoring.columns() for name in ns}

    def _traits(self, entity: int) -> list[int]:
        profile = self.scoring.profiles(entity)
        return sorted(profile.types | profile.neighbours)

    def reasons(self, slot: Slot) -> list[str]:
        best = slot.best
        candidate = slot.name.candidates[best]
        sort = "label" if candidate.standing == Standing.LABEL else "other name"
        sort = "borrowed name" if candidate.standing == Standing.BORROWED else sort
        reasons = [f"name: the cell {HOW[candidate.route]} its {sort} {candidate.key!r}"]
        if self.scoring.target.confirms(slot.name.text, candidate.entity):
            reasons.append("feedback: you confirmed it")
        joined = {
            match.col: match for match in sorted(slot.matches[best], key=lambda m: m.strength)
        }
        for col, match in sorted(joined.items()):
            label = self.graph.predicate_concept(match.predicate).label
            text = self.scoring.grid.rows[slot.row][col].text
            reasons.append(
                f"row: its {label} fits {text!r}" if match.way else f"row: the {label} of {text!r}"
            )
        reasons += self._shared(slot)
        before = self.scores[slot][best]
        if abs(slot.scores[best] - before) >= 0.01:
            reasons.append(f"Radar Station: from {before:.2f} to {slot.scores[best]:.2f}")
        return reasons + self._margins(slot)

    def _shared(self, slot: Slot) -> list[str]:
        """The type or neighbour that most tells of its place in the column."""
        own = self._traits(self.counted[slot.name])
        others = {t: self.traits[slot.col][t] - (t in own) for t in self._traits(slot.entity)}

        def worth(trait: int) -> float:
            holders = max(self.graph.degree[trait], self.graph.members[trait])
            return others[trait] * rarity(holders, self.graph)

        trait = max(others, key=worth, default=None)
        if trait is None or not others[trait]:
            return []
        return [f"column: shares {self.graph.label(trait)} with {others[trait]} of the other names"]

    def _margins(self, slot: Slot) -> list[str]:
        """What it would lose with the runner-up's evidence of each kind in place of its own."""
        order = sorted(range(len(slot.scores)), key=lambda place: -slot.scores[place])
        if len(order) == 1:
            return []
        winner, rival = self.features[slot][order[:2]]
        trials = np.tile(winner, (len(EVIDENCE), 1))
        for trial, columns in zip(trials, EVIDENCE.values(), strict=True):
            trial[columns] = rival[columns]
        losses = self.ranker.logits(winner[None]) - self.ranker.logits(trials)
        parts = [
            f"{kind} {loss:+.1f}"
            for kind, loss in zip(EVIDENCE, losses, strict=True)
            if abs(loss) >= WORTH_SAYING
        ]
        best, second = (self.graph.concept(slot.name.candidates[n].entity) for n in order[:2])
        label = second.id if second.label == best.label else second.label
        return [f"log odds over {label}: {', '.join(parts)}"] if parts else []
