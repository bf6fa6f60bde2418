"""A small network in which each line, layer after layer, hears from the lines around it.

It is written with the operators that NumPy and PyTorch share, so the code that is trained is
the code that runs.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from types import ModuleType
from typing import Any

import numpy as np

from codex.document import Label
from codex.geometry import Ints
from codex.layout.labeller.inputs import Inputs, Ranges

Array = Any  # a NumPy array, or in training a tensor

LABELS = list(Label)
# After the labels come yes-or-no outputs; the last three say whether a heading is below that level.
OPENS, RUN_IN, BACK, BELOW_LEVEL = range(len(LABELS), len(LABELS) + 4)
LEVELS = (1, 2, 3)
OUTPUTS = BELOW_LEVEL + len(LEVELS)

LAYERS = (
    ("previous", "next", "above", "below"),
    ("cluster", "look", "second previous", "second next", "previous alike", "next alike"),
    ("near before", "near after", "far before", "far after", "style on page"),
    ("all before", "all after", "frame", "look", "previous", "next"),
    ("cluster", "near before", "near after", "previous", "next"),
)
WORD_SLOTS = 4  # first, second, last, and the mean of all


def run_network(
    weights: Mapping[str, Array],
    inputs: Inputs,
    library: ModuleType = np,
    dropout: Callable[[Array], Array] = lambda values: values,
) -> Array:
    """Lines × outputs: a score for each label, then the log odds named above."""
    state = _see(weights, inputs, library)
    for layer, names in enumerate(LAYERS):
        own = _normalised(state)
        said = own @ weights[f"say {layer}"]
        heard = library.hstack(
            [own, *_hear(said, map(inputs.contexts.__getitem__, names), library)]
        )
        thought = (heard @ weights[f"hear {layer}"] + weights[f"hear {layer} bias"]).clip(min=0)
        state = state + dropout(thought) @ weights[f"keep {layer}"]
    return _normalised(state) @ weights["out"] + weights["out bias"]


def _see(weights: Mapping[str, Array], inputs: Inputs, library: ModuleType) -> Array:
    """What each line makes of its own features and words."""
    words, spans = weights["words"][inputs.words], inputs.line_words
    second = np.minimum(spans.start + 1, spans.stop - 1)
    (mean,) = _hear(words, [spans], library)
    slots = library.hstack([words[spans.start], words[second], words[spans.stop - 1], mean])
    features, count = library.asarray(inputs.features), inputs.features.shape[1]
    seen = features @ weights["in"][:count] + slots @ weights["in"][count:]
    return (seen + weights["in bias"]).clip(min=0)


def _hear(values: Array, contexts: Iterable[Ints | Ranges], library: ModuleType) -> Iterator[Array]:
    """For each context, the row that it names or the mean of its rows."""
    running: dict[int, Array] = {}  # sums, which contexts in one order share
    for context in contexts:
        if not isinstance(context, Ranges):
            yield values[context]
            continue
        if (sums := running.get(id(context.order))) is None:
            ordered = values if context.order is None else values[context.order]
            sums = running[id(context.order)] = library.vstack([ordered[:1] * 0, ordered.cumsum(0)])
        counts = (context.stop - context.start).astype(np.float32)[:, None]
        yield (sums[context.stop] - sums[context.start]) / library.asarray(counts)


def _normalised(values: Array) -> Array:
    return values * ((values * values).mean(axis=1, keepdims=True) + 1e-5) ** -0.5
