import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.errors import UsageError
from codex.pipeline.options import Options


@pytest.mark.parametrize("pages", ["1-3,7", " 1 – 3 , 7 ", "7,3,1-2,2", [1, 2, 3, 7]])
def test_pages_are_ranges_or_numbers(pages):
    assert Options(pages=pages).page_numbers() == {1, 2, 3, 7}


def test_one_number_is_one_page():
    assert Options(pages=2).page_numbers() == {2}


@pytest.mark.parametrize("pages", ["", "0", "3-1", "a", "1,,2", "1-9999999999", [], [0, 1], -1])
def test_a_senseless_choice_of_pages_is_refused(pages):
    with pytest.raises(UsageError, match="count from 1"):
        Options(pages=pages)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 50), st.integers(0, 5)), min_size=1))
def test_ranges_give_every_page_in_them(spans):
    text = ",".join(f"{first}-{first + more}" for first, more in spans)
    expected = {first + step for first, more in spans for step in range(more + 1)}
    assert Options(pages=text).page_numbers() == expected


def test_an_unknown_method_is_refused_with_the_known_ones():
    with pytest.raises(UsageError, match="auto, pdfium, pdfminer"):
        Options(reader="poppler")


def test_the_password_is_never_shown():
    assert "sesame" not in repr(Options(password="sesame"))
