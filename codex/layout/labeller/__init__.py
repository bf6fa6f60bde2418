"""The learned line labeller."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from codex.document import Label
from codex.geometry import Floats, Ints, Mask
from codex.layout.captions import caption_label
from codex.layout.furniture import near_edge
from codex.layout.labeller.captions import mend_captions
from codex.layout.labeller.headings import mend_headings
from codex.layout.labeller.inputs import read_inputs
from codex.layout.labeller.network import BACK, BELOW_LEVEL, LABELS, OPENS, RUN_IN, run_network
from codex.layout.labeller.prose import mend_prose
from codex.layout.labeller.vocabulary import Vocabulary
from codex.layout.types import Layout, Line
from codex.learn.modelfile import load_model
from codex.resources import shipped

KIND = "line-labeller/1"


class Ensemble(NamedTuple):
    vocabulary: Vocabulary
    networks: list[dict[str, Floats]]


def load_labeller(path: Path) -> Ensemble:
    model = load_model(path, KIND)
    networks = [
        {name: array.astype(np.float32) for name, array in zip(model.arrays, own, strict=True)}
        for own in zip(*model.arrays.values(), strict=True)
    ]
    return Ensemble(Vocabulary(model.metadata["vocabulary"]), networks)


@cache
def shipped_labeller() -> Ensemble:
    return load_labeller(shipped("models", "line-labeller.npz"))


def label_learned(layout: Layout, ensemble: Ensemble) -> None:
    if layout.frames:
        inputs = read_inputs(layout, ensemble.vocabulary)
        scores = [run_network(weights, inputs) for weights in ensemble.networks]
        apply_scores(layout, np.mean(scores, axis=0))


def apply_scores(layout: Layout, scores: Floats) -> None:
    lines = list(layout.lines())
    scores[~_may_be_furniture(layout), LABELS.index(Label.FURNITURE)] = -np.inf
    chances = 0.5 + 0.5 * np.tanh(scores / 2)
    depths = 1 + chances[:, BELOW_LEVEL:].sum(axis=1)
    for line, label, (opens, run_in), back, depth in zip(
        lines,
        _agreed_labels(lines, scores).tolist(),
        (scores[:, [OPENS, RUN_IN]] > 0).tolist(),
        scores[:, BACK].tolist(),
        depths.tolist(),
        strict=True,
    ):
        if line.label is not Label.FURNITURE:
            line.label, line.run_in, line.back, line.depth = LABELS[label], run_in, back, depth
            line.opens = opens or run_in
    mend_prose(layout)
    mend_captions(layout)
    mend_headings(layout, dict(zip(lines, chances[:, RUN_IN].tolist(), strict=True)))


def _may_be_furniture(layout: Layout) -> Mask:
    return np.array(
        [
            (frame.turn != 0 or near_edge(line, frame)) and not caption_label(line.text)
            for frame in layout.frames
            for line in frame.lines
        ]
    )


def _agreed_labels(lines: list[Line], scores: Floats) -> Ints:
    """Lines that go on from one another in one cluster and style vote on one label."""
    chances = np.exp(scores[:, : len(LABELS)] - scores[:, : len(LABELS)].max(axis=1)[:, None])
    chances /= chances.sum(axis=1)[:, None]
    setting = np.array([(line.cluster, line.style) for line in lines])
    apart = (scores[:, OPENS] > 0) | np.append(True, np.diff(setting, axis=0).any(axis=1))
    votes = np.add.reduceat(chances, np.flatnonzero(apart))
    return np.asarray(votes.argmax(axis=1)[apart.cumsum() - 1])
