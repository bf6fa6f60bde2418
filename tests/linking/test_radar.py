import numpy as np
import pytest

from codex.errors import InputError
from codex.evaluation.radar import kappa
from codex.linking.foreign import Offer, read_offers
from codex.linking.radar import bonuses, settled
from codex.linking.settings import Radar

PLACES = {0: 0.0, 1: 10.0, 2: 1.0, 3: 2.0, 4: 8.0, 5: np.nan, 6: 0.0}


def on_a_line(entities):
    return np.array([[PLACES[entity], 0] for entity in entities], np.float32)


def test_the_papers_formula():
    names = [[(0, 0.5), (1, 0.5)], [(2, 0.8)], [(3, 0.6), (4, 0.1)]]
    [gains, *sure] = bonuses(names, on_a_line, Radar(tolerance=0.9, k=20, alpha=0.05))
    assert sure == [{}, {}]
    assert gains == pytest.approx(
        {0: 0.05 * (0.8 / 1 + 0.6 / 2) / 2, 1: 0.05 * (0.8 / 9 + 0.6 / 8) / 2}
    )


def test_only_the_k_nearest_are_heard_and_ties_share_their_score():
    names = [[(0, 1.0), (1, 1.0)], [(2, 0.8), (4, 0.8)]]
    gains = bonuses(names, on_a_line, Radar(tolerance=1, k=1, alpha=1))[0]
    assert gains == pytest.approx({0: 0.4 / 1, 1: 0.4 / 2})


def test_no_vector_no_gain_and_no_division_by_zero():
    gains = bonuses([[(5, 1.0), (0, 1.0)], [(6, 1.0)]], on_a_line, Radar(alpha=1))[0]
    assert gains == pytest.approx({0: 0, 1: 10})


def test_the_tolerance_decides_what_is_ambiguous():
    names = [[(0, 1.0), (1, 0.8)], [(4, 1.0)]]
    assert [len(bonuses(names, on_a_line, Radar(tolerance=t))[0]) for t in (0.9, 0.8)] == [0, 2]


def test_settled_scores_keep_their_sum():
    assert settled([0.4, 0.4, 0.1], {0: 0.1, 1: 0.9}) == pytest.approx([0.2, 0.6, 0.1])


def test_kappa():
    assert kappa("aabb", "aabb") == 1
    assert kappa("aabb", "abab") == 0


def test_offers_are_read_by_their_header():
    data = b"Score;id;note;table;row;col\n0,5;x:1;sure;t;1;0\n"
    assert read_offers(data) == [Offer("t", "1", "0", "x:1", 0.5)]


@pytest.mark.parametrize("data", [b"", b"t,1,0,x:1,-1\n", b"t,1,0,x:1,1\nt,2,0\n"])
def test_a_file_with_no_offers_or_a_bad_one_is_refused(data):
    with pytest.raises(InputError, match="no candidate"):
        read_offers(data)
