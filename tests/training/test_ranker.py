import numpy as np
import pytest

from codex.linking.ranker import grouped_chances
from codex.training.ranker import Choice, fit, listwise, pairwise


@pytest.mark.parametrize("loss", [listwise, pairwise])
def test_scores_are_the_probabilities_of_the_data(loss):
    """Candidates are right with odds of exp(2x) to 1 against none."""
    random, choices = np.random.default_rng(0), []
    for features in random.normal(size=(2000, 3, 1)).astype(np.float32):
        odds = np.append(np.exp(2.0 * features[:, 0].astype(float)), 1)
        choices.append(Choice(features, np.arange(3) == random.choice(4, p=odds / odds.sum())))
    ranker = fit(choices, loss, units=0, steps=600)
    [scores] = grouped_chances(ranker.logits(np.float32([[0.5], [0], [-1]])), [3])
    assert scores == pytest.approx([0.56, 0.21, 0.03], abs=0.05)
