import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codex.errors import UsageError
from tests.export.samples import (
    BOX,
    OPENING,
    document,
    entity,
    hostile_papers,
    hostile_text,
    paper,
    paragraph,
    quick,
    table,
)


def prose(text, **fields):
    return document(sections=[{"title": "A", "paragraphs": [paragraph("p0", text)]}], **fields)


def test_chunks_keep_to_their_sections_and_know_their_place():
    chunks = paper().chunks()
    assert [(chunk.kind, chunk.headings, chunk.pages) for chunk in chunks] == [
        ("abstract", ["Abstract"], [1]),
        ("text", ["1 Introduction"], [1]),
        ("table", ["1 Introduction"], [2]),
        ("text", ["2 Methods", "2.1 Doses"], [2]),
        ("figure", ["2 Methods", "2.1 Doses"], [2]),
        ("text", ["Acknowledgements"], [3]),
        ("footnotes", [], [1]),
    ]
    assert (chunks[1].text, chunks[1].boxes[0].bbox) == (OPENING, BOX)
    assert [[e.id for e in chunk.entities] for chunk in chunks[:5]] == [
        ["e0"],
        ["e3", "e1", "e2"],
        ["e5"],
        [],
        ["e4"],
    ]
    lines = paper().export("chunks").splitlines()
    assert [json.loads(line)["id"] for line in lines] == [chunk.id for chunk in chunks]


def test_an_id_outlasts_changes_elsewhere_but_is_not_shared_between_papers():
    edited, other = paper(), paper()
    edited.metadata.abstract = None
    other.source.sha256 = "cd" * 32
    ids, later, others = ([chunk.id for chunk in d.chunks()] for d in (paper(), edited, other))
    assert later == ids[1:]
    assert not set(ids) & set(others)


def test_a_long_paragraph_is_cut_between_sentences_and_its_pages_and_entities_follow():
    first, second = "See Fig. A by Li et al. (2019) now.", "Then metformin was given."
    text = f"{first} {second}"
    written = prose(text, entities=[entity("e0", "chemical", "p0", text, "metformin")])
    regions = written.sections[0].paragraphs[0].regions
    regions.append(regions[0].model_copy(update={"page": 2, "start": len(first) + 1}))
    assert [(c.text, c.pages, len(c.entities)) for c in written.chunks(45)] == [
        (first, [1], 0),
        (second, [2], 1),
    ]


def test_the_limit_may_count_tokens():
    chunks = prose("a b c d e f g").chunks(3, length=lambda text: len(text.split()))
    assert [chunk.text for chunk in chunks] == ["a b c", "d e f", "g"]


def test_a_table_is_cut_between_rows_with_its_caption_and_header_repeated():
    rows = [["Drug", "mg"], *([f"d{n}", str(n)] for n in range(3))]
    written = document(tables=[table(rows, label="Table 1", caption="Doses", notes=["Daily."])])
    lead = "Table 1. Doses\n| Drug | mg |\n"
    assert [chunk.text for chunk in written.chunks()] == [
        lead + "| d0 | 0 |\n| d1 | 1 |\n| d2 | 2 |\nDaily."
    ]
    assert [chunk.text for chunk in written.chunks(50)] == [
        lead + "| d0 | 0 |\n| d1 | 1 |",
        lead + "| d2 | 2 |",
        "Daily.",
    ]


def test_a_limit_below_one_is_refused():
    with pytest.raises(UsageError, match="1 or more"):
        paper().chunks(0)


@quick
@given(st.lists(hostile_text, max_size=20).map(" ".join), st.integers(1, 60))
def test_prose_fits_and_none_is_lost_or_repeated(text, limit):
    chunks = prose(text).chunks(limit)
    assert all(0 < len(chunk.text) <= limit for chunk in chunks)
    assert "".join("".join(chunk.text for chunk in chunks).split()) == "".join(text.split())
    assert len({chunk.id for chunk in chunks}) == len(chunks)


@quick
@given(hostile_papers())
def test_hostile_text_keeps_to_one_line_a_chunk(written):
    lines = written.export("chunks").decode().splitlines()
    assert [json.loads(line)["text"] for line in lines] == [c.text for c in written.chunks()]
