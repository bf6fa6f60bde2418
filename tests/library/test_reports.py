from codex.document import Person, Reference
from tests.library.shelf import MESH, mention, paper

LONG = "A long and telling title of a work"


def cited(family="Other", **fields):
    return Reference(raw=str(fields), authors=[Person(family=family)], **fields)


def citing(title, *references, **metadata):
    return paper(title, parts={"references": list(references)}, **metadata)


def test_top_entities_of_every_type(shelf):
    one = paper("One", "ASA and ASA, by BLAST on MNIST for the NIH.")
    two = paper("Two", "Aspirin, zinc, zinc, zinc, zinc, by Blast.")
    for document, text in ((one, "ASA"), (two, "Aspirin")):
        mention(document, text, "chemical", "D001241", "Aspirin")
    for text, kind in {"BLAST": "software", "MNIST": "corpus", "NIH": "funding"}.items():
        mention(one, text, kind)
    shelf.fill(one, mention(mention(two, "zinc", "chemical"), "Blast", "software"))
    entities = shelf.stats(top=1)["entities"]
    assert entities["chemical"] == [
        {"id": f"{MESH}D001241", "label": "Aspirin", "papers": 2, "mentions": 3}
    ]
    assert {kind: (top["label"], top["papers"]) for kind, (top,) in entities.items()} == {
        "chemical": ("Aspirin", 2),
        "corpus": ("MNIST", 1),
        "funding": ("NIH", 1),
        "software": ("BLAST", 2),
    }
    assert list(shelf.stats(types=["software"])["entities"]) == ["software"]


def test_citations_within_the_library(shelf):
    place = {"year": 2010, "volume": "7", "first_page": "33"}
    shelf.fill(
        citing("By DOI", cited(doi="10.1/ABC"), cited(title=LONG, year=2010)),
        citing("By title", cited(title=LONG.upper() + ".", year=2009)),
        citing("By place", cited("Berg", **place)),
        citing("Same title, other work", cited(title=LONG, year=1990)),
        citing("Same place, other author", cited(**place)),
        citing("Same short title", cited(title="Editorial", year=2010)),
        paper("Editorial", authors=[("A", "Chief")], year=2010),
        citing(LONG, cited(doi="10.1/abc"), doi="10.1/abc", authors=[("J", "van Berg")], **place),
    )
    assert shelf.sql("SELECT DISTINCT citing, cited FROM citations") == [(1, 8), (2, 8), (3, 8)]
    stats = shelf.stats()
    assert [(top["title"], top["cited_by"]) for top in stats["most_cited"]] == [(LONG, 3)]
    assert stats["citations_within"] == 3
    assert "10.1/abc" not in [work["doi"] for work in stats["most_cited_lacking"]]


def test_a_lacking_work_is_one_however_it_is_cited(shelf):
    place = {"year": 2010, "volume": "7", "first_page": "33"}
    shelf.fill(
        citing("1", cited(title=LONG, doi="10.1/x", **place), cited(doi="10.1/x")),
        citing("2", cited(title=LONG, year=2010), cited(doi="10.1/rare"), Reference(raw="?")),
        citing("3", cited(doi="10.1/X"), Reference(raw="?")),
        citing("4", cited(**place)),
    )
    lacking = shelf.stats()["most_cited_lacking"]
    assert [(work["cited_by"], work["title"], work["doi"]) for work in lacking] == [
        (4, LONG, "10.1/x"),
        (1, None, "10.1/rare"),
    ]
