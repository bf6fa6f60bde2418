"""The CRF decoder.

A sequence is a few columns of strings, one string a token: the words, say, then a gazetteer's tag
for each. A column's `Template` turns one such value into features. They depend on the value alone,
so their weights are summed once for each distinct value and not once for each token.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, pairwise, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codex.learn.chain import Indices, Scores, marginals, places_apart, viterbi
from codex.learn.modelfile import Model

Features = Callable[[str], Iterable[str]]
Columns = Mapping[str, Sequence[str]]
"""One sequence: for each template's name, a value for each token."""

MAX_REMEMBERED_VALUES = 200_000
VECTORS = "vectors"  # the weights of real-valued features, among a model's arrays


def itself(value: str) -> tuple[str]:
    return (value,)


def numbered(value: str) -> list[str]:
    """The features of one of `Numbers`, as `Coded.strings` writes it."""
    return value.split()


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


class Numbers(NamedTuple):
    """Values whose features are numbers, such as hashes. The number 0 is no feature."""

    distinct: NDArray[np.uint32]  # sorted
    slots: Indices  # slots × values, as places in `distinct`


class Coded(NamedTuple):
    """A column of many sequences, with blank places around each that are wider than any window."""

    values: Sequence[str] | Numbers
    codes: Indices  # for each place, the number of its value; -1 for none

    def strings(self) -> Sequence[str]:
        if not isinstance(self.values, Numbers):
            return self.values
        rows = self.values.distinct[self.values.slots.T].tolist()
        return [" ".join(map(str, filter(None, row))) for row in rows]

    def at(self, places: Indices) -> "Coded":
        """With only the values at these places, and none elsewhere."""
        values = self.values
        size = values.slots.shape[1] if isinstance(values, Numbers) else len(values)
        used = np.flatnonzero(np.bincount(self.codes[places] + 1, minlength=size + 1)[1:])
        codes = np.full(size + 1, -1)
        codes[used] = np.arange(len(used))
        if isinstance(values, Numbers):
            return Coded(Numbers(values.distinct, values.slots.take(used, 1)), codes[self.codes])
        return Coded(list(map(values.__getitem__, used.tolist())), codes[self.codes])


def coded(values: Sequence[str], codes: Indices) -> Coded:
    """With equal values merged."""
    numbers = dict(zip(dict.fromkeys(values), count()))
    merged = np.fromiter(chain(map(numbers.__getitem__, values), [-1]), np.intp, len(values) + 1)
    return Coded(list(numbers), merged[codes])


class Tagging(NamedTuple):
    tags: list[str]
    scores: list[float]  # the marginal probability of each tag


class Crf:
    """A model from `codex.training.crf.train_crf`, with the templates that it was trained on."""

    def __init__(self, model: Model, templates: Sequence[Template]) -> None:
        self.labels: list[str] = model.metadata["labels"]
        self.transitions: Scores = model.arrays["transitions"]
        self._tables = [_Table(view, model) for each in templates for view in each.views()]
        self._vector_weights = model.arrays.get(VECTORS)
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
        names = list(dict.fromkeys(table.view.column for table in self._tables))
        lengths = np.array([len(sequence[names[0]]) for sequence in sequences], dtype=np.intp)
        places, size = places_apart(lengths, self._margin)
        codes = np.full(size, -1)
        codes[places] = np.arange(len(places))
        columns = {
            name: coded(list(chain.from_iterable(each[name] for each in sequences)), codes)
            for name in names
        }
        return self.emissions_at(places, columns), lengths

    def emissions_at(
        self, places: Indices, columns: Mapping[str, Coded], vectors: Scores | None = None
    ) -> Scores:
        """Places × labels. `vectors` has a row for each place, if the model learned from any."""
        emissions = np.zeros((len(places), len(self.labels)), dtype=np.float32)
        if self._vector_weights is not None and vectors is not None:
            emissions += vectors @ self._vector_weights
        for table in self._tables:
            values, codes = columns[table.view.column]
            for offset, sums in zip(table.view.offsets, table.sums(values), strict=True):
                emissions += sums.take(codes.take(places + offset), axis=0)
        return emissions


class _Table:
    """A view's weights, and their sums for the values met so far."""

    def __init__(self, view: View, model: Model) -> None:
        self.view = view
        weights = model.arrays[view.name]
        # Row 0 is zeros, so that a value with no known feature still has something to sum.
        self._weights = np.concatenate([np.zeros((1, *weights.shape[1:]), np.float32), weights])
        self._names: list[str] = model.metadata["features"][view.name]
        self._sums: dict[str, bytes] = {}

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self._names, count(1)))

    @cached_property
    def _numbers(self) -> tuple[NDArray[np.uint32], Indices]:
        """The known ones in order, after 0, and their rows."""
        numbers = np.array([0, *map(int, self._names)], dtype=np.uint32)
        return np.sort(numbers), numbers.argsort()

    def sums(self, values: Sequence[str] | Numbers) -> Scores:
        """Offsets × values × labels, with zeros after the last value."""
        if isinstance(values, Numbers):
            known, rows = self._numbers
            at = known.searchsorted(values.distinct, "right") - 1
            weights = self._weights.take(rows[at] * (known[at] == values.distinct), axis=0)
            sums = np.zeros((values.slots.shape[1] + 1, *weights.shape[1:]), dtype=np.float32)
            for slot in values.slots:
                sums[:-1] += weights.take(slot, axis=0)
        elif self.view.features is itself:
            found = chain(map(self._rows.get, values, repeat(0)), [0])
            sums = self._weights.take(np.fromiter(found, np.intp, len(values) + 1), axis=0)
        else:
            each = [*map(self._known(values).__getitem__, values), self._weights[0].tobytes()]
            sums = np.frombuffer(b"".join(each), np.float32).reshape(-1, *self._weights.shape[1:])
        return np.ascontiguousarray(sums.swapaxes(0, 1))

    def _known(self, values: Sequence[str]) -> dict[str, bytes]:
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
        return known
