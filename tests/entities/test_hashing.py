import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.entities.hashing import Words


def features(kind, *words):
    distinct, slots = getattr(Words(words), kind)()
    return [set(distinct[column].tolist()) - {0} for column in slots.T]


@pytest.mark.parametrize("kind", ["spelling", "outline", "meaning", "kind"])
@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.lists(st.text(min_size=1, max_size=30), min_size=1, max_size=4))
def test_a_word_has_the_same_features_in_any_company(kind, words):
    assert features(kind, *words) == [features(kind, word)[0] for word in words]


def test_words_share_the_features_of_what_they_have_in_common():
    atenolol, timolol, bus, ligature, spelt = features(
        "spelling", "atenolol", "timolol", "Bus", "ﬁbrosis", "fibrosis"
    )
    assert len(atenolol & timolol) == 4  # the shape, and the endings l, ol and olol
    assert not atenolol & bus
    assert ligature == spelt


def test_an_outline_has_no_repeats():
    short, long, other = features("outline", "Zq1xyz", "Zqqq111xyz", "zq1xyz")
    assert short == long != other
