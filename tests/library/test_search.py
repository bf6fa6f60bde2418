from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.document import Cell, Figure, Region, Role, Table
from codex.errors import UsageError
from codex.library.parts import ROLES
from codex.library.terms import phrase, term_spans, terms
from tests.library.shelf import BOX, Shelf, mention, paper

TEXTS = {
    "interleukin": "Serum IL-6 rose with TNF-α and CO₂ in cancer¹² patients.",
    "other numbers": "The IL-1 level of 6 mice rose; the OR was 2.",
    "language": "We wrote it in C++ and ran A* search at -80 °C.",
    "vitamin": "Vitamin C inhibits Sjögren's syndrome, said Bjørn.",
    "chinese": "我们研究了糖尿病的治疗。",
}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    shelf = Shelf(tmp_path_factory.mktemp("sample"))
    shelf.fill(*(paper(title, text) for title, text in TEXTS.items()))
    return shelf


def marked(hit):
    return [hit.place.snippet[start:end] for start, end in hit.place.marks]


@pytest.mark.parametrize(
    ("query", "title", "shown"),
    [
        ("IL-6", "interleukin", ["IL-6"]),
        ("il6", "interleukin", ["IL-6"]),
        ("TNF-alpha", "interleukin", ["TNF-α"]),
        ("CO2", "interleukin", ["CO₂"]),
        ("cancer", "interleukin", ["cancer"]),
        ("C++", "language", ["C++"]),
        ("-80 °C", "language", ["80 °C"]),
        ("A*", "language", ["A"]),
        ("OR", "other numbers", ["OR"]),
        ('"vitamin c"', "vitamin", ["Vitamin C"]),
        ("inhibition", "vitamin", ["inhibits"]),
        ("sjogren bjorn", "vitamin", ["Sjögren", "Bjørn"]),
        ("Sjo\u0308gren’s", "vitamin", ["Sjögren's"]),
        ("synd*", "vitamin", ["syndrome"]),
        ("糖尿病", "chinese", ["糖尿病"]),
        ("rose NOT mice OR rats", "interleukin", ["rose"]),
        ("serum AND rose", "interleukin", ["Serum", "rose"]),
        ("serum of the patient", "interleukin", ["Serum", "patients"]),
        ('(serum "rose', "interleukin", ["Serum", "rose"]),
    ],
)
def test_what_is_typed_finds_what_is_meant(sample, query, title, shown):
    (hit,) = sample.hits(query)
    assert (hit.paper.title, marked(hit)) == (title, shown)


@pytest.mark.parametrize(
    "word",
    ["vaccination", "infections", "polymer", "therapies", "screening", "analysis", "indicator"],
)
def test_every_start_of_a_word_finds_it(shelf, word):
    shelf.fill(paper("Meant", f"On avian {word} here."), paper("Other", "A policy for an ant."))
    for start in (word[:length] for length in range(4, len(word) + 1)):
        for query in (f"{start}*", f'"avian {start}*"', f'"avian {start}"*'):
            assert shelf.titles(query) == ["Meant"], query
    assert shelf.titles("anti*") == []


def test_a_doi_or_a_citation_key_finds_its_paper_first(shelf):
    shelf.put("a.pdf", paper("Citing", "See 10.1000/ab, or roe20."))
    shelf.put("b.pdf", paper("Meant", "This is 10.1000/ab.", doi="10.1000/ab", year=2020))
    (shelf.home / "refs.bib").write_text("@article{Roe20, file={papers/b.pdf}}")
    shelf.add(shelf.folder, shelf.home / "refs.bib")
    assert shelf.titles("roe20") == shelf.titles("10.1000/AB") == ["Meant", "Citing"]
    assert shelf.titles("https://doi.org/10.1000/ab") == shelf.titles("roe20", limit=1) == ["Meant"]
    assert shelf.titles("roe20", years="2021") == []


@pytest.mark.parametrize("name", ["corpus", "Data set", "datasets"])
def test_a_type_goes_by_the_name_that_stats_prints(shelf, name):
    shelf.fill(mention(paper("T", "We used MNIST."), "MNIST", "corpus"))
    assert shelf.titles(types=[name]) == ["T"]
    assert list(shelf.stats(types=[name])["entities"]) == ["corpus"]


@pytest.mark.parametrize(
    ("only", "message"),
    [
        ({"collections": ["thes"]}, "no collection 'thes'; choose from Thesis"),
        ({"tags": ["read"]}, "no tag 'read'; it has none at all"),
        ({"types": ["drug"]}, "no entity type 'drug'; choose from chemical"),
    ],
)
def test_a_filter_that_names_nothing_is_refused(shelf, only, message):
    shelf.put("Thesis/a.pdf", mention(paper("T", "zinc"), "zinc", "chemical"))
    shelf.add()
    with pytest.raises(UsageError, match=message):
        shelf.hits("zinc", **only)


def test_either_word(sample):
    assert set(sample.titles("mice OR syndrome")) == {"other numbers", "vitamin"}


@pytest.mark.parametrize("query", ["?!", '""', "title:rose", '"rose serum"', "NEAR(serum rose)"])
def test_signs_are_no_syntax(sample, query):
    assert sample.hits(query) == []


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(["OR", "NOT", "AND", '"', "*", "the", "rose"]) | st.text()))
def test_any_text_is_a_query(sample, words):
    for hit in sample.hits(" ".join(words)):
        assert hit.paper.title in TEXTS


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text())
def test_terms_line_up_with_their_spans(text):
    assert len(phrase(text).split()) == len(terms(text)) == len(term_spans(text))


def test_every_role_can_be_searched():
    assert set(ROLES) == set(get_args(Role))


def test_title_then_phrase_then_scattered_words(shelf):
    shelf.fill(
        paper("Scattered", "The heart was fine.", "A failure came."),
        paper("Together", "The heart failure came.", "All was fine."),
        paper("Heart failure", "The day was fine.", "A storm came."),
        *(paper(f"Unrelated {n}", "Nothing here.") for n in range(5)),
    )
    assert shelf.titles("heart failure") == ["Heart failure", "Together", "Scattered"]
    assert len(shelf.hits("heart failure", limit=2)) == 2


def test_a_common_word_counts_where_it_is_part_of_the_phrase(shelf):
    shelf.fill(
        paper("Other", "A vitamin, one vitamin and a vitamin."),
        paper("Meant", "Vitamin C is a vitamin.", "We gave vitamin A."),
        *(paper(f"Unrelated {n}", "Nothing here.") for n in range(3)),
    )
    best = shelf.hits("vitamin A")[0]
    assert (best.paper.title, marked(best)) == ("Meant", ["vitamin A"])


def test_a_phrase_does_not_run_into_the_next_paragraph(shelf):
    shelf.fill(paper("T", "It ends in heart", "Failure starts this"))
    assert shelf.titles('"heart failure"') == []


def test_the_snippet_and_page_are_those_of_the_match(shelf):
    filler = "word " * 100
    document = paper("T", "Only zinc, zinc, zinc.", f"zinc {filler}zinc and copper {filler}end")
    document.sections[0].paragraphs[1].regions.append(Region(page=3, bbox=BOX, start=300))
    shelf.fill(document)
    (hit,) = shelf.hits("copper zinc")
    assert (hit.place.page, hit.place.passage, marked(hit)) == (3, "p1", ["zinc", "copper"])
    assert hit.place.snippet.startswith("…word ")
    assert hit.place.snippet.endswith(" word…")


def test_parts_tables_and_captions(shelf):
    cells = [
        Cell(id=f"t0.r{row}.c{col}", row=row, col=col, page=4 + row, text=text)
        for row, texts in enumerate([["Drug", "Dose"], ["none", "zinc"]])
        for col, text in enumerate(texts)
    ]
    table = paper("Table", parts={"tables": [Table(id="t0", label="Table 1", cells=cells)]})
    figure = Figure(id="f0", caption="Zinc over time", page=7, bbox=BOX)
    shelf.fill(
        mention(table, "zinc", "chemical"),
        paper("Figure", parts={"figures": [figure]}),
        paper("Method", "We added zinc.", role="methods"),
        paper("Result", "The zinc helped.", role="results"),
    )
    assert shelf.titles("zinc", parts=["Methods"]) == ["Method"]
    assert set(shelf.titles("zinc", parts=["result", "captions"])) == {"Result", "Figure"}
    for (hit,) in (shelf.hits("zinc", parts=["tables"]), shelf.hits(entities=["zinc"])):
        assert (hit.place.snippet, hit.place.page, marked(hit)) == ("none | zinc", 5, ["zinc"])
        assert (hit.place.section, hit.place.passage) == ("Table 1", "t0.r1")
    with pytest.raises(UsageError, match="no part 'middle'"):
        shelf.hits("zinc", parts=["middle"])


@pytest.fixture
def drugs(shelf):
    british = paper("British", "Paracetamol eased it.", role="results")
    american = paper("American", "We gave APAP, and used BLAST.", role="methods")
    shelf.fill(
        mention(british, "Paracetamol", "chemical", "D000082", "Acetaminophen"),
        mention(
            mention(american, "APAP", "chemical", "D000082", "Acetaminophen"), "BLAST", "software"
        ),
        paper("Explosion", "A blast eased nothing."),
    )
    return shelf


@pytest.mark.parametrize("name", ["paracetamol", "acetaminophen", "D000082", "Acetamidophenol"])
def test_an_entity_is_found_under_any_name(drugs, name):
    shown = {hit.paper.title: marked(hit) for hit in drugs.hits(entities=[name])}
    assert shown == {"British": ["Paracetamol"], "American": ["APAP"]}


def test_entities_combine_with_words_types_and_parts(drugs):
    assert drugs.titles("eased", entities=["APAP"]) == ["British"]
    assert drugs.titles(entities=["paracetamol"], parts=["methods"]) == ["American"]
    assert drugs.titles(entities=["blast"]) == drugs.titles(types=["Software"]) == ["American"]
    assert drugs.titles("eased", types=["software"]) == drugs.titles(entities=["zinc"]) == []


@pytest.mark.parametrize(
    ("only", "titles"),
    [
        ({"years": "2010"}, "A"),
        ({"years": "2011-"}, "BC"),
        ({"years": "-2015"}, "AB"),
        ({"years": "2011-2019"}, "B"),
        ({"authors": ["muller"]}, "AB"),
        ({"authors": ["Müller, J."]}, "A"),
        ({"authors": ["Müller JK"]}, "A"),
        ({"authors": ["Eva Müller", "van der Berg"]}, "B"),
        ({"authors": ["William"]}, ""),
        ({"collections": ["thesis"]}, "AB"),
        ({"collections": ["Chapter 2"]}, "B"),
        ({"collections": ["thesis/chapter 2"], "years": "2010"}, ""),
    ],
)
def test_filters_on_the_catalogue(shelf, only, titles):
    both = [("Eva", "Müller"), ("William", "van der Berg")]
    shelf.put("Thesis/1.pdf", paper("A", "zinc", year=2010, authors=[("Jan K.", "Müller")]))
    shelf.put("Thesis/Chapter 2/2.pdf", paper("B", "zinc", year=2015, authors=both))
    shelf.put("z.pdf", paper("C", "zinc", year=2020, authors=[("Al", "Williams")]))
    shelf.add()
    assert shelf.titles(**only) == sorted(shelf.titles("zinc", **only)) == list(titles)


@pytest.mark.parametrize("years", ["recent", "-", "2020-2010", "20"])
def test_odd_years_are_refused(sample, years):
    with pytest.raises(UsageError, match="no choice of years"):
        sample.hits(years=years)
