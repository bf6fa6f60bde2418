import re
from itertools import permutations
from pathlib import Path

import pytest

import codex.server

WEB = Path(codex.server.__file__).parent / "web"


def found(view, ending, pattern):
    texts = (file.read_text("utf-8") for file in (WEB / view).rglob(f"*.{ending}"))
    return {name for text in texts for names in re.findall(pattern, text) for name in names.split()}


@pytest.mark.parametrize(("one", "other"), list(permutations(["read", "search", "annotate"], 2)))
def test_a_view_styles_no_class_of_another(one, other):
    """A view's styles stay loaded, so the other would look different after a visit to it."""
    styled = found(one, "css", r"(?m)^\.([\w-]+) \{")
    assert styled & found(other, "js", r'class: "([^"]+)"') == set()
