import bioc
from bioc import biocxml
from hypothesis import given

from tests.export.readers import kept
from tests.export.samples import document, hostile_papers, paper, quick


def read_back(written):
    """The validator checks every offset, and that relations point at annotations."""
    collection = biocxml.loads(written.export("bioc").decode())
    bioc.validate(collection)
    return collection.documents[0]


def test_every_entity_is_an_annotation_with_pubtators_keys():
    read = read_back(paper())
    found = {a.id: a for passage in read.passages for a in passage.annotations}
    assert {id: a.text for id, a in found.items()} == {e.id: e.text for e in paper().entities}
    assert found["e1"].infons["identifier"] == "MESH:D008687"
    assert [found[id].infons["type"] for id in ("e1", "e3")] == ["Chemical", "CellType"]
    assert [(node.role, node.refid) for node in read.relations[0].nodes] == [
        ("head", "e1"),
        ("tail", "e2"),
    ]


def test_a_subsection_takes_the_type_of_its_section():
    [dose] = [passage for passage in read_back(paper()).passages if passage.text == "The dose is"]
    assert dose.infons == {"type": "paragraph", "section_type": "METHODS", "id": "p1"}


def test_an_empty_paper_still_has_a_passage():
    assert len(read_back(document()).passages) == 1


@quick
@given(hostile_papers())
def test_offsets_hold_in_hostile_text(written):
    passages = {passage.infons.get("id"): passage for passage in read_back(written).passages}
    for original in written.passages():
        assert passages[original.id].text == kept(original.text)
    assert [a.text for a in passages["p0"].annotations] == [kept(written.entities[0].text)]
