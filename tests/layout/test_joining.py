"""What a line break stands for."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.layout.joining import Joiner


def joined(broken: str, elsewhere: str = "", links=()) -> str:
    lines = broken.split("|")
    return Joiner([*lines, *elsewhere.split("|")], links).join(lines)


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("the treat-|ment of", "the treatment of"),
        ("immunohisto-|chemistry", "immunohistochemistry"),
        ("there-|fore", "therefore"),
        ("INTRO-|DUCTION", "INTRODUCTION"),
        ("a avalia-|ção", "a avaliação"),
        ("ATGTGGAACAGCT-|GCAAATAAAC", "ATGTGGAACAGCTGCAAATAAAC"),
        ("pre-|and postoperative", "pre- and postoperative"),
        ("a thous-|and times", "a thousand times"),
        ("a dash -|then more", "a dash - then more"),
        ("plain|words", "plain words"),
        ("새로운 문장이다.|다음", "새로운 문장이다. 다음"),
    ],
)
def test_a_break_is_resolved(broken, whole):
    assert joined(broken) == whole


@pytest.mark.parametrize(
    "broken",
    [
        "IL-|6",
        "NF-|κB",
        "HLA-|DRB1",
        "c-|myc",
        "Bcl-|xL",
        "β-|catenin",
        "2,4-|dinitrophenol",
        "CH₃-|COOH",
        "dose-|dependent",
        "Kaplan-|Meier",
        "face-|to-face",
        "1990–|2000",
        "and/|or",
        "安徽安利合成|革股份有限公司。|次の文",
    ],
)
def test_lines_are_joined_with_nothing_lost_or_added(broken):
    assert joined(broken) == broken.replace("|", "")


def test_the_document_decides_before_the_word_list():
    assert joined("co-|operation", "their co-operation") == "co-operation"
    assert joined("road-|kills", "many roadkills") == "roadkills"


def test_a_document_that_breaks_no_words_keeps_its_hyphens():
    others = "long-|term well-|known open-|label high-|risk"
    assert (joined("tamo-|xifenate"), joined("tamo-|xifenate", others)) == (
        "tamoxifenate",
        "tamo-xifenate",
    )


def test_korean_breaks_follow_the_spacing_of_the_document():
    elsewhere = "보험회사는 보험상품을 판매한다"
    assert joined("모든 보|험회사는|보험상품을", elsewhere) == "모든 보험회사는 보험상품을"


@pytest.mark.parametrize(
    "broken",
    [
        "doi:10.|1136/pgmj.2009.089987",
        "doi: 10.1016/|j.cell.2020.01.001.",
        "https://doi.org/10.1371/journal.|pone.0012345",
        "10.1007/s00125-|012-2573-6",
        "10.1016/S0140-6736|(00)02815-4",
        "at https://|example.org/some-|where",
        "www.example.|org",
        "http://example.org/a/very/|long/path/that/fills/a/line/|index.html",
    ],
)
def test_a_wrapped_address_is_whole(broken):
    assert joined(broken) == broken.replace("|", "")


@pytest.mark.parametrize(
    "broken",
    [
        "https://example.org/data.|The rest",
        "https://example.org/|and then more",
        "doi:10.1000/182|PMID: 123",
        "https://example.org/a|(accessed 2020)",
        "10.1016/j.beproc.2012.10.009|Manor, R.",
    ],
)
def test_a_finished_address_takes_no_more(broken):
    assert joined(broken) == broken.replace("|", " ")


def test_a_link_settles_where_an_address_ends():
    broken = "see example at www.example.org/Main/|Power for more"
    assert joined(broken).endswith("Main/ Power for more")
    assert joined(broken, links=["http://www.example.org/Main/Power"]).endswith("/Power for more")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.text("abT1-/.: –가人w", max_size=8), max_size=5))
def test_joining_changes_only_hyphens_and_spaces(lines):
    bare = str.maketrans("", "", "- ")
    assert Joiner(lines).join(lines).translate(bare) == "".join(lines).translate(bare)
