"""Train a CRF with CRFsuite, and turn its weights into a model for `codex.learn.crf.Crf`."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from codex.errors import UsageError
from codex.learn.chain import Scores
from codex.learn.crf import VECTORS, Columns, Template, View
from codex.learn.modelfile import Model


class Attributes:
    """Numbers each feature at each offset, since CRFsuite cannot give back arbitrary text."""

    def __init__(self, templates: Sequence[Template]) -> None:
        self.views = [view for template in templates for view in template.views()]
        self.numbers: dict[tuple[str, int, str], str] = {}
        self.axes: list[str] = []  # the attributes of a vector
        self._of_value = cache(self._number)

    def of(self, sequence: Columns) -> list[list[str]]:
        """The attributes of each token, as CRFsuite takes them."""
        tokens: list[list[str]] = [[] for _ in sequence[self.views[0].column]]
        for view in self.views:
            for position, value in enumerate(sequence[view.column]):
                for offset, numbers in zip(view.offsets, self._of_value(view, value), strict=True):
                    if 0 <= position - offset < len(tokens):
                        tokens[position - offset] += numbers
        return tokens

    def with_vectors(self, sequence: Columns, vectors: Scores) -> list[dict[str, float]]:
        self.axes = self.axes or [f"v{axis}" for axis in range(vectors.shape[1])]
        tokens = [dict(zip(self.axes, row, strict=True)) for row in vectors.tolist()]
        for token, names in zip(tokens, self.of(sequence), strict=True):
            for name in names:
                token[name] = token.get(name, 0) + 1
        return tokens

    def _number(self, view: View, value: str) -> list[list[str]]:
        features, numbers = list(view.features(value)), self.numbers
        return [
            [numbers.setdefault((view.name, slot, name), str(len(numbers))) for name in features]
            for slot in range(len(view.offsets))
        ]


def train_crf(
    kind: str,
    templates: Sequence[Template],
    sequences: Iterable[Columns],
    tags: Iterable[Sequence[str]],
    *,
    vectors: Iterable[Scores] | None = None,
    l1: float = 0.05,
    l2: float = 0.05,
    iterations: int = 100,
    least: float = 0,
    advance: Callable[[], None] = lambda: None,
) -> Model:
    """Fit by L-BFGS. More `l1` gives a smaller model; the same data gives the same one.

    `vectors` are real-valued features, tokens × axes for each sequence. Other weights under `least`
    are dropped. `advance` is called after each iteration.
    """
    try:
        from pycrfsuite import Trainer
        from sklearn_crfsuite import CRF
    except ImportError as error:
        raise UsageError("sklearn-crfsuite is not installed", "install codex-sci[train]") from error

    class Reporting(Trainer):  # type: ignore[misc]
        def message(self, message: str) -> None:
            if self.logparser.feed(message) == "iteration":
                advance()

    attributes = Attributes(templates)
    trainer = CRF(
        c1=l1,
        c2=l2,
        max_iterations=iterations,
        all_possible_transitions=True,
        min_freq=-1e9,  # or an axis is dropped where its values add up to less than 0
        trainer_cls=Reporting,
    )
    if vectors is None:
        trainer.fit(map(attributes.of, sequences), tags)
    else:
        trainer.fit(map(attributes.with_vectors, sequences, vectors), tags)
    return to_model(kind, trainer, attributes, least)


def to_model(kind: str, trainer: Any, attributes: Attributes, least: float = 0) -> Model:
    labels = sorted(trainer.classes_)
    transitions = np.zeros((len(labels), len(labels)), dtype=np.float32)
    for (before, after), weight in trainer.transition_features_.items():
        transitions[labels.index(before), labels.index(after)] = weight

    keys = list(attributes.numbers)
    weights = [
        (*keys[int(number)], labels.index(label), weight)
        for (number, label), weight in trainer.state_features_.items()
        if number.isdigit() and abs(weight) >= least
    ]
    arrays: dict[str, Any] = {"transitions": transitions}
    if attributes.axes:
        learned = trainer.state_features_
        dense = [[learned.get((axis, label), 0) for label in labels] for axis in attributes.axes]
        arrays[VECTORS] = np.array(dense, dtype=np.float32)
    features = {}
    for view in attributes.views:
        entries = [entry[1:] for entry in weights if entry[0] == view.name]
        features[view.name] = sorted({name for _, name, _, _ in entries})
        rows = {name: row for row, name in enumerate(features[view.name])}
        arrays[view.name] = np.zeros((len(rows), len(view.offsets), len(labels)), dtype=np.float32)
        for slot, name, label, weight in entries:
            arrays[view.name][rows[name], slot, label] = weight
    return Model(kind, arrays, {"labels": labels, "features": features})
