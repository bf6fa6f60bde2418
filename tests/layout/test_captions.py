import pytest

from codex.layout.captions import caption_label


@pytest.mark.parametrize(
    ("text", "kind", "label", "rest"),
    [
        ("Table 2. Doses", "table", "Table 2", "Doses"),
        ("Fig. S3 | Growth", "figure", "Fig. S3", "Growth"),
        ("TABLE IV", "table", "TABLE IV", ""),
        ("F I G U R E 1 Growth", "figure", "FIGURE 1", "Growth"),
        ("Figure. The only one", "figure", "Figure", "The only one"),
        ("Supplementary Table 1: Primers", "table", "Supplementary Table 1", "Primers"),
    ],
)
def test_labels(text, kind, label, rest):
    found = caption_label(text)
    assert (found.kind, found.label, text[found.end :]) == (kind, label, rest)


@pytest.mark.parametrize("text", ["Tablets were given", "table. The next day", "Figure out why"])
def test_prose_has_no_label(text):
    assert caption_label(text) is None
