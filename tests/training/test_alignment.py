import random
import string

import pytest

from codex.layout import read_layout
from codex.pdf import read_pdf
from codex.training.alignment import align
from tests.pdfs import BOLD, ITALIC, Page, Span, pdf

TITLE = "Growth of lichens on granite under changing light"
PLACE = "Department of Botany, University of Tromsø, Norway"


def text(seed, words=40):
    """Nonsense, so that no two passages are alike by chance."""
    draw = random.Random(seed)
    made = (
        "".join(draw.choices(string.ascii_lowercase, k=draw.randint(3, 8))) for _ in range(words)
    )
    return " ".join(made).capitalize() + "."


def first_page(abstract=None):
    page = Page()
    page.line(TITLE, font=BOLD, size=16)
    page.line("Ann Roe and Ben Okafor", size=12, gap=8)
    page.line(PLACE, size=8, gap=4)
    page.line("Abstract", font=BOLD, gap=12)
    page.paragraph(abstract or text(0), size=9)
    return page


def section(page, title, words, font=BOLD):
    page.line(title, font=font, size=11, gap=12)
    return page.paragraph(words)


def sec(title, *content):
    inner = "".join(part if part.startswith("<") else f"<p>{part}</p>" for part in content)
    return f"<sec><title>{title}</title>{inner}</sec>"


class Aligned:
    def __init__(self, layout, truths):
        self.rows = list(zip((line.text for line in layout.lines()), truths, strict=True))

    def all(self, start):
        return [truth for line, truth in self.rows if line.startswith(start[:30])]

    def labels(self, start):
        return ["/".join(sorted(truth.labels)) for truth in self.all(start)]

    def __getitem__(self, start):
        (truth,) = self.all(start)
        return truth


@pytest.fixture
def aligned(tmp_path):
    def aligned(pages, body, back="", abstract=None):
        (tmp_path / "a.xml").write_text(
            f"""<article><front><article-meta>
            <title-group><article-title>{TITLE}</article-title></title-group><contrib-group>
            <contrib><name><surname>Roe</surname><given-names>Ann</given-names></name></contrib>
            <contrib><name><surname>Okafor</surname><given-names>Ben</given-names></name></contrib>
            </contrib-group><aff>{PLACE}</aff><abstract><p>{abstract or text(0)}</p></abstract>
            </article-meta></front><body>{body}</body><back>{back}</back></article>""",
            encoding="utf-8",
        )
        layout = read_layout(read_pdf(pdf(*pages)))
        return Aligned(layout, align(layout, tmp_path / "a.xml"))

    return aligned


def test_front_matter_headings_and_paragraphs(aligned):
    page = first_page()
    page.line("Received 3 May 2020", size=8, gap=6)
    lines = section(page, "1 Methods", text(1))
    section(page, "1.1 Sites", text(2), ITALIC)
    got = aligned([page], sec("Methods", text(1), sec("Sites", text(2))))
    starts = [TITLE, "Ann Roe", PLACE, "Abstract", text(0), "Received", "1 Methods", lines[0]]
    assert [label for start in starts for label in got.labels(start)] == [
        *("title", "author", "affiliation", "abstract", "abstract", "metadata", "heading"),
        "paragraph",
    ]
    assert (got["1 Methods"].level, got["1.1 Sites"].level) == (1, 2)
    assert [got[line].opens for line in lines] == [True] + [False] * (len(lines) - 1)


def test_a_run_in_heading_opens_its_paragraph(aligned):
    page, opening = first_page(), text(1, 10)
    page.line(Span("Study sites. ", ITALIC), opening, gap=12)
    page.paragraph(text(2), gap=0)
    got = aligned([page], sec("Study sites", f"{opening} {text(2)}"))
    truth = got["Study sites"]
    assert got.labels("Study sites") == ["paragraph"]
    assert (truth.opens, truth.level, truth.run_in) == (True, 1, len("Study sites."))


def test_a_run_in_heading_that_wraps_is_marked_on_its_first_line(aligned):
    page, opening = first_page(), text(1, 10)
    first = "Effect of prolonged shading on the growth of crustose lichens at northern"
    page.line(first, font=ITALIC, gap=12)
    page.line(Span("latitudes. ", ITALIC), opening)
    page.paragraph(text(2), gap=0)
    got = aligned([page], sec(f"{first} latitudes", f"{opening} {text(2)}"))
    assert got.labels(first) == got.labels("latitudes.") == ["paragraph"]
    assert (got[first].opens, got[first].run_in) == (True, len(first))
    assert (got["latitudes."].opens, got["latitudes."].run_in) == (False, 0)


def test_a_sentence_of_the_abstract_is_prose_where_the_body_repeats_it(aligned):
    twin = text(5, 30)
    abstract, reworded = f"{twin} {text(0)}", twin.replace(" ", " the ", 1)
    page = first_page(abstract=f"{twin} {text(0)}")
    section(page, "Introduction", f"{reworded} {text(1)}")
    got = aligned([page], sec("Introduction", f"{reworded} {text(1)}"), abstract=abstract)
    labels = ["/".join(truth.labels) for _, truth in got.rows[3:]]
    at = labels.index("heading")
    assert set(labels[:at]) == {"abstract"}
    assert set(labels[at + 1 :]) == {"paragraph"}


def test_a_cover_sheet_is_metadata(aligned):
    cover, page = Page(), first_page()
    cover.line(TITLE, font=BOLD, size=18)
    cover.line("Ann Roe and Ben Okafor", gap=20)
    section(page, "Methods", text(1))
    got = aligned([cover, page], sec("Methods", text(1)))
    assert got.labels(TITLE) == ["metadata", "title"]
    assert got.labels("Ann Roe") == ["metadata", "author"]


def test_a_subtitle_is_title_and_a_journal_named_in_it_is_not(aligned):
    page = Page()
    page.line("lichens", font=BOLD, size=24)
    page.line("Growth of lichens on granite", font=BOLD, size=16, gap=6)
    page.line("under changing light", size=12)
    page.paragraph(text(0), gap=30)
    got = aligned([page], "")
    assert got.labels("Growth") == got.labels("under changing") == ["title"]
    assert "title" not in got["lichens"].labels


def test_authors_in_a_grid_with_a_repeated_affiliation(aligned):
    page = Page()
    page.line(TITLE, font=BOLD, size=16)
    for name in ("Ann Roe", "Ben Okafor"):
        page.line(name, size=12, gap=110)
        page.line(PLACE, size=8)
    page.paragraph(text(0), gap=30)
    got = aligned([page], "")
    assert got.labels("Ann") == got.labels("Ben") == ["author"]
    assert got.labels(PLACE) == ["affiliation"] * 2


def test_a_table_of_contents_has_no_headings(aligned):
    page = first_page()
    page.line("Contents", font=BOLD, size=11, gap=30)
    page.line("1 Introduction", font=BOLD, size=11, gap=20)
    page.line("2 Methods", font=BOLD, size=11, gap=6)
    section(page, "1 Introduction", text(1))
    section(page, "2 Methods", text(2))
    got = aligned([page], sec("Introduction", text(1)) + sec("Methods", text(2)))
    assert got.labels("1 Introduction") == got.labels("2 Methods") == ["metadata", "heading"]


def test_a_short_caption_and_not_the_prose_that_names_it(aligned):
    page, second = first_page(), Page()
    section(page, "Results", text(1))
    prose = f"Table 1 shows sites by height. {text(2)}"
    second.paragraph(prose)
    second.line("Table 1. Sites by height", size=9, gap=20)
    rows = [["Site", "Height", "Cover"], ["Lyngen", "420", "dense"], ["Senja", "85", "sparse"]]
    for row in rows:
        second.row(row, [72, 200, 330])
    cells = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    wrap = (
        f"<table-wrap><caption><p>Sites by height</p></caption><table>{cells}</table></table-wrap>"
    )
    got = aligned([page, second], sec("Results", text(1), prose, wrap))
    assert got.labels("Table 1") == ["paragraph", "caption"]
    assert got.labels("Lyngen") == got.labels("85") == ["table"]


def test_a_sentence_goes_on_after_its_equation(aligned):
    page, rest = first_page(), f"where {text(2).lower()}"
    section(page, "Model", text(1))
    page.line("y = a x + b", font=ITALIC, centred=True, gap=10)
    page.paragraph(rest, gap=10)
    got = aligned([page], sec("Model", text(1), "<disp-formula>y=ax+b</disp-formula>", rest))
    assert got.labels("y = a") == ["equation"]
    assert got[rest].opens is False


def test_back_matter_starts_after_the_last_section_of_the_body(aligned):
    page = first_page()
    titles = ["Ethics statement", "Results", "Funding"]
    for seed, title in enumerate(titles, 1):
        section(page, title, text(seed))
    got = aligned([page], "".join(sec(title, text(seed)) for seed, title in enumerate(titles, 1)))
    assert [got[title].back for title in titles] == [False, False, True]


def test_references_open_at_their_first_authors(aligned):
    page, names = first_page(), ["Aalto", "Baptiste", "Castillo"]
    section(page, "Results", text(1))
    page.line("References", font=BOLD, size=11, gap=12)
    entries, refs = [], ""
    for number, name in enumerate(names, 1):
        rest = f" K. {text(10 + number, 24)} 201{number}."
        entries.append(page.paragraph(f"{number}. {name}{rest}", size=9, gap=2))
        refs += f"<ref><mixed-citation><name><surname>{name}</surname></name>{rest}"
        refs += "</mixed-citation></ref>"
    got = aligned([page], sec("Results", text(1)), f"<ref-list>{refs}</ref-list>")
    assert (got.labels("References"), got["References"].back) == (["heading"], True)
    for first, second, *_ in entries:
        assert got.labels(first) == got.labels(second) == ["reference"]
        assert (got[first].opens, got[second].opens) == (True, False)


def test_running_heads_and_page_numbers_are_furniture(aligned):
    pages = [first_page(), Page(), Page(), Page()]
    for number, page in enumerate(pages, 1):
        page.paragraph(text(number, 300), gap=12)
        page.line(str(number), y=760, centred=True)
        page.line("Journal of Lichens, volume twelve", y=36, size=8)
    got = aligned(pages, sec("", *(text(number, 300) for number in range(1, 5))))
    assert got.labels("Journal of Lichens") == ["furniture"] * 4
    assert got.labels("3") == ["furniture"]
