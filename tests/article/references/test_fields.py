import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.article.identifiers import find_dois
from codex.article.names import cited_people
from codex.article.references import parse_references

TITLE = "Growth of algae in slow rivers"
JOURNAL_STYLES = {
    "vancouver": "Okafor AB, van Berg C. {}. J River Ecol. 2011;12(3):145-67.",
    "apa": "Okafor, A. B., & van Berg, C. (2011). {}. Journal of River Ecology, 12(3), 145–167.",
    "nature": "Okafor, A. B. & van Berg, C. {}. J. River Ecol. 12, 145–167 (2011).",
    "acs": "Okafor, A. B.; van Berg, C. {}. J. River Ecol. 2011, 12, 145−167.",
    "elsevier": "A.B. Okafor, C. van Berg, {}, J. River Ecol. 12 (3) (2011) 145–167.",
    "ieee": "A. B. Okafor and C. van Berg, “{},” J. Ecol., vol. 12, no. 3, pp. 145–167, Mar. 2011.",
    "acm": "Ada B. Okafor and Cor van Berg. 2011. {}. J. River Ecol. 12, 3 (2011), 145–167.",
    "acl": "Ada Okafor and Cor van Berg. 2011. {}. River Ecology, 12(3):145–167.",
    "lncs": "Okafor, A.B., van Berg, C.: {}. J. River Ecol. 12(3), 145–167 (2011)",
    "chicago": "Okafor, Ada, and Cor van Berg. 2011. “{}.” River Ecology 12, no. 3: 145–167.",
    "abnt": "Okafor, A. B.; van Berg, C. {}. Revista de Ecologia, v. 12, n. 3, p. 145-167, 2011.",
}


def parse(text):
    return parse_references([text])[0]


@pytest.mark.parametrize("style", JOURNAL_STYLES)
def test_a_journal_article(style):
    r = parse(JOURNAL_STYLES[style].format(TITLE))
    assert [author.family for author in r.authors] == ["Okafor", "van Berg"]
    assert (r.title, r.year, r.volume) == (TITLE, 2011, "12")
    assert (r.first_page, r.last_page) == ("145", "167")
    assert "Ecol" in r.journal


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("R. Aaij et al. [LHCb Collaboration], Phys. Rev. D 94, 072001 (2016).",
         ("Aaij", None, 2016, "94", "072001")),
        ("J.-C. Raabe, T. Esser, Inorg. Chem. Front. 2023, 10, 4854–4868.",
         ("Raabe", None, 2023, "10", "4854")),
        ("J.R. Green, S. Krieg, Phys. Lett. B734, 290 (2014).",
         ("Green", None, 2014, "734", "290")),
        ("Ott, J., Stilp, A. M., et al. 2012, AJ, 144, 123", ("Ott", None, 2012, "144", "123")),
        ("Rahal A. Oxidative stress. Biomed Res Int 2014;2014:761264.",
         ("Rahal", "Oxidative stress", 2014, "2014", "761264")),
        ("Lim YH. Cardiac function. Sci Total Environ 2017;607-608:847-54.",
         ("Lim", "Cardiac function", 2017, "607-608", "847")),
        ("Dinh PN, Long HT. Avian influenza, Vietnam, 2004. Emerg Infect Dis. 2006;12:1841-7.",
         ("Dinh", "Avian influenza, Vietnam, 2004", 2006, "12", "1841")),
        ("Ann Lee. Parsing with trees. In Proceedings of ACL, pages 1868–1876, 2016.",
         ("Lee", "Parsing with trees", 2016, None, "1868")),
        ("World Health Organization. Global tuberculosis report. Geneva: WHO; 2018.",
         ("World Health Organization", "Global tuberculosis report", 2018, None, None)),
        ("US Food and Drug Administration. Shelf life of drugs. Silver Spring: FDA; 2016.",
         ("US Food and Drug Administration", "Shelf life of drugs", 2016, None, None)),
        ("U.S. Geological Survey. Mineral commodity summaries. Reston: USGS; 2017.",
         ("U.S. Geological Survey", "Mineral commodity summaries", 2017, None, None)),
        ("Ray C, et al.; Canadian Trials Group. Delay in diagnosis. Chest 2010;137:401–9.",
         ("Ray", "Delay in diagnosis", 2010, "137", "401")),
    ],
)  # fmt: skip
def test_other_entries(text, expected):
    r = parse(text)
    assert (r.authors[0].family, r.title, r.year, r.volume, r.first_page) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Wang ShX, Stout RF Jr, et al.", [("ShX", "Wang"), ("RF", "Stout")]),
        ("De Bruyn G, Deloria Knoll M", [("G", "De Bruyn"), ("M", "Deloria Knoll")]),
        ("Stoner, D. C., and M. T. Anderson", [("D. C.", "Stoner"), ("M. T.", "Anderson")]),
        ("Du H, Van M, Le DH", [("H", "Du"), ("M", "Van"), ("DH", "Le")]),
        ("Le Chang, Zhixin Wu", [("Le", "Chang"), ("Zhixin", "Wu")]),
        ("DE SOUZA, A.; Le Roy, Pierre", [("A.", "DE SOUZA"), ("Pierre", "Le Roy")]),
        ("SILVA, S. M.; LEE, M.", [("S. M.", "SILVA"), ("M.", "LEE")]),
        ("Centers for Disease Control and Prevention",
         [(None, "Centers for Disease Control and Prevention")]),
    ],
)  # fmt: skip
def test_cited_people(text, expected):
    assert [(person.given, person.family) for person in cited_people(text)] == expected


def test_a_doi_keeps_its_own_brackets_only():
    text = "(doi:10.1016/S0140-6736(20)30183-5). See https://doi.org/10.1000/a(1)."
    assert find_dois(text) == ["10.1016/S0140-6736(20)30183-5", "10.1000/a(1)"]


PIECES = [
    "Lee",
    "A.",
    "JA",
    "et al.",
    "2011",
    "12",
    "(3)",
    ":",
    "45–6",
    ", ",
    ". ",
    " ",
    "———",
    "[",
]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), max_size=3))
def test_every_field_is_printed_in_its_entry(entries):
    references = parse_references(entries)
    assert [reference.raw for reference in references] == entries
    for r in references:
        fields = (r.title, r.journal, r.year and str(r.year), r.volume, r.first_page)
        assert all(field in r.raw for field in fields if field)
