import io
import json
import zipfile

import pytest

from codex.annotation import scheme
from codex.annotation.mindmap import MAX_MAP_BYTES, read_mind_map
from codex.annotation.scheme import Proposal
from codex.errors import InputError, LimitError

FREEPLANE = """<map version="freeplane 1.9.13"><!-- a comment -->
<node TEXT="Pharmacy" ID="ID_0">
  <hook NAME="MapStyle"><map_styles><stylenode TEXT="default"/></map_styles></hook>
  <node TEXT="Drug" ID="ID_1">
    <richcontent TYPE="NOTE"><html><head><style>p {}</style></head>
      <body><p>Brand&nbsp;names <b>too</b></p></body></html></richcontent>
    <arrowlink DESTINATION="ID_2" STARTARROW="NONE" ENDARROW="DEFAULT" MIDDLE_LABEL="treats"/>
    <arrowlink DESTINATION="ID_3" MIDDLE_LABEL="Treats"/>
    <arrowlink DESTINATION="ID_9"/>
  </node>
  <node ID="ID_2"><richcontent TYPE="NODE"><html><head/><body><p>
      Maladie &#233;trange</p></body></html></richcontent>
    <node TEXT="Side&#xa;effect" ID="ID_3">
      <arrowlink DESTINATION="ID_1" STARTARROW="Default" ENDARROW="None"/>
    </node>
    <node TEXT="drug"/><node TEXT=""/><node TEXT="???"/>
  </node>
</node></map>"""
MEISTER = {
    "map_version": "2.5",
    "root": {
        "id": 1,
        "title": "Pharmacy",
        "children": [
            {"id": 2, "title": "Concepts", "children": [{"id": 3, "title": "Drug", "note": None}]},
            {"id": 4, "title": "Disease", "note": "Not symptoms", "children": []},
            {"id": 5, "title": "Relations", "children": [{"id": 6, "title": "replaces"}]},
        ],
    },
    "connections": [{"id": 7, "from_id": 3, "to_id": 4, "label": "treats"}],
}


def zipped(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
        archive.writestr("__MACOSX/._map.json", "")
    return packed.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_freemind(encoding):
    text = FREEPLANE.replace("&nbsp;", " ") if encoding == "utf-16" else FREEPLANE
    outline = read_mind_map(text.encode(encoding))
    assert outline.concepts == [
        Proposal("Drug", "Brand names too"),
        Proposal("Maladie étrange"),
        Proposal("Side effect"),
    ]
    assert outline.relations == [
        Proposal("treats", "", "Drug", None),
        Proposal("Drug to Side effect", "", "Drug", "Side effect"),
    ]
    assert (outline.depths, outline.skipped) == ([0, 0, 1], ["???"])


@pytest.mark.parametrize("name", ["map.json", "Pharmacy/map.json", None])
def test_mindmeister(name):
    content = json.dumps(MEISTER).encode()
    outline = read_mind_map(zipped(name, content) if name else content)
    assert outline.concepts == [Proposal("Drug"), Proposal("Disease", "Not symptoms")]
    assert outline.relations == [Proposal("replaces"), Proposal("treats", "", "Drug", "Disease")]


def test_importing_adds_to_what_is_there(desk):
    drug = desk.term("drug")
    outline = read_mind_map(json.dumps(MEISTER).encode())
    for _ in range(2):
        scheme.adopt(desk.project, outline.concepts, outline.relations)
    assert [term.name for term in scheme.list_terms(desk.project, "concepts")] == [
        "drug",
        "Disease",
    ]
    relations = scheme.list_terms(desk.project, "relations")
    assert [(term.head, term.tail) for term in relations] == [(None, None), (drug, 2)]


def test_a_map_cannot_pull_in_a_file(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("hidden")
    outline = read_mind_map(
        f"""<!DOCTYPE map [<!ENTITY e SYSTEM "{secret.as_uri()}">]><map><node><node TEXT="Drug">
        <richcontent TYPE="NOTE">&e;</richcontent></node></node></map>""".encode()
    )
    assert outline.concepts == [Proposal("Drug")]


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"%PDF-1.7",
        b"<html><node/></html>",
        b"<map><node TEXT='Alone'/></map>",
        FREEPLANE[:400].encode(),
        b'{"root": []}',
        b'{"root": {"children": [{"title": 5}]}}',
        b"PK\3\4 and no more",
        zipped("content.json", "{}"),
    ],
    ids=range(9),
)
def test_what_is_no_map_is_refused(data):
    with pytest.raises(InputError):
        read_mind_map(data)


@pytest.mark.parametrize(
    "make",
    [
        lambda: b"<map>" + b"<node>" * 40 + b"</node>" * 40 + b"</map>",
        lambda: b'{"root":' + b'{"children":[' * 50_000 + b"]}" * 50_000 + b"}",
        lambda: b"<map><node>" + b"<node/>" * 3000 + b"</node></map>",
        lambda: zipped("map.json", " " * (MAX_MAP_BYTES + 1)),
    ],
)
def test_limits(make):
    with pytest.raises(LimitError):
        read_mind_map(make())
