"""Tagging the entries of one list together: a list keeps to one style."""

from itertools import pairwise

import numpy as np

from codex.learn.chain import viterbi
from codex.learn.crf import Columns, Crf

WEIGHT = 0.5  # of the list's habits against the model
PRIOR = 5.0  # tokens' worth of belief that a mark says nothing


def tag_list(crf: Crf, entries: list[Columns]) -> list[list[str]]:
    """Tag once, count which tags follow each mark elsewhere in this list, and tag again."""
    emissions, lengths = crf.emissions(entries)
    path = viterbi(emissions, crf.transitions, lengths)
    codes: dict[str, int] = {}
    marks = np.array([codes.setdefault(m, len(codes)) for e in entries for m in e["mark"]], int)
    tagged = np.eye(len(crf.labels), dtype=np.float32)[path]
    counts = np.zeros((len(codes), len(crf.labels)), dtype=np.float32)
    np.add.at(counts, marks, tagged)
    usual = (counts.sum(axis=0) + 1) / (len(path) + len(crf.labels))
    others = counts[marks] - tagged + PRIOR * usual
    habit = np.log(others / others.sum(axis=1, keepdims=True) / usual)
    path = viterbi(emissions + WEIGHT * habit, crf.transitions, lengths)
    tags = [crf.labels[label] for label in path.tolist()]
    return [tags[start:stop] for start, stop in pairwise([0, *lengths.cumsum().tolist()])]
