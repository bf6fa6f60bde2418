"""Cells as the trained networks decide, with how much they doubt."""

from dataclasses import replace
from functools import cache

import numpy as np

from codex.geometry import Floats
from codex.learn.modelfile import load_model
from codex.resources import shipped
from codex.tables.grid import Grid
from codex.tables.learned import KIND, Question, Stage, decide
from codex.tables.learned.network import Weights, chances
from codex.tables.sheet import Sheet


@cache
def shipped_weights() -> Weights:
    model = load_model(shipped("models", "table-cells.npz"), KIND)
    return {name: array.astype(np.float32) for name, array in model.arrays.items()}


def cut(sheet: Sheet, weights: Weights | None = None) -> Grid:
    known = weights or shipped_weights()
    doubts: dict[Stage, float] = {}

    def judge(question: Question) -> Floats:
        chance = chances(known, question.stage, question.items)
        doubts[question.stage] = float(np.minimum(chance[:, 0], 1 - chance[:, 0]).sum())
        return chance

    grid = decide(sheet, judge)
    return replace(grid, doubt=_share_at_risk(doubts, grid))


def _share_at_risk(doubts: dict[Stage, float], grid: Grid) -> float:
    """The expected number of wrong decisions, each weighed by the cells that it would spoil."""
    spoilt = {"valleys": grid.height, "borders": grid.width}
    return sum(doubt * spoilt.get(stage, 1) for stage, doubt in doubts.items()) / len(grid.box)
