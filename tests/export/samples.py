"""Documents for the tests of the formats: one ordinary paper, and hostile ones."""

from itertools import cycle

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from codex.document import Cell, Document, Table
from codex.tables.quantities import add_quantities

METFORMIN = {"id": "http://id.nlm.nih.gov/mesh/D008687", "label": "Metformin", "score": 0.98}
ACIDOSIS = {"id": "http://id.nlm.nih.gov/mesh/D000140", "label": "Acidosis, Lactic", "score": 0.9}
BOX = (72.0, 100.0, 300.0, 160.0)
OPENING = "In 𝛼 cells, metformin causes lactic acidosis (Table 1) when p < 0.05 [1-2]."


def table(rows, header=1, spans=None, id="t0", **fields):
    """`rows` has None where there is no cell; `spans` maps a position to its rows and columns."""
    cells = [
        Cell(
            id=f"{id}.r{row}.c{col}",
            row=row,
            col=col,
            row_span=(spans or {}).get((row, col), (1, 1))[0],
            col_span=(spans or {}).get((row, col), (1, 1))[1],
            header=row < header,
            page=2,
            bbox=(72 + 60 * col, 200 + 14 * row, 130 + 60 * col, 212 + 14 * row),
            text=text,
        )
        for row, texts in enumerate(rows)
        for col, text in enumerate(texts)
        if text is not None
    ]
    add_quantities(cells)
    return Table(id=id, cells=cells, page=2, bbox=(72, 200, 312, 280), **fields)


def document(**fields):
    source = {"name": "paper.pdf", "sha256": "ab" * 32, "pages": 3}
    return Document.model_validate({"source": source} | fields)


def paragraph(id, text, page=1, **fields):
    return {"id": id, "text": text, "regions": [{"page": page, "bbox": BOX}], **fields}


def span(text, part):
    return {"start": text.index(part), "end": text.index(part) + len(part)}


def entity(id, type, passage, text, part, page=1, link=None):
    fields = {"id": id, "type": type, "text": part, "passage": passage, "page": page, "link": link}
    return fields | span(text, part) | {"score": 0.9}


def paper():
    effects = table(
        [
            ["Drug", "Effect", None, "Gene"],
            [None, "Mean", "p", None],
            ["Metformin", "−0.50", "<0.001", "SEPT2"],
            [None, "1,200", "0.03*", "007"],
        ],
        header=2,
        spans={(0, 0): (2, 1), (0, 1): (1, 2), (0, 3): (2, 1), (2, 0): (2, 1)},
        label="Table 1",
        caption="Effects & doses.",
        notes=["* One-sided."],
        columns=[{"col": 0, "type": {"id": "https://schema.org/Drug", "label": "drug"}}],
    ).model_dump()
    effects["cells"][5]["link"] = METFORMIN
    return document(
        metadata=_METADATA,
        blocks=[
            {"label": "title", "text": _METADATA["title"], "page": 1, "bbox": (72, 40, 500, 60)},
            {"label": "abstract", "text": "We gave metformin.", "page": 1, "bbox": BOX},
        ],
        sections=_SECTIONS,
        equations=[
            {"id": "q0", "number": "1", "text": "d = m/w", "page": 2, "bbox": BOX, "after": "p1"}
        ],
        footnotes=[{"text": "Deceased.", "page": 1, "bbox": (72, 700, 300, 712)}],
        figures=[
            {"id": "f0", "label": "Figure 1", "caption": "Metformin.", "page": 2, "bbox": BOX}
        ],
        tables=[effects],
        references=_REFERENCES,
        entities=[
            entity("e0", "chemical", "abstract", "We gave metformin.", "metformin", 1, METFORMIN),
            entity("e1", "chemical", "p0", OPENING, "metformin", 1, METFORMIN),
            entity("e2", "disease", "p0", OPENING, "lactic acidosis", 1, ACIDOSIS),
            entity("e3", "cell_type", "p0", OPENING, "𝛼 cells"),
            entity("e4", "chemical", "f0", "Metformin.", "Metformin", 2, METFORMIN),
            entity("e5", "protein", "t0.r2.c3", "SEPT2", "SEPT2", 2),
        ],
        relations=[{"type": "induces", "head": "e1", "tail": "e2", "score": 0.8}],
        results=[{"method": "Metformin", "metric": "Mean", "value": -0.5, "passage": "t0.r2.c1"}],
    )


_METADATA = {
    "title": "Metformin & CO₂",
    "abstract": "We gave metformin.",
    "keywords": ["diabetes", "lactate"],
    "journal": "Tests",
    "volume": "7",
    "first_page": "10",
    "last_page": "12",
    "year": 2024,
    "doi": "10.1000/test.1",
    "authors": [
        {"given": "Zoë", "family": "Müller", "email": "z@example.org", "affiliations": [0]},
        {"given": "Li", "family": "Wei", "affiliations": [0, 1]},
    ],
    "affiliations": [{"text": "University of Graz"}, {"text": "EURECOM"}],
}
_MARKS = {
    "citations": [span(OPENING, "[1-2]") | {"references": [0, 1]}],
    "pointers": [span(OPENING, "Table 1") | {"targets": ["t0"]}],
}
_SECTIONS = [
    {
        "title": "1 Introduction",
        "role": "introduction",
        "page": 1,
        "bbox": (72, 80, 200, 92),
        "paragraphs": [paragraph("p0", OPENING, **_MARKS)],
    },
    {"title": "2 Methods", "role": "methods", "page": 2},
    {
        "title": "2.1 Doses",
        "level": 2,
        "page": 2,
        "paragraphs": [
            paragraph("p1", "The dose is", 2),
            paragraph("p2", "• daily", 2, kind="list_item"),
        ],
    },
    {
        "title": "Acknowledgements",
        "part": "back",
        "role": "acknowledgements",
        "page": 3,
        "paragraphs": [paragraph("p3", "We thank the nurses.", 3)],
    },
]
_REFERENCES = [
    {
        "raw": "Gödel K, van der Berg AB. BRCA1 at 50% & more. Cell 2019;12(3):33-41.",
        "label": "1",
        "authors": [{"given": "K", "family": "Gödel"}, {"given": "AB", "family": "van der Berg"}],
        "title": "BRCA1 at 50% & more",
        "journal": "Cell",
        "year": 2019,
        "volume": "12",
        "issue": "3",
        "first_page": "33",
        "last_page": "41",
        "doi": "10.1000/a_b<1>",
        "page": 3,
        "bbox": BOX,
    },
    {"raw": "Personal communication, see C:\\notes {old", "label": "2", "page": 3, "bbox": BOX},
]

_PIECES = [
    *"<>&\"'\\`*_#$%^~{}[]()|!@:;,.=+-/ \t\n\r\x00\x07\x1b\x0c\x85\xa0\u2028\uffff𝛼é中",
    *("</p>", "<script>alert(1)</script>", "]]>", "<!--", "&amp;", "&#60;", '"""', "\\u0041"),
    *("**a**", "[a](b)", "[1]", "[1]:", "[^1]", "![", "$x$", "---", "1. ", "a) ", "# ", ":ok:"),
    *("http://a.b/c_d", "www.a.b", "a@b.c", "=1+1", "@SUM(A1)", "_x0041_", "\\input{a}"),
    *(" and ", "others", "\nER  - \n", "word", "007", "-0.5", "1e5", "%41", "<r>a</r>"),
]
hostile_text = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=6).map("".join)
quick = settings(
    max_examples=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


@st.composite
def grids(draw, texts):
    """A table of any shape: merged cells, gaps, and a header that may be absent or all of it."""
    height, width = draw(st.integers(1, 4)), draw(st.integers(1, 3))
    rows, spans, taken = [[None] * width for _ in range(height)], {}, set()
    for row in range(height):
        for col in range(width):
            down, across = draw(st.sampled_from([(1, 1), (1, 1), (2, 1), (1, 2), (2, 2), (0, 0)]))
            covered = {(row + i, col + j) for i in range(down) for j in range(across)}
            if covered and not covered & taken:
                rows[row][col], spans[row, col] = next(texts), (down, across)
                taken |= covered
    names = {"label": next(texts), "caption": next(texts), "notes": [next(texts)]}
    return table(rows, draw(st.integers(0, height)), spans, **names)


@st.composite
def hostile_papers(draw):
    """A paper in which every text is markup, quotes and control characters."""
    texts = cycle(draw(st.lists(hostile_text, min_size=7, max_size=23)))

    def filled(*names):
        return {name: next(texts) for name in names}

    work = ("title", "journal", "volume", "issue", "first_page", "last_page", "doi")
    before, name, cited = next(texts), next(texts), next(texts)
    text = before + name + cited
    place = {"start": len(before), "end": len(before + name)}
    citation = {"start": place["end"], "end": len(text), "references": [0]}
    link = filled("label") | {"id": draw(st.sampled_from(["", "https://a.b/"])) + next(texts)}
    printed = {"page": 1, "bbox": BOX}
    return document(
        source=filled("name") | {"sha256": "ab" * 32},
        warnings=[filled("code", "message")],
        metadata=filled(*work, "abstract", "license", "arxiv_id")
        | {
            "keywords": [next(texts)],
            "authors": [filled("given", "family", "email", "orcid") | {"affiliations": [0]}],
            "affiliations": [filled("text")],
        },
        sections=[
            filled("title") | {"paragraphs": [paragraph("p0", text, citations=[citation])]},
            filled("title")
            | {
                "level": draw(st.integers(1, 3)),
                "part": draw(st.sampled_from(["body", "back"])),
                "role": draw(st.sampled_from([None, "acknowledgements", "appendix"])),
                "paragraphs": [paragraph("p1", next(texts)), paragraph("p2", next(texts))],
            },
        ],
        equations=[filled("text", "number") | printed | {"id": "q0", "after": "p1"}],
        footnotes=[filled("text") | printed],
        figures=[filled("label", "caption") | printed | {"id": "f0"}],
        tables=[draw(grids(texts))],
        references=[
            filled(*work, "raw", "label") | {"authors": [filled("given", "family")]},
            filled("raw") | {"authors": [filled("family")]},
        ],
        entities=[
            filled("type")
            | place
            | {"id": "e0", "text": name, "passage": "p0", "score": 1, "link": link | {"score": 1}}
        ],
        relations=[filled("type") | {"head": "e0", "tail": "e0", "score": 1}],
        results=[filled("method", "task", "dataset", "metric") | {"value": 1, "passage": "p0"}],
    )
