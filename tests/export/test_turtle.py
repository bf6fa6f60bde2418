import re
from pathlib import Path

import pytest
from hypothesis import given
from pyoxigraph import RdfFormat, Store

from tests.export.samples import ACIDOSIS, METFORMIN, hostile_papers, paper, quick

MANUAL = Path(__file__).parents[2] / "docs" / "formats.md"
PREFIXES = {
    "codex": "urn:codex-sci:",
    "csvw": "http://www.w3.org/ns/csvw#",
    "oa": "http://www.w3.org/ns/oa#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "https://schema.org/",
}


def store_of(*documents):
    store = Store()
    for written in documents:
        store.load(written.export("ttl"), RdfFormat.TURTLE)
    return store


def rows(store, query, prefixes=PREFIXES):
    return [tuple(term.value for term in row) for row in store.query(query, prefixes=prefixes)]


def test_the_manuals_queries_give_the_right_answers():
    queries = re.findall(r"```sparql\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    store = store_of(paper())
    assert [rows(store, query, None) for query in queries] == [
        [("Metformin & CO₂", "1", "metformin"), ("Metformin & CO₂", "2", "Metformin")],
        [
            ("Table 1", "2", "Effect / Mean", "-0.5", "2"),
            ("Table 1", "3", "Effect / Mean", "1200", "2"),
        ],
        [("BRCA1 at 50% & more", "1 Introduction", "1")],
    ]


def test_each_fact_has_its_page():
    kinds = "oa:Annotation csvw:Cell csvw:Table rdf:Statement codex:Result"
    query = f"""SELECT ?fact (COALESCE(?page, 0) AS ?at) {{
        VALUES ?kind {{ {kinds} }} ?fact a ?kind OPTIONAL {{ ?fact codex:page ?page }} }}"""
    pages = {fact.split("#")[1]: page for fact, page in rows(store_of(paper()), query)}
    assert "0" not in pages.values()
    assert [pages[fact] for fact in ("e1", "e4", "t0.r2.c1", "r0", "result0")] == list("12212")


def test_a_relation_leads_to_the_concepts_that_it_joins():
    query = """SELECT ?head ?tail {
        [] rdf:predicate codex:induces ; rdf:subject/oa:hasBody ?head ; rdf:object/oa:hasBody ?tail
    }"""
    assert rows(store_of(paper()), query) == [(METFORMIN["id"], ACIDOSIS["id"])]


def test_papers_stay_apart_in_one_store():
    other = paper()
    other.source.sha256 = "cd" * 32
    assert len(rows(store_of(paper(), other), "SELECT ?table { ?table a csvw:Table }")) == 2


@pytest.mark.parametrize(
    ("identifier", "iri"),
    [
        ("http://dbpedia.org/resource/Zürich_(city)", None),
        ("http://example.org:8080/a#b", None),
        ("CHEBI:6801", None),
        ("drug 7", "urn:codex-sci:id:drug%207"),
        ("http://a:b/", "urn:codex-sci:id:http%3A%2F%2Fa%3Ab%2F"),
    ],
)
def test_an_identifier_that_is_no_iri_is_wrapped_in_one(identifier, iri):
    written = paper()
    written.entities[2].link.id = identifier
    query = 'SELECT ?concept { ?concept rdfs:label "Acidosis, Lactic" }'
    assert rows(store_of(written), query) == [(iri or identifier,)]


@quick
@given(hostile_papers())
def test_hostile_text_stays_text_and_selectors_hold(written):
    store = store_of(written)
    texts = {node.split("#")[1]: t for node, t in rows(store, "SELECT * { ?node schema:text ?t }")}
    assert texts == {passage.id: passage.text for passage in written.passages()}
    query = """SELECT (SUBSTR(?text, ?start + 1, ?end - ?start) AS ?mention) {
        [] oa:hasSource/schema:text ?text ; oa:hasSelector [ oa:start ?start ; oa:end ?end ] }"""
    assert rows(store, query) == [(written.entities[0].text,)]
