"""The learned line labeller."""

from functools import cache
from itertools import pairwise

import numpy as np

from codex.document import Label
from codex.geometry import Floats, Ints, Mask
from codex.layout.captions import caption_label
from codex.layout.furniture import near_edge
from codex.layout.labeller.headings import mend_headings
from codex.layout.labeller.inputs import read_inputs
from codex.layout.labeller.network import BACK, BELOW_LEVEL, LABELS, OPENS, RUN_IN, run_network
from codex.layout.labeller.prose import mend_prose
from codex.layout.types import Frame, Layout, Line
from codex.learn.modelfile import Model, load_model
from codex.resources import shipped

KIND = "line-labeller/1"
CAPTION_LEADING = 1.8  # ems


@cache
def shipped_labeller() -> Model:
    model = load_model(shipped("models", "line-labeller.npz"), KIND)
    weights = {name: array.astype(np.float32) for name, array in model.arrays.items()}
    return Model(KIND, weights, model.metadata)


def label_learned(layout: Layout, model: Model) -> None:
    if layout.frames:
        inputs = read_inputs(layout, model.metadata["vocabulary"])
        members = zip(*model.arrays.values(), strict=True)
        scores = [run_network(dict(zip(model.arrays, m, strict=True)), inputs) for m in members]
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
    for frame in layout.frames:
        _mark_lone_labels(frame, layout)
    mend_prose(layout)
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


def _mark_lone_labels(frame: Frame, layout: Layout) -> None:
    """Such as "Figure 2" on a line of its own, with its caption in small type under it."""
    for number, line in enumerate(frame.lines):
        if line.opens and (label := caption_label(line.text)) and label.end == len(line.text):
            line.label = Label.CAPTION
            for above, below in pairwise(frame.lines[number:]):
                close = 0 < below.baseline - above.baseline < CAPTION_LEADING * line.size
                flows = below.label in (Label.PARAGRAPH, Label.HEADING)
                prose = flows and layout.styles[below.style] != layout.body
                if not (close and prose):
                    break
                below.label, below.opens = Label.CAPTION, False
