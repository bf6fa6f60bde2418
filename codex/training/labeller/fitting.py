"""Fitting the line labeller's network, with PyTorch."""

from collections.abc import Callable
from dataclasses import replace
from math import sqrt

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from codex.geometry import Floats
from codex.layout.labeller.inputs import Inputs
from codex.layout.labeller.network import LABELS, LAYERS, OUTPUTS, WORD_SLOTS, run_network
from codex.training.labeller.examples import Example

WORD, STATE, MESSAGE, THOUGHT = 12, 80, 24, 80  # widths
LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.08
ANSWER_WEIGHTS = (0.8, 2.0, 0.3, 0.5, 0.5, 0.5)
USUAL_LINES = 800
# Hiding some evidence for a whole document keeps the network from leaning on any one cue
# that another publisher may not give.
HIDDEN_FEATURES = 0.06
HIDDEN_WORDS = 0.1
FEATURE_NOISE = 0.03
DROPOUT = 0.1


def fit(
    examples: list[Example],
    shares: list[float],
    words: int,
    steps: int,
    seed: int,
    advance: Callable[[], None],
) -> dict[str, Floats]:
    """Weights from `steps` examples, drawn in proportion to their shares."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # sums in one order, so that a rerun gives the same weights
    torch.set_flush_denormal(True)
    random = np.random.default_rng(seed)
    features = np.vstack([example.inputs.features for example in examples])
    mean, spread = features.mean(axis=0), features.std(axis=0).clip(0.2)
    weights = _initial_weights(len(mean), words)
    optimiser = torch.optim.AdamW(
        weights.values(), LEARNING_RATE, (0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, steps, pct_start=0.06, cycle_momentum=False
    )
    drawn = random.choice(len(examples), steps, p=np.divide(shares, sum(shares)))
    for example in map(examples.__getitem__, drawn):
        inputs = _blurred(example.inputs, mean, spread, random)
        scores = run_network(weights, inputs, torch, _drop_out)
        optimiser.zero_grad()
        torch.autograd.backward(_loss(scores, example))
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimiser.step()
        schedule.step()
        advance()

    fitted = {name: tensor.detach().numpy() for name, tensor in weights.items()}
    # The scaling of the features is folded into the first layer.
    fitted["in"][: len(mean)] /= spread[:, None]
    fitted["in bias"] -= mean @ fitted["in"][: len(mean)]
    return fitted


def _initial_weights(features: int, words: int) -> dict[str, Tensor]:
    shapes = {"in": (features + WORD_SLOTS * WORD, STATE), "out": (STATE, OUTPUTS)}
    for layer, contexts in enumerate(LAYERS):
        shapes[f"say {layer}"] = STATE, MESSAGE
        shapes[f"hear {layer}"] = STATE + len(contexts) * MESSAGE, THOUGHT
        shapes[f"keep {layer}"] = THOUGHT, STATE
    weights = {"words": torch.randn(words + 1, WORD) * 0.05}
    for name, (rows, columns) in shapes.items():
        weights[name] = torch.randn(rows, columns) * (0.3 if "keep" in name else 1) / rows**0.5
        if name.startswith(("in", "out", "hear")):
            weights[f"{name} bias"] = torch.zeros(columns)
    return {name: tensor.requires_grad_() for name, tensor in weights.items()}


def _blurred(inputs: Inputs, mean: Floats, spread: Floats, random: np.random.Generator) -> Inputs:
    shown = random.random(len(mean)) > HIDDEN_FEATURES
    shift = random.normal(0, FEATURE_NOISE, len(mean)).astype(np.float32)
    words = np.where(random.random(len(inputs.words)) < HIDDEN_WORDS, 0, inputs.words)
    return replace(
        inputs, features=(inputs.features - mean) * (shown / spread) + shift, words=words
    )


def _drop_out(values: Tensor) -> Tensor:
    return values * torch.rand_like(values).gt_(DROPOUT).div_(1 - DROPOUT)


def _loss(scores: Tensor, example: Example) -> Tensor:
    """Minus the log probability of the allowed labels, plus the loss of the known answers."""
    labels, answers = scores[:, : len(LABELS)], scores[:, len(LABELS) :]
    allowed = labels.masked_fill(~torch.asarray(example.allowed), -1e4)
    truth = torch.asarray(example.answers)
    known = ~truth.isnan() * torch.tensor(ANSWER_WEIGHTS)
    wrong = binary_cross_entropy_with_logits(answers, truth.nan_to_num(), known, reduction="none")
    per_line = labels.logsumexp(1) - allowed.logsumexp(1) + wrong.sum(1)
    return per_line @ torch.asarray(example.weight) / sqrt(USUAL_LINES * len(scores))
