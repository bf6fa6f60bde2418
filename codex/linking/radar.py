"""Radar Station (Liu, Huynh, Chabot and Troncy, 2022).

The entities of a column, or of a paper, send signals as strong as their scores. Of a name's
ambiguous candidates, the one that receives most in the space of the embedding gains most.
"""

from collections.abc import Callable, Sequence

import numpy as np

from codex.kg.embedding import Floats
from codex.linking.settings import Radar

MIN_DISTANCE = 0.1  # or a sender with the receiver's own vector would outweigh all others
MAX_SENDERS = 2000  # the strongest; so that time grows in step with a long column

Scored = Sequence[tuple[int, float]]
"""One name's candidates: each entity with its score."""


def ambiguous(candidates: Scored, tolerance: float) -> list[int]:
    """The positions of the candidates within the tolerance of the best, if there are several."""
    least = tolerance * max((score for _, score in candidates), default=0)
    close = [position for position, (_, score) in enumerate(candidates) if score >= least]
    return close if len(close) > 1 else []


def bonuses(
    names: Sequence[Scored], vectors_of: Callable[[Sequence[int]], Floats], radar: Radar
) -> list[dict[int, float]]:
    """For each name, α·f of each ambiguous candidate, by position. The paper's g adds the score.

    A candidate with no vector gains nothing.
    """
    doubts = [ambiguous(candidates, radar.tolerance) for candidates in names]
    if not any(doubts):
        return [{} for _ in names]
    owner, entity, power = _senders(names)
    senders = vectors_of(entity)
    heard = ~np.isnan(senders[:, 0])
    owners, powers, senders = np.array(owner)[heard], np.array(power)[heard], senders[heard]
    lengths = (senders**2).sum(axis=1)
    gains = []
    for name, positions in enumerate(doubts):
        others = owners != name
        if not (positions and others.any()):
            gains.append(dict.fromkeys(positions, 0.0))
            continue
        receivers = vectors_of([names[name][position][0] for position in positions])
        squares = (receivers**2).sum(axis=1)[:, None] - 2 * receivers @ senders.T + lengths
        distances = np.sqrt(squares[:, others].clip(MIN_DISTANCE**2))
        k = min(radar.k, distances.shape[1])
        nearest = distances.argpartition(k - 1, axis=1)[:, :k]
        signals = powers[others][nearest] / np.take_along_axis(distances, nearest, axis=1)
        received = np.nan_to_num(signals.mean(axis=1))
        gains.append(dict(zip(positions, (radar.alpha * received).tolist(), strict=True)))
    return gains


def _senders(names: Sequence[Scored]) -> tuple[Sequence[int], Sequence[int], Sequence[float]]:
    """Each name's best candidate. Several that tie share the score."""
    senders = []
    for name, candidates in enumerate(names):
        top = max((score for _, score in candidates), default=0)
        best = [entity for entity, score in candidates if score == top]
        senders += [(name, entity, top / len(best)) for entity in best]
    senders.sort(key=lambda sender: -sender[2])
    owners, entities, powers = zip(*senders[:MAX_SENDERS], strict=True)
    return owners, entities, powers


def settled(scores: Sequence[float], gains: dict[int, float]) -> list[float]:
    """Probabilities again: the ambiguous candidates share theirs out in the order of g."""
    least = min(gains.values(), default=0)
    shares = {position: scores[position] + gain - least for position, gain in gains.items()}
    factor = sum(scores[position] for position in gains) / (sum(shares.values()) or 1)
    return [
        shares[position] * factor if position in shares else score
        for position, score in enumerate(scores)
    ]
