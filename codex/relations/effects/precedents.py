"""What the training abstracts said of the same chemical and disease, and of their kin."""

from collections.abc import Mapping, Sequence

from codex.relations.effects.abstract import Candidate, parents, short
from codex.relations.effects.features import band

Precedents = Mapping[str, Sequence[int]]
"""For each key, in how many abstracts a candidate with it was related, and in how many none was."""


def keys(candidate: Candidate) -> dict[str, list[str]]:
    """By the kind of precedent."""
    chemical, disease = short(candidate.chemical.id), short(candidate.disease.id)
    classes = map(short, parents(candidate.chemical.id))
    families = (disease, *map(short, parents(candidate.disease.id)))
    return {
        "pair": [f"{chemical} {disease}"],
        "chemical": [f"{chemical} *"],
        "disease": [f"* {disease}"],
        "class": [f"<{each} {disease}" for each in classes],
        "family": [f"{chemical} <{each}" for each in families],
    }


def precedent_features(candidate: Candidate, precedents: Precedents) -> list[str]:
    features = []
    for kind, listed in keys(candidate).items():
        known = [precedents.get(key, (0, 0)) for key in listed]
        related, unrelated = (max((each[side] for each in known), default=0) for side in (0, 1))
        rate = (related + 0.3) / (related + unrelated + 1)
        features += [
            f"{kind} related {band(related)}",
            f"{kind} unrelated {band(unrelated)}",
            f"{kind} rate {round(4 * rate)}",
        ]
    return features
