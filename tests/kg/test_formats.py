import bz2
import gzip
import json
import lzma

import pytest

from codex.errors import InputError
from codex.kg.build import write_graph
from codex.kg.formats import read_nodes, records
from codex.kg.store import Graph

RDFS = "http://www.w3.org/2000/01/rdf-schema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
PREFIXES = f'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="{RDFS}"'
CAT, PET = "http://purl.obolibrary.org/obo/Z_1", "http://purl.obolibrary.org/obo/Z_2"
# Each says: Cat, also called moggy, "Purrs.", is a Pet.
FILES = {
    "g.nt": f"""<{CAT}> <{RDFS}label> "Katze"@de .
<{PET}> <{RDFS}label> "Pet" .
<{CAT}> <{RDFS}label> "Cat"@en-GB .
<{CAT}> <{SKOS}altLabel> "moggy" .
<{CAT}> <{RDFS}comment> "Purrs." .
<{CAT}> <{RDFS}subClassOf> <{PET}> .
""",
    "skos.ttl": f"""\ufeff@prefix s: <{SKOS}> .
<{CAT}> a s:Concept; <{RDFS}label> "moggy"; s:prefLabel "Cat"@en; s:definition "Purrs." .
<{PET}> s:prefLabel "Pet"@en; s:narrower <{CAT}> .
""",
    "g.owl": f"""<?xml version="1.0"?>
<rdf:RDF {PREFIXES} xmlns:owl="http://www.w3.org/2002/07/owl#"
  xmlns:o="http://www.geneontology.org/formats/oboInOwl#">
<owl:Class rdf:about="{CAT}"><rdfs:label>Cat</rdfs:label><rdfs:comment>Purrs.</rdfs:comment>
  <o:hasExactSynonym>moggy</o:hasExactSynonym><rdfs:subClassOf rdf:resource="{PET}"/></owl:Class>
<owl:Class rdf:about="{PET}"><rdfs:label>Pet</rdfs:label></owl:Class>
</rdf:RDF>""",
    "g.obo": "format-version: 1.2\r\n\r\n[Term]\r\nid: Z:1\r\nname: Cat ! a comment\r\n"
    'def: "Purrs." [x:y]\r\nsynonym: "moggy" EXACT []\r\nis_a: Z:2 ! Pet\r\n\r\n'
    "[Term]\r\nid: Z:2\r\nname: Pet\r\n\r\n[Term]\r\nid: Z:3\r\nname: moggy\r\nis_obsolete: true",
    "graphs.json": json.dumps(
        {
            "graphs": [
                {
                    "nodes": [
                        {"id": PET, "lbl": "Pet"},
                        {
                            "id": CAT,
                            "lbl": "Cat",
                            "meta": {
                                "definition": {"val": "Purrs."},
                                "synonyms": [{"pred": "hasExactSynonym", "val": "moggy"}],
                            },
                        },
                    ],
                    "edges": [{"sub": CAT, "pred": "is_a", "obj": PET}],
                }
            ]
        },
        indent=1,
    ),
    "g.csv": f"My terms;;;;\nID;Name;Synonyms;Parent;Definition\n"
    f"{CAT};Cat;puss|moggy;{PET};Purrs.\n"
    f"\n{PET};Pet;;;\n",
    "g.tsv": "label\taliases\ttype\tdescription\nCat\tpuss; moggy\tPet\tPurrs.\n",
}
PACKERS = {"": bytes, ".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}


def imported(folder, name, data):
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    write_graph(read_nodes(folder / name), folder / "graph")
    return Graph(folder / "graph")


def said(graph, key):
    [(entity, _)] = graph.senses(key)
    return graph.label(entity), graph.description(entity), [*map(graph.label, graph.types(entity))]


@pytest.mark.parametrize("packing", PACKERS)
@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_graph(tmp_path, name, packing):
    graph = imported(tmp_path, name + packing, PACKERS[packing](FILES[name].encode()))
    assert said(graph, "moggy") == ("Cat", "Purrs.", ["Pet"])


def test_an_owl_restriction_is_an_edge(tmp_path):
    text = f"""@prefix owl: <http://www.w3.org/2002/07/owl#> .
    <x:paw> <{RDFS}subClassOf> [ owl:onProperty <x:partOf> ; owl:someValuesFrom <x:cat> ] ."""
    graph = imported(tmp_path, "g.owl", text)
    assert graph.objects(graph.entity("x:paw"), "x:partOf") == [graph.entity("x:cat")]
    assert said(graph, "paw")[0] == "paw"  # with no labels at all, identifiers name things


def test_a_wikidata_dump_is_read_in_pieces(tmp_path, monkeypatch):
    def claim(kind, value, rank="normal"):
        return {"rank": rank, "mainsnak": {"datavalue": {"type": kind, "value": value}}}

    def item(number):
        return {"entity-type": "item", "numeric-id": number}

    cat = {
        "type": "item",
        "id": "Q1",
        "labels": {"de": {"value": "Katze"}, "en": {"value": "Cat"}},
        "aliases": {"en": [{"value": "moggy"}]},
        "descriptions": [],
        "claims": {
            "P31": [
                claim("wikibase-entityid", item(2)),
                claim("wikibase-entityid", item(3), "deprecated"),
            ],
            "P571": [claim("time", {"time": "+00000001758-01-01T00:00:00Z"})],
        },
    }
    pet = {"type": "item", "id": "Q2", "labels": {"fr": {"value": "Animal"}}}
    monkeypatch.setattr(records, "PIECE", 7)
    graph = imported(tmp_path, "dump.json", f"[\n{json.dumps(cat)},\n{json.dumps(pet)}\n]\n")
    assert said(graph, "moggy") == ("Cat", None, ["Animal"])
    [(_, founded)] = graph.facts(graph.entity("http://www.wikidata.org/entity/Q1"))
    assert founded == "1758-01-01T00:00:00Z"


def test_ror(tmp_path):
    place = {"name": "Graz", "country_code": "AT", "country_name": "Austria"}
    record = {
        "id": "https://ror.org/0example0",
        "status": "active",
        "types": ["funder"],
        "names": [
            {"value": "ZF", "types": ["acronym"]},
            {"value": "Zorb Fund", "types": ["ror_display"]},
        ],
        "locations": [{"geonames_id": 1, "geonames_details": place}],
    }
    graph = imported(tmp_path, "ror.json", json.dumps([record], indent=1))
    label, _, types = said(graph, "ZF")
    assert (label, sorted(types)) == ("Zorb Fund", ["funder", "organisation"])
    assert said(graph, "graz")[2] == ["location"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.nt", FILES["g.nt"] + "<x:a> <x:b> oops .\n", "line 7"),
        ("g.ttl", "<x:a> <x:b> <x:c> .\n\nex:a ex:b 1 .", "line 3"),
        ("g.owl", FILES["g.owl"].replace("</rdfs:comment>", "</oops>"), "line 4"),
        ("g.obo", "[Term]\nid: Z:1\noops\n", "line 3"),
        ("g.json", '[\n{"type": "item", "id": "Q1"},\n{"id" oops},\n]', "line 3"),
        ("g.json", '[\n{"type": "item", "id": "Q1"},\n{"id": "Q', "line 3"),
        ("g.json", '\n{"some": "thing"}', "line 2"),
        ("g.csv", "id,label\n1,a\n2,b,c\n", "line 3"),
        ("g.csv", "a,b\n1,2\n", "no column is headed label"),
        ("g.nt.gz", gzip.compress(FILES["g.nt"].encode())[:-20], "cannot be read"),
        ("g.nt", "", "no entity"),
        ("g.docx", "", "names no graph format"),
    ],
)
def test_a_bad_file_gets_one_clear_line(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        imported(tmp_path, name, text)
