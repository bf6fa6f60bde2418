import pytest

from codex.article.metadata import read_metadata
from tests.article.pages import labelled, list_page, title_page, unlabelled, with_body


def with_note(*lines):
    page = with_body(title_page())
    page.y = 700
    for line in lines:
        page.line(line, size=7)
    return read_metadata(unlabelled(page, metadata=lines))


def test_the_doi_is_not_that_of_a_data_set_or_a_cited_work():
    first, last = title_page(), list_page()
    first.line("Data are deposited at Dryad: https://doi.org/10.5061/dryad.abc12", size=8, gap=8)
    first.paragraph("Earlier counts (doi:10.1000/earlier.1) were lower than these are.", gap=10)
    with_body(first).line("https://doi.org/10.1234/algae.2021.007", size=8, y=750)
    last.line("1. Lee A. Algae. Rivers. 2001;3:1-9. doi:10.1000/cited.2", size=8)
    assert read_metadata(labelled(first, last)).doi == "10.1234/algae.2021.007"


def test_a_paper_that_prints_only_other_dois_has_none():
    first, last = with_body(title_page()), list_page()
    first.line("Data: https://doi.org/10.5281/zenodo.1234", size=8, y=740)
    last.line("1. Lee A. Algae. Rivers. 2001;3:1-9. doi:10.1000/cited.2", size=8)
    assert read_metadata(labelled(first, last)).doi is None


@pytest.mark.parametrize(
    "lines",
    [("doi:10.1371/journal.", "pone.0156385"), ("doi:10.1371/journal.pone.0156385", "20")],
)
def test_a_doi_wraps_but_takes_no_page_number(lines):
    assert with_note(*lines).doi == "10.1371/journal.pone.0156385"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Postgrad Med J 2010;86:272-8", ("Postgrad Med J", 2010, "86", None, "272", "278")),
        ("River Res., 92(3), 2015, pp. 633-635", ("River Res.", 2015, "92", "3", "633", "635")),
        ("River Research 18 (2018) 1-18", ("River Research", 2018, "18", None, "1", "18")),
        ("Okafor and Lindqvist BMC Ecology (2021) 7:45",
         ("BMC Ecology", 2021, "7", None, "45", None)),
        ("Algae in a warming valley. PLoS ONE 9(8): e10. © 2014",
         ("PLoS ONE", 2014, "9", "8", "e10", None)),
        ("Hidro, Campinas, v. 33, n. 2, p. 5-9, 2021", ("Hidro", 2021, "33", "2", "5", "9")),
        ("Journal of Rivers | Volume 4 | Issue 2 | 2019",
         ("Journal of Rivers", 2019, "4", "2", None, None)),
        ("Received May 14, 2019; Hanzeplein 1, 9714 Groningen",
         (None, 2019, None, None, None, None)),
    ],
)  # fmt: skip
def test_where_it_was_published(line, expected):
    m = with_note(line)
    assert (m.journal, m.year, m.volume, m.issue, m.first_page, m.last_page) == expected


@pytest.mark.parametrize(
    ("line", "licence"),
    [
        ("See http://creativecommons.org/licenses/by-nc-nd/4.0/", "CC-BY-NC-ND-4.0"),
        ("Under the Creative Commons Attribution-NonCommercial License", "CC-BY-NC"),
        ("All rights reserved", None),
    ],
)
def test_licence(line, licence):
    assert with_note(line).license == licence


def test_the_arxiv_id_is_the_stamp_in_the_margin():
    page = with_body(title_page())
    page.line("arXiv:0908.0054v1 [astro-ph.CO] 1 Aug 2009", size=18, x=35, y=560, angle=90)
    assert read_metadata(labelled(page)).arxiv_id == "0908.0054v1"


def test_a_journal_name_that_wraps_is_read_whole():
    lines = (
        "Okafor A (2019) Algae in a warming valley. Safety and",
        "Health at Work 10(2): 370-376.",
    )
    assert with_note(*lines).journal == "Safety and Health at Work"
