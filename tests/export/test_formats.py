import json

import pytest

from codex.document import Document, Metadata, Source
from codex.errors import UsageError
from codex.export import FORMATS, format_named, format_of, render

PAPER = Document(source=Source(name="a.pdf", sha256="0"), metadata=Metadata(title="On *stars*"))


def test_a_format_names_its_files():
    files = render(PAPER, [FORMATS["json"]], "out")
    assert json.loads(files["out.json"])["metadata"]["title"] == "On *stars*"
    assert PAPER.to_markdown() == "# On \\*stars\\*\n"


def test_a_format_is_found_by_name_or_ending():
    assert format_of("Paper.MD") is format_named("md")
    assert format_of("paper.docx") is None
    with pytest.raises(UsageError, match="choose from json, md"):
        format_named("docx")
