import pytest
from sklearn.linear_model import LogisticRegression

from codex.learn.maxent import Maxent
from codex.training.maxent import train_maxent

ITEMS = [["a"], ["a", "b"], ["b"], ["b", "c"], ["c"], ["a", "c"]]


@pytest.mark.parametrize("labels", ["xxyyyx", "xxyyzz"])
def test_gives_the_probabilities_of_scikit_learn(labels):
    matrix = [[name in item for name in "abc"] for item in ITEMS]
    expected = LogisticRegression().fit(matrix, list(labels)).predict_proba(matrix)
    maxent = Maxent(train_maxent("test/1", ITEMS, list(labels)))
    repeated = [[*item, *item, "unknown"] for item in ITEMS]
    assert maxent.probabilities(repeated) == pytest.approx(expected, abs=0.01)


def test_learns_from_one_example_of_each_label():
    maxent = Maxent(train_maxent("test/1", [["a"], []], ["x", "y"]))
    assert maxent.probabilities([["a"], []]).argmax(axis=1).tolist() == [0, 1]
