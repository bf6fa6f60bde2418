"""The CRF decoder.

A sequence is a few columns of strings, one string a token: the words, say, then a gazetteer's tag
for each. A column's `Template` turns one such value into features. They depend on the value alone,
so their weights are summed once for each distinct value and not once for each token.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, pairwise
from typing import NamedTuple

import numpy as np

from codex.learn.chain import Indices, Scores, marginals, viterbi
from codex.learn.modelfile import Model

Features = Callable[[str], Iterable[str]]
Columns = Mapping[str, Sequence[str]]
"""One sequence: for each template's name, a value for each token."""

MAX_REMEMBERED_VALUES = 200_000


def itself(value: str) -> tuple[str]:
    return (value,)


@dataclass(frozen=True)
class Template:
    """The features that a value gives its `own` token, and those up to `window` tokens `near` it.

    Beyond the ends of a sequence there are no features. To learn from the ends, add a column that
    marks them.
    """

    name: str
    own: Features = itself
    near: Features = itself
    window: int = 0

    def views(self) -> list["View"]:
        around = tuple(offset for offset in range(-self.window, self.window + 1) if offset)
        views = [View(f"{self.name}.own", self.name, self.own, (0,))]
        return (
            [*views, View(f"{self.name}.near", self.name, self.near, around)] if around else views
        )


class View(NamedTuple):
    """Features of a column that have one table of weights: features × offsets × labels."""

    name: str
    column: str
    features: Features
    offsets: tuple[int, ...]  # where the value is, counted from the token being labelled


class Tagging(NamedTuple):
    tags: list[str]
    scores: list[float]  # the marginal probability of each tag


class Crf:
    """A model from `codex.training.crf.train_crf`, with the templates that it was trained on."""

    def __init__(self, model: Model, templates: Sequence[Template]) -> None:
        self.labels: list[str] = model.metadata["labels"]
        self.transitions: Scores = model.arrays["transitions"]
        self._tables = [
            [_Table(view, model) for view in template.views()] for template in templates
        ]
        self._margin = max(template.window for template in templates)

    def tag(self, sequences: Sequence[Columns]) -> list[Tagging]:
        """The best tags of each sequence. One call for many is far quicker than one for each."""
        emissions, lengths = self.emissions(sequences)
        path = viterbi(emissions, self.transitions, lengths)
        scores = marginals(emissions, self.transitions, lengths)[
            np.arange(len(path)), path
        ].tolist()
        tags = [self.labels[label] for label in path.tolist()]
        bounds = pairwise([0, *lengths.cumsum().tolist()])
        return [Tagging(tags[start:stop], scores[start:stop]) for start, stop in bounds]

    def emissions(self, sequences: Sequence[Columns]) -> tuple[Scores, Indices]:
        """Each token's score for each label, sequences end to end, and the sequences' lengths."""
        first = self._tables[0][0].view.column
        lengths = np.array([len(sequence[first]) for sequence in sequences], dtype=np.intp)
        # Blank tokens around each sequence let a shifted column be added without a mask.
        margin = self._margin
        tokens = np.arange(lengths.sum()) + margin * np.repeat(np.arange(len(lengths)) + 1, lengths)
        emissions = np.zeros((len(tokens), len(self.labels)), dtype=np.float32)
        for tables in self._tables:
            values = list(chain.from_iterable(s[tables[0].view.column] for s in sequences))
            distinct = dict(zip(dict.fromkeys(values), count(1)))
            codes = np.zeros(len(tokens) + margin * (len(lengths) + 1), dtype=np.intp)
            codes[tokens] = np.fromiter(map(distinct.__getitem__, values), np.intp, len(values))
            for table in tables:
                sums = table.sums(list(distinct))
                for slot, offset in enumerate(table.view.offsets):
                    emissions += sums[:, slot].take(codes[tokens + offset], axis=0)
        return emissions, lengths


class _Table:
    """A view's weights, and their sums for the values met so far."""

    def __init__(self, view: View, model: Model) -> None:
        self.view = view
        weights = model.arrays[view.name]
        # Row 0 is zeros, so that a value with no known feature still has something to sum.
        self._weights = np.concatenate([np.zeros((1, *weights.shape[1:]), np.float32), weights])
        self._rows = {
            name: row for row, name in enumerate(model.metadata["features"][view.name], 1)
        }
        self._sums: dict[str, bytes] = {}

    def sums(self, values: list[str]) -> Scores:
        """A row of zeros, then a row for each value."""
        if len(self._sums) > MAX_REMEMBERED_VALUES:
            self._sums = {}
        known = self._sums
        new = [value for value in values if value not in known]
        rows: list[int] = []
        starts = []
        for value in new:
            starts.append(len(rows))
            rows.append(0)
            rows.extend(filter(None, map(self._rows.get, self.view.features(value))))
        if new:
            totals = np.add.reduceat(self._weights[rows], starts)
            known.update(zip(new, map(np.ndarray.tobytes, totals), strict=True))
        each = [self._weights[0].tobytes(), *map(known.__getitem__, values)]
        joined = np.frombuffer(b"".join(each), dtype=np.float32)
        return joined.reshape(-1, *self._weights.shape[1:])
