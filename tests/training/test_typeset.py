import shutil
import string
from random import Random

import pytest

from codex.corpora.jats import read_jats
from codex.corpora.keys import text_key
from codex.corpora.pairs import list_pairs
from codex.document import Label
from codex.errors import UsageError
from codex.layout import read_layout
from codex.pdf import read_pdf
from codex.training import typeset
from codex.training.alignment import align
from codex.training.typeset import latex
from codex.training.typeset.compose import compose
from codex.training.typeset.typst import looks

# Markup to both typesetters, which must stay text.
TITLE = "R&D#1 costs_at $5 or 10% in studies"
needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def jats(seed=0):
    draw = Random(seed)

    def sentences(count):
        words = [
            ["".join(draw.choices(string.ascii_lowercase, k=draw.randint(3, 9))) for _ in range(16)]
            for _ in range(count)
        ]
        return " ".join(" ".join(sentence).capitalize() + "." for sentence in words)

    cited = '[<xref ref-type="bibr" rid="r1">1</xref>]'
    refs = "".join(
        f"""<ref id="r{n}"><name><surname>Name{letter}</surname><given-names>A</given-names></name>
        <article-title>{sentences(1)}</article-title><source>Nature</source><year>200{n}</year>
        <volume>7</volume><fpage>1{n}</fpage></ref>"""
        for n, letter in enumerate("abcdefghij")
    )
    return f"""<article><front><article-meta>
    <title-group><article-title>{TITLE.replace("&", "&amp;")}</article-title></title-group>
    <contrib-group><contrib><name><surname>Roe</surname><given-names>Ann</given-names></name>
    </contrib></contrib-group><aff>Department of Botany, University of Oslo, Norway</aff>
    <abstract><p>{sentences(6)}</p></abstract></article-meta></front>
    <body><p>{sentences(1)[:-1]} {cited}. {sentences(200)}</p></body>
    <back><ref-list>{refs}</ref-list></back></article>"""


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source.xml").write_text(jats())
    return read_jats(tmp_path / "source.xml")


@pytest.mark.parametrize("family", [*looks.FAMILIES, pytest.param("acl", marks=needs_tex)])
def test_the_jats_says_what_is_printed(family, source, tmp_path):
    pdf, xml = typeset.typeset(source, family, Random(1))
    (tmp_path / "a.xml").write_bytes(xml)
    layout, truth = read_layout(read_pdf(pdf)), read_jats(tmp_path / "a.xml")
    rows = list(zip(layout.lines(), align(layout, tmp_path / "a.xml"), strict=True))
    title = " ".join(line.text for line, own in rows if own.labels == {Label.TITLE})
    assert text_key(truth.metadata.title) in text_key(title)
    assert "R&D#1" in title.replace(" ", "")
    levels = [own.level for _, own in rows if own.level and own.opens and own.back is False]
    assert levels == [s.level for s in truth.sections if s.title and s.part == "body"]
    entries = sum(own.labels == {Label.REFERENCE} and bool(own.opens) for _, own in rows)
    assert entries == len(truth.references)


@pytest.mark.parametrize("family", latex.FAMILIES)
def test_every_latex_template_prints_the_front_and_the_references(family, source):
    paper = compose(source, latex.latex_house(family, Random(0)), Random(0))
    tex = latex.write_latex(paper, family, lambda figure: "figure.pdf", Random(0))
    assert r"R\&D\#1" in tex
    assert "Ann Roe" in tex
    assert paper.front.abstract[0][1] in tex
    assert tex.count(r"\bibitem") == len(paper.references)
    assert tex.count("{") == tex.count("}")


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.setattr(typeset, "WEIGHTS", {"two-column": 1, "manuscript": 1})
    monkeypatch.setattr(typeset, "_check_tools", lambda: None)
    rows = ["free\ttrain\tCC-BY-4.0", "held\tdev\tCC-BY-4.0", "closed\ttrain\tCC-BY-NC-4.0"]
    (tmp_path / "index.tsv").write_text("\n".join(["id\tsplit\tlicence", *rows]))
    for seed, name in enumerate(["free", "held", "closed"]):
        (tmp_path / f"{name}.xml").write_text(jats(seed))
        (tmp_path / f"{name}.pdf").touch()
    return list_pairs(tmp_path)


def test_only_free_training_articles_are_typeset_and_always_alike(corpus, tmp_path):
    for name, count in (("few", 2), ("more", 3)):
        typeset.typeset_corpus(corpus, tmp_path / name, count, lambda: None)
    few, more = list_pairs(tmp_path / "few"), list_pairs(tmp_path / "more")
    assert [(pair.source, pair.shippable) for pair in more] == [("free", True)] * 3
    assert {pair.publisher for pair in more} == {"two-column", "manuscript"}
    assert [pair.pdf.read_bytes() for pair in few] == [pair.pdf.read_bytes() for pair in more[:2]]


def test_a_folder_in_use_and_a_corpus_without_sources_are_refused(corpus, tmp_path):
    with pytest.raises(UsageError, match="not empty"):
        typeset.typeset_corpus(corpus, tmp_path, 1, lambda: None)
    with pytest.raises(UsageError, match="freely licensed"):
        typeset.typeset_corpus(corpus[:1], tmp_path / "out", 1, lambda: None)
