"""Fitting one of the table networks, with PyTorch."""

from math import sqrt
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, dropout, pad

from codex.geometry import Floats
from codex.tables.learned.network import ROUNDS, Items

WIDTH = 48
BATCH = 12  # tables
LEARNING_RATE = 4e-3
WEIGHT_DECAY = 0.1
DROPOUT = 0.08
PRINTED_SHARE = 0.35  # of the tables drawn; the rest are typeset


class Lesson(NamedTuple):
    items: Items
    answers: Floats
    printed: bool


def fit(name: str, lessons: list[Lesson], steps: int) -> dict[str, Floats]:
    torch.manual_seed(0)
    torch.set_num_threads(1)  # sums in one order, so that a rerun gives the same weights
    random = np.random.default_rng(0)
    weights = _initial_weights(lessons[0])
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.1)
    printed = np.array([lesson.printed for lesson in lessons])
    shares = np.where(printed, PRINTED_SHARE, 1 - PRINTED_SHARE) / np.bincount(printed)[1 * printed]
    for batch in random.choice(len(lessons), (steps, BATCH), p=shares / shares.sum()):
        optimiser.zero_grad()
        torch.autograd.backward(_loss(weights, [lessons[number] for number in batch]))
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimiser.step()
        schedule.step()
    return {f"{name}.{key}": value.detach().numpy() for key, value in weights.items()}


def _initial_weights(lesson: Lesson) -> dict[str, Tensor]:
    features, outputs = lesson.items.features.shape[1], lesson.answers.shape[1]
    views = 3 + len(lesson.items.groups)
    weights = {
        "in": torch.randn(features, WIDTH) / sqrt(features),
        "in.bias": torch.zeros(WIDTH),
        "out": torch.randn(WIDTH, outputs) / WIDTH,
        "out.bias": torch.zeros(outputs),
    }
    for step in range(ROUNDS):
        weights[f"mix{step}"] = torch.randn(views, WIDTH, WIDTH) / sqrt(2 * views * WIDTH)
        weights[f"mix{step}.bias"] = torch.zeros(WIDTH)
    return {key: value.requires_grad_() for key, value in weights.items()}


def _loss(weights: dict[str, Tensor], batch: list[Lesson]) -> Tensor:
    """Large tables count for more than small ones, but not in proportion."""
    sizes = np.array([len(lesson.answers) for lesson in batch])
    answers = torch.from_numpy(np.vstack([lesson.answers for lesson in batch])).float()
    share = torch.from_numpy(np.repeat(sizes**-0.5, sizes)).float()[:, None] * ~answers.isnan()
    scores = scores_of(weights, [lesson.items for lesson in batch], DROPOUT)
    return (
        binary_cross_entropy_with_logits(scores, answers.nan_to_num(), share, reduction="sum")
        / BATCH
    )


def scores_of(weights: dict[str, Tensor], batch: list[Items], dropped: float) -> Tensor:
    """The network of `codex.tables.learned.network`, over several tables at once."""
    table = np.repeat(np.arange(len(batch)), [len(items.features) for items in batch])
    joined = torch.from_numpy(np.diff(table) == 0)[:, None]
    groups = [
        torch.from_numpy(
            np.unique(np.concatenate(group) * len(batch) + table, return_inverse=True)[1]
        )
        for group in zip(*(items.groups for items in batch), strict=True)
    ]
    features = torch.from_numpy(np.vstack([items.features for items in batch]))
    # A whole table loses some of its evidence, so that no one cue is leant on.
    features = features * dropout(torch.ones(len(batch), features.shape[1]), dropped)[table]
    state = (features @ weights["in"] + weights["in.bias"]).relu()
    for step in range(ROUNDS):
        own, before, after, *pooled = weights[f"mix{step}"]
        mixed = state @ own + weights[f"mix{step}.bias"]
        mixed = mixed + pad(state[:-1] @ before * joined, (0, 0, 1, 0))
        mixed = mixed + pad(state[1:] @ after * joined, (0, 0, 0, 1))
        for group, matrix in zip(groups, pooled, strict=True):
            counts = group.bincount()[:, None]
            means = torch.zeros(len(counts), WIDTH).index_add(0, group, state) / counts
            mixed = mixed + (means @ matrix).index_select(0, group)
        state = state + mixed.relu()
    return state @ weights["out"] + weights["out.bias"]
