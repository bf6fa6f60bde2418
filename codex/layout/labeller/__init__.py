"""The learned line labeller."""

from functools import cache

import numpy as np

from codex.document import Label
from codex.geometry import Floats
from codex.layout.labeller.inputs import read_inputs
from codex.layout.labeller.network import BACK, BELOW_LEVEL, LABELS, OPENS, RUN_IN, run_network
from codex.layout.types import Layout
from codex.learn.modelfile import Model, load_model
from codex.resources import shipped

KIND = "line-labeller/1"


@cache
def shipped_labeller() -> Model:
    model = load_model(shipped("models", "line-labeller.npz"), KIND)
    weights = {name: array.astype(np.float32) for name, array in model.arrays.items()}
    return Model(KIND, weights, model.metadata)


def label_learned(layout: Layout, model: Model) -> None:
    if layout.frames:
        inputs = read_inputs(layout, model.metadata["vocabulary"])
        apply_scores(layout, run_network(model.arrays, inputs))


def apply_scores(layout: Layout, scores: Floats) -> None:
    depths = 1 + (0.5 + 0.5 * np.tanh(scores[:, BELOW_LEVEL:] / 2)).sum(axis=1)
    for line, label, (opens, run_in, back), depth in zip(
        layout.lines(),
        scores[:, : len(LABELS)].argmax(axis=1).tolist(),
        (scores[:, [OPENS, RUN_IN, BACK]] > 0).tolist(),
        depths.tolist(),
        strict=True,
    ):
        if line.label is not Label.FURNITURE:
            line.label, line.run_in, line.back, line.depth = LABELS[label], run_in, back, depth
            line.opens = opens or run_in
