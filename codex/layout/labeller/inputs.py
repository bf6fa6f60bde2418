"""What the network sees of a document."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from codex.geometry import Floats, Ints
from codex.layout.labeller.drawing import near_graphics
from codex.layout.labeller.placing import against_neighbours, in_column, on_page
from codex.layout.labeller.table import LineTable, following, previous, tabulate
from codex.layout.labeller.typeface import in_style, opening_styles
from codex.layout.labeller.vocabulary import Vocabulary
from codex.layout.labeller.wording import by_character, by_cue
from codex.layout.types import Layout

NEAR, FAR = 6, 40  # lines


@dataclass(frozen=True, slots=True)
class Ranges:
    """For each line, some rows to average: those from `start` to `stop` in the given order."""

    order: Ints | None
    start: Ints
    stop: Ints


@dataclass(frozen=True, slots=True)
class Inputs:
    features: Floats  # lines × features
    words: Ints  # of the whole document
    line_words: Ranges
    contexts: dict[str, Ints | Ranges]  # for each line, one other line or several


def read_inputs(layout: Layout, vocabulary: Vocabulary) -> Inputs:
    table = tabulate(layout)
    opening = opening_styles(table)
    columns = chain(
        on_page(table, layout),
        against_neighbours(table),
        in_column(table, layout),
        near_graphics(table, layout),
        in_style(table, opening, layout),
        by_character(table),
        by_cue(table, layout),
    )
    features = np.array([column.astype(np.float32) for column in columns]).T
    words = " ".join([line.text for line in table.lines]).split(" ")
    numbers = np.fromiter(map(vocabulary.__getitem__, words), np.intp, len(words))
    counts = np.array([len(line.words) for line in table.lines])
    line_words = Ranges(None, counts.cumsum() - counts, counts.cumsum())
    return Inputs(features, numbers, line_words, _contexts(table, opening))


def _contexts(table: LineTable, opening: Ints) -> dict[str, Ints | Ranges]:
    count = len(table)
    own, before, after = np.arange(count), previous(count), following(count)
    capitals = np.array([line.text.isupper() for line in table.lines])
    throughout = opening == table.character_styles[table.first + table.length - 1]
    windows: dict[str, Ints | Ranges] = {}
    for name, reach in (("near", NEAR), ("far", FAR), ("all", count)):
        windows[f"{name} before"] = Ranges(None, (own - reach).clip(0), own + 1)
        windows[f"{name} after"] = Ranges(None, own, (own + reach + 1).clip(0, count))
    return {
        **windows,
        "previous": before,
        "next": after,
        "second previous": before[before],
        "second next": after[after],
        "previous alike": table.before,
        "next alike": table.after,
        "above": table.above,
        "below": table.below,
        "cluster": _groups(table.cluster),
        "frame": _groups(table.frame),
        "look": _groups(opening * 4 + capitals * 2 + throughout),
        "style on page": _groups(table.frame * (int(table.style.max()) + 1) + table.style),
    }


def _groups(keys: Ints) -> Ranges:
    order = np.argsort(keys, kind="stable")
    return Ranges(order, keys[order].searchsorted(keys), keys[order].searchsorted(keys, "right"))
