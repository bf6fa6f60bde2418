"""Cluster the word vectors of a spaCy pipeline."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from codex.entities.clusters import AXES, UNSEEN, Clusters, casing
from codex.entities.tokens import TOKEN
from codex.errors import InputError

Vectors = NDArray[np.float32]

SIZES = (50, 200, 800, 3200)
COMMONEST, SAMPLE = 20_000, 70_000
ROUNDS = 7
PARTS, CODES = 16, 256  # a vector is kept as a byte for each part of it


def cluster_words(pipeline: Path) -> Clusters:
    from spacy.vocab import Vocab

    if not (pipeline / "vocab" / "vectors").is_file():
        raise InputError(f"{pipeline} has no vocab/vectors", "give the folder of en_core_web_lg")
    vocab = Vocab().from_disk(pipeline / "vocab")
    rows: dict[str, int] = {}
    rarities: dict[str, list[int]] = {}
    # The keys are in order of frequency, and the casings of a word share a vector.
    for rank, (key, row) in enumerate(vocab.vectors.key2row.items(), 2):
        word = vocab.strings[key]
        if TOKEN.fullmatch(word) and any(map(str.isalpha, word)):
            rows.setdefault(word.lower(), row)
            found = rarities.setdefault(word.lower(), [UNSEEN] * 3)
            found[casing(word)] = min(found[casing(word)], rank.bit_length())
    vectors = _principal(np.asarray(vocab.vectors.data)[list(rows.values())])
    clusters = [_k_means(vectors, size) for size in SIZES]
    # Each part takes every sixteenth axis, so that all have about the same variance.
    codes, centres = zip(*(_quantised(vectors[:, at::PARTS]) for at in range(PARTS)), strict=True)
    return Clusters.of_rows(
        list(rows),
        np.column_stack([list(rarities.values()), *clusters]),
        np.column_stack(codes),
        np.stack(centres),
    )


def _principal(vectors: Vectors) -> Vectors:
    centred = _unit(vectors)
    centred -= centred.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    return _unit(centred @ axes[:, -AXES:])


def _k_means(vectors: Vectors, size: int) -> NDArray[np.intp]:
    """By cosine, with centres fitted to the commonest words and a sample of all."""
    random = np.random.default_rng(size)
    sample = np.union1d(np.arange(COMMONEST), random.permutation(len(vectors))[:SAMPLE])
    points = vectors[random.permutation(sample)]
    centres = points[:size].copy()
    for _ in range(ROUNDS):
        np.add.at(centres, _nearest(points, centres), points)
        centres = _unit(centres)
    return _nearest(vectors, centres)


def _quantised(points: Vectors) -> tuple[NDArray[np.intp], Vectors]:
    """Each point's nearest centre by distance, and the centres."""
    sample = points[np.random.default_rng(0).permutation(len(points))[:SAMPLE]]
    centres = sample[:CODES].copy()

    def closest(some: Vectors) -> NDArray[np.intp]:
        offsets = -(centres**2).sum(axis=1) / 2
        return _nearest(np.insert(some, 0, 1, axis=1), np.insert(centres, 0, offsets, axis=1))

    for _ in range(ROUNDS):
        np.add.at(centres, codes := closest(sample), sample)
        centres /= 1 + np.bincount(codes, minlength=len(centres))[:, None]
    return closest(points), centres


def _nearest(points: Vectors, centres: Vectors) -> NDArray[np.intp]:
    parts = np.array_split(points, len(points) // 1000 + 1)
    return np.concatenate([(part @ centres.T).argmax(axis=1) for part in parts])


def _unit(vectors: Vectors) -> Vectors:
    lengths: Vectors = np.linalg.norm(vectors, axis=1, keepdims=True)
    unit: Vectors = vectors / lengths.clip(min=1e-9)
    return unit
