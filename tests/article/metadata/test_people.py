import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.article.metadata import read_metadata
from codex.article.metadata.name_list import read_names, split_marks
from codex.article.metadata.places import _tidy
from codex.article.metadata.surnames import split_names
from tests.article.pages import TITLE, labelled, mark, title_page, unlabelled, with_body
from tests.pdfs import BOLD, Page, Span

LEEDS = "Department of Botany, University of Leeds, Leeds, UK"
LUND = "Institute of Ecology, Lund University, Lund, Sweden"
WOODS = "Woods Hole, Massachusetts"


def people(metadata):
    return [
        (author.given, author.family, [metadata.affiliations[i].text for i in author.affiliations])
        for author in metadata.authors
    ]


def names(*rows):
    return [" ".join(name.words) for name in read_names(list(enumerate(rows)))]


@pytest.mark.parametrize("marks", ["123", "abc"])
def test_affiliations_go_to_their_own_authors_and_become_no_names(marks):
    a, b, c = marks
    page = title_page(
        *["Ada Okafor", mark(b), ", Bruno van der Berg", mark(f"{a},{c},*"), " and Chen Wei"],
        mark(a),
        places=[(mark(a), LEEDS), (mark(b), LUND), (mark(c), WOODS)],
    )
    assert people(read_metadata(labelled(with_body(page)))) == [
        ("Ada", "Okafor", [LUND]),
        ("Bruno", "van der Berg", [LEEDS, WOODS]),
        ("Chen", "Wei", [LEEDS]),
    ]


def test_a_starred_note_is_no_affiliation():
    page = with_body(title_page("Ada Okafor* and Chen Wei*"))
    page.line("*Part of the Institute for Rivers collaboration", size=8, y=700)
    found = people(read_metadata(unlabelled(page, footnote="*")))
    assert [places for _, _, places in found] == [[LEEDS], [LEEDS]]


def test_numbers_on_the_line_are_marks_only_in_turn():
    first = "Department of Botany, 14 Park Lane, Leeds"
    byline = ["Ada Okafor", mark("2"), ", Chen Wei", mark("1")]
    page = title_page(*byline, places=[(f"1 {first}, 2 {LUND}",)])
    found = people(read_metadata(unlabelled(with_body(page))))
    assert [places for _, _, places in found] == [[LUND], [first]]


def test_a_grid_of_authors_reads_by_rows():
    page = Page()
    page.line(TITLE, font=BOLD, size=18)
    cells = [
        ("Ada Okafor", "Leeds"),
        ("Chen Wei", "Lund"),
        ("Dora Pap", "Eger"),
        ("Eli Roth", "Ulm"),
    ]
    for i, (name, town) in enumerate(cells):
        x, y = 100 + 260 * (i % 2), 130 + 60 * (i // 2)
        page.line(name, font=BOLD, size=12, x=x, y=y)
        page.line(f"University of {town}", size=12, x=x)
        page.line(f"{name.split()[1].lower()}@example.org", size=12, x=x)
    metadata = read_metadata(unlabelled(with_body(page), author="Ada"))
    assert people(metadata) == [(*n.split(), [f"University of {town}"]) for n, town in cells]
    assert [author.email for author in metadata.authors][:2] == [
        "okafor@example.org",
        "wei@example.org",
    ]


def test_authors_and_addresses_in_turn():
    page = Page()
    page.line(TITLE, font=BOLD, size=18)
    for name, place in (("A. Okafor and B. Ek", LEEDS), ("C. Wei", LUND)):
        page.line(name, size=11, gap=10)
        page.line(place, size=9)
    found = people(read_metadata(unlabelled(with_body(page), author="C. Wei")))
    assert found == [("A.", "Okafor", [LEEDS]), ("B.", "Ek", [LEEDS]), ("C.", "Wei", [LUND])]


def test_an_affiliation_after_each_name():
    page = Page()
    page.line(TITLE, font=BOLD, size=18)
    page.line("QIFENG LI, ", Span("University of Leeds, UK", size=9), size=11, gap=12)
    page.line("ADA OKAFOR, ", Span("Arm Research, New Haven", size=9), size=11)
    assert people(read_metadata(unlabelled(with_body(page)))) == [
        ("QIFENG", "LI", ["University of Leeds, UK"]),
        ("ADA", "OKAFOR", ["Arm Research, New Haven"]),
    ]


def test_a_note_says_who_is_with_whom():
    page = with_body(title_page("Ada Okafor, Member, IEEE, and Chen Wei", places=()))
    page.line("C. Wei is with Lund University, Sweden.", size=8, y=700)
    page.line("A. Okafor is with the University of Leeds, UK.", size=8)
    assert people(read_metadata(unlabelled(page, footnote=("C. Wei", "A. Oka")))) == [
        ("Ada", "Okafor", ["University of Leeds, UK"]),
        ("Chen", "Wei", ["Lund University, Sweden"]),
    ]


def test_addresses_and_orcids_go_to_their_owners():
    page = with_body(title_page())
    page.line("E-mail: {blindqvist,ada.okafor}@example.org", size=8, y=700)
    page.line("Bruno Lindqvist https://orcid.org/0000-0002-1825-0097", size=8)
    authors = read_metadata(unlabelled(page)).authors
    assert [(author.email, author.orcid) for author in authors] == [
        ("ada.okafor@example.org", None),
        ("blindqvist@example.org", "0000-0002-1825-0097"),
    ]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["Anita Patel, PharmD¹; Dan B. Ray, MD, PhD²"], ["Anita Patel", "Dan B. Ray"]),
        (["Ann Lee · Stuart D.", "Robertson · Bo Ek"], ["Ann Lee", "Stuart D. Robertson", "Bo Ek"]),
        (["Ann Lee¹, Eliana", "Carolina Gil²"], ["Ann Lee", "Eliana Carolina Gil"]),
        (["Ann Lee | Bo Ek", "Cy Moss | Di Fry"], ["Ann Lee", "Bo Ek", "Cy Moss", "Di Fry"]),
        (["Ann Lee and Bo Ek on behalf of", "the Green Valley Trialists"], ["Ann Lee", "Bo Ek"]),
        (["Ann Lee MS, MB ChB; Wei MA, FRCPath"], ["Ann Lee", "Wei MA"]),
        (["M.Q.Tang, Maria D.Van Berg, M.Sc."], ["M.Q. Tang", "Maria D. Van Berg"]),
        (["M.D. Smith, Jung In Kim, Ann Bureau, MD"], ["M.D. Smith", "Jung In Kim", "Ann Bureau"]),
        (["Wei Zhang 张伟 — Michael L . Scott"], ["Wei Zhang", "Michael L. Scott"]),
        (["Ann Lee a,b, Bo Ek c"], ["Ann Lee", "Bo Ek"]),
        (["Ann Lee, Ph. D.,¹and Andrés Ek"], ["Ann Lee", "Andrés Ek"]),
        (["Sam Roe, Academy of Lagado, Balnibarbi", "Jim Ek, Tufts University, Boston, MA"],
         ["Sam Roe", "Jim Ek"]),
        (["Lee, Ann; Ek, Bo Erik"], ["Ann Lee", "Bo Erik Ek"]),
        (["Lee, A. B., Ek, B."], ["A. B. Lee", "B. Ek"]),
        (["Ann Lee¹, Sukarno², Bo Ek¹"], ["Ann Lee", "Sukarno", "Bo Ek"]),
        (["Ann Lee, Acme Energy Systems", "Bo Ek, Acme Energy Systems", "Cy Moss, Aero Rocket"],
         ["Ann Lee", "Bo Ek", "Cy Moss"]),
    ],
)  # fmt: skip
def test_names_of_a_byline(rows, expected):
    assert names(*rows) == expected


@pytest.mark.parametrize(
    ("name", "elsewhere", "expected"),
    [
        ("José Torres Costa", "", ("José Torres", "Costa")),
        ("José Torres Costa", "Cite as: Torres Costa et al. 2010", ("José", "Torres Costa")),
        ("Lucía Raño Planes", "Uhart M, Rano Planes L,", ("Lucía", "Raño Planes")),
        ("Mo Arfan Ikram", "Mo Arfan Ikram m.ikram@example.org", ("Mo Arfan", "Ikram")),
        ("Laura dos Santos", "Santos, L.; Rodrigues, R.", ("Laura dos", "Santos")),
        ("Dafne van Kuppevelt", "Kuppevelt, D. van", ("Dafne", "van Kuppevelt")),
        ("Dionisio J. Herrera Guibert", "", ("Dionisio J.", "Herrera Guibert")),
        ("C. E. Timothy Paine", "", ("C. E. Timothy", "Paine")),
        ("João Pedro Silva Neto", "", ("João Pedro", "Silva Neto")),
        ("G. Sánchez Pena", "", ("G.", "Sánchez Pena")),
        ("Nathalie Le Bot", "", ("Nathalie", "Le Bot")),
        ("JMC Smith", "", ("JMC", "Smith")),
        ("WANG Xiao Ming", "", ("Xiao Ming", "WANG")),
        ("Smith JA", "", ("JA", "Smith")),
        ("김 창 호", "", ("창호", "김")),
    ],
)
def test_where_a_family_name_starts(name, elsewhere, expected):
    [person] = split_names([name.split()], elsewhere)
    assert (person.given, person.family) == expected


def test_two_capitals_are_a_family_name_where_others_are_in_capitals():
    people = split_names([["Guoli", "LI"], ["Wei", "WANG"]], "")
    assert [person.family for person in people] == ["LI", "WANG"]


def test_marks_may_come_before_names():
    found = read_names([(0, "¹Ann Lee, ²,³Bo Ek and ¹Cy Moss")])
    assert [name.marks for name in found] == [["1"], ["2", "3"], ["1"]]


def test_a_range_of_marks():
    assert split_marks("¹⁻³,ᵃ∗") == ["1", "2", "3", "a", "*"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.lists(st.sampled_from(
    ["Ann", "LEE", "J.", "JA", "van", "and", ",", "¹", "*", "MD", "Jr", "(", "-", "김", "\u0301"]
)).map(" ".join), min_size=1, max_size=3))  # fmt: skip
def test_any_byline_gives_people_with_family_names(rows):
    for name in read_names(list(enumerate(rows))):
        assert split_names([name.words], "")[0].family


@pytest.mark.parametrize("sign", ["*", "''"])
def test_only_the_author_who_works_elsewhere_is_marked(sign):
    page = title_page(f"Ada Okafor and Chen Wei{sign}", places=[(LEEDS,), (f"* {LUND}",)])
    found = people(read_metadata(unlabelled(with_body(page))))
    assert [places for _, _, places in found] == [[LEEDS], [LUND]]


def test_an_envelope_is_no_part_of_an_address():
    assert _tidy(f"{LEEDS}. ✉email: ada@example.org") == LEEDS


def test_a_mark_that_is_a_small_letter_still_marks_an_author():
    page = Page()
    page.line(TITLE, font=BOLD, size=18)
    page.line("Ada Okafor", font=BOLD, size=10, gap=10)
    page.line(LEEDS, size=9, gap=4)
    page.line("Chen Wei", mark("à"), font=BOLD, size=10, gap=4)
    page.line(LUND, size=9, gap=4)
    layout = unlabelled(with_body(page), affiliation=(LEEDS, LUND))
    for line in layout.lines():
        line.cluster = 0
    assert [author.family for author in read_metadata(layout).authors] == ["Okafor", "Wei"]


def test_the_word_author_beside_a_name_finds_the_byline_of_a_slide():
    page = Page(720, 540)
    page.line(TITLE, font=BOLD, size=26, x=30, y=150)
    page.line("A talk at the yearly meeting of the friends of rivers", size=18, x=120, y=220)
    page.line("Presenting Author:", size=18, x=60, y=340)
    page.line("Ada Okafor, Riverside Systems", size=18, x=280, y=340)
    page.line("Chen Wei, Riverside Systems", size=18, x=280, y=365)
    authors = read_metadata(unlabelled(page)).authors
    assert [author.family for author in authors] == ["Okafor", "Wei"]


def test_a_subtitle_that_opens_with_a_number_is_no_author_and_is_kept():
    page = Page()
    page.line(TITLE, font=BOLD, size=18)
    page.line("32 Track Sequence Recorder", size=12, gap=10)
    layout = unlabelled(with_body(page), author="32")
    metadata = read_metadata(layout)
    assert (metadata.authors, metadata.affiliations) == ([], [])
    assert [x.label for x in layout.lines() if x.text.startswith("32")] == ["metadata"]


@pytest.mark.parametrize(
    ("lines", "emails"),
    [
        (["Correspondence to Chen Wei, Leeds; dtn0@cdc.gov"], [None, "dtn0@cdc.gov"]),
        (["We thank Chen Wei. Editorial office: dtn0@cdc.gov"], [None, None]),
        (["E-mail: ada.okafor@", "leeds.ac.uk"], ["ada.okafor@leeds.ac.uk", None]),
        (["E-mail: ada.okafor@leeds.ac.", "uk"], ["ada.okafor@leeds.ac.uk", None]),
        (["okafor@leeds.edu. cwei@lund.se"], ["okafor@leeds.edu", "cwei@lund.se"]),
    ],
)
def test_an_address_may_wrap_or_follow_its_owners_name(lines, emails):
    page = with_body(title_page("Ada Okafor and Chen Wei"))
    page.y = 700
    for line in lines:
        page.line(line, size=7)
    assert [author.email for author in read_metadata(unlabelled(page)).authors] == emails


def test_marks_that_hang_in_the_margin_go_with_their_own_lines():
    page = Page()
    page.line(TITLE, font=BOLD, size=18)
    page.line("Ada Okafor", mark("2"), " and Chen Wei", mark("1"), size=12, gap=10)
    for number, place in enumerate([f"{LEEDS}; cw@leeds.edu (C.W.)", LUND], 1):
        page.line(str(number), size=6, x=72, y=137 + 11 * number)
        page.line(place, size=8, x=86, y=140 + 11 * number)
    layout = unlabelled(with_body(page), affiliation=(LEEDS, LUND))
    layout.frames[0].lines.sort(key=lambda line: line.text not in ("1", "2"))
    assert [places for _, _, places in people(read_metadata(layout))] == [[LUND], [LEEDS]]


def test_an_address_may_follow_the_line_for_correspondence():
    page = with_body(title_page(places=[]))
    page.line("* Correspondence: okafor@leeds.edu", size=8, y=700)
    page.line(LEEDS, size=8)
    metadata = read_metadata(unlabelled(page, metadata="*", affiliation=LEEDS))
    assert [place.text for place in metadata.affiliations] == [LEEDS]


def test_the_only_address_is_not_that_of_an_author_with_another_number():
    byline = ["Ada Okafor", mark("1"), " and Chen Wei", mark("2")]
    page = with_body(title_page(*byline, places=[(mark("2"), LUND)]))
    assert [places for _, _, places in people(read_metadata(unlabelled(page)))] == [[], [LUND]]


def test_a_line_of_e_mail_does_not_end_the_list_of_addresses():
    byline = ["Ada Okafor", mark("1"), " and Chen Wei", mark("2")]
    places = [(mark("1"), f"{LEEDS};"), ("E-Mail: okafor@leeds.edu",), (mark("2"), LUND)]
    layout = unlabelled(with_body(title_page(*byline, places=places)), affiliation=("¹", "²", "E-"))
    assert [places for _, _, places in people(read_metadata(layout))] == [[LEEDS], [LUND]]


@pytest.mark.parametrize("text", ["River Algae. BMJ Open 2012;2:e12.", "Keywords: Algae, Leeds"])
def test_a_citation_or_keywords_are_no_address(text):
    page = with_body(title_page())
    page.line(text, size=8, y=700)
    metadata = read_metadata(unlabelled(page, affiliation=(LEEDS, text)))
    assert [place.text for place in metadata.affiliations] == [LEEDS]
