import pytest

from codex.entities.abbreviations import definitions


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Adults with atrial fibrillation (AF) came", {"AF": "atrial fibrillation"}),
        ("given tranexamic acid (TXA; 1 g)", {"TXA": "tranexamic acid"}),
        ("in MS (multiple sclerosis)", {"MS": "multiple sclerosis"}),
        ("HF, heart failure; OR = odds ratio.", {"HF": "heart failure", "OR": "odds ratio"}),
        ("as shown before (Table 2) in rats (n = 8)", {}),
        ("has been shown to damage brain serotonin (5-HT)", {}),
    ],
)
def test_finds_definitions_where_they_end(text, expected):
    found = list(definitions(text))
    assert {short: long for short, long, _ in found} == expected
    assert all(text[:end].endswith(long) for _, long, end in found)
