import json
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given

import codex
from codex.errors import InputError, LimitError
from codex.export.native import json_schema
from tests.export.samples import hostile_papers, paper, quick

PUBLISHED = json.loads((Path(__file__).parents[2] / "docs" / "schema.json").read_bytes())


def edited(path, value):
    fields = node = json.loads(paper().export("json"))
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        node = node[step]
    node[last] = value
    return fields


def test_the_published_schema_is_current():
    assert json.loads(json_schema()) == PUBLISHED, "run: codex schema > docs/schema.json"


def test_the_schema_accepts_a_result_and_rejects_a_wrong_one():
    jsonschema.validate(json.loads(paper().export("json")), PUBLISHED)
    with pytest.raises(jsonschema.ValidationError, match="too short"):
        jsonschema.validate(edited("figures.0.bbox", [1, 2]), PUBLISHED)


@quick
@given(hostile_papers())
def test_hostile_text_comes_back_exactly_from_one_line(written):
    saved = written.export("json")
    assert codex.load(saved) == written
    assert len(saved.decode().splitlines()) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_windows_saved_again_loads(encoding):
    text = json.dumps(edited("added_by", "me"), indent=2, ensure_ascii=False)
    assert codex.load(text.replace("\n", "\r\n").encode(encoding)) == paper()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not JSON"),
        (b"%PDF-1.7\n\xff\xfe", "it is a PDF"),
        (b"\x80\xff", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "no Codex document"),
        (paper().export("json") * 2, "several documents"),
    ],
    ids=["empty", "pdf", "binary", "deep", "list", "lines"],
)
def test_other_files_are_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        codex.load(data)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("schema_version", 2, "schema version 2; upgrade"),
        ("schema_version", "1", "schema_version is wrong"),
        ("metadata.year", "soon", "metadata.year is wrong"),
        ("metadata.affiliations", [], "Müller has an affiliation"),
        ("references", [], "p0 cites a reference"),
        ("tables.0.id", "t9", "p0 points at a figure or table"),
        ("tables.0.cells.0.col_span", 2, "t0.r0.c1 has no place"),
        ("tables.0.cells.0.row", -1, "t0.r0.c0 has no place"),
        ("metadata.abstract", "We then gave metformin.", "e0 is not at its offsets"),
        ("relations.0.tail", "e9", "joins e1 and e9"),
        ("results.0.passage", "p9", "comes from p9"),
    ],
)
def test_a_broken_edit_is_named(path, value, cause):
    with pytest.raises(InputError, match=cause):
        codex.load(json.dumps(edited(path, value)).encode())


def test_an_endless_table_is_refused_at_once():
    with pytest.raises(LimitError, match="t0 has over"):
        codex.load(json.dumps(edited("tables.0.cells.0.row_span", 10**9)).encode())
