import pytest

from codex.entities.pooling import WEIGHT, pooled
from codex.entities.reading import Mention, read


def test_a_name_leans_to_the_type_that_it_has_elsewhere():
    paper, _ = read(["Zorb won.", "ZORB lost.", "Quill lost."])
    candidates = [[Mention(0, 1, "a", 0.9)], [Mention(0, 1, "b", 0.4)], [Mention(0, 1, "b", 0.4)]]
    _, second, other = pooled(candidates, paper)
    assert {mention.type: mention.score * (1 + WEIGHT) for mention in second} == pytest.approx(
        {"a": 0.9 * WEIGHT, "b": 0.4}
    )
    assert other == candidates[2]
