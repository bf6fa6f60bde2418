import pytest
from typer.testing import CliRunner

from codex.cli.train import app
from codex.document import Label
from codex.layout import read_layout
from codex.layout.labeller import label_learned, load_labeller
from codex.pdf import read_pdf
from tests.article.papers import TITLE, first_page, section
from tests.pdfs import pdf, prose

pytest.importorskip("torch")

HEADINGS = ["Introduction", "Methods", "Results"]


def article(seed):
    page = first_page()
    body = "".join(
        f"<sec><title>{title}</title><p>{section(page, title, 10 * seed + n)}</p></sec>"
        for n, title in enumerate(HEADINGS)
    )
    front = f"<title-group><article-title>{TITLE}</article-title></title-group>"
    front += f"<abstract><p>{prose(70, seed=100)}</p></abstract>"
    jats = f"<article><front><article-meta>{front}</article-meta></front><body>{body}</body>"
    return pdf(page), jats + "</article>"


def train(folder, licence):
    for seed in range(2):
        data, jats = article(seed)
        (folder / f"{seed}.pdf").write_bytes(data)
        (folder / f"{seed}.xml").write_text(jats)
    (folder / "index.tsv").write_text(f"id\tsplit\tlicence\n0\ttrain\t{licence}\n1\tdev\tCC-BY\n")
    out = folder / "model.npz"
    return CliRunner().invoke(app, ["labeller", str(folder), "-o", str(out), "--steps", "120"]), out


def test_the_trained_network_labels_a_new_article_in_numpy(tmp_path):
    result, out = train(tmp_path, "CC-BY")
    assert "trained on 1 article" in result.stderr
    layout = read_layout(read_pdf(article(5)[0]))
    label_learned(layout, load_labeller(out))
    assert [line.text for line in layout.lines() if line.label is Label.HEADING] == HEADINGS
    assert [line.text for line in layout.lines() if line.label is Label.TITLE] == [TITLE]


def test_articles_that_may_not_ship_are_refused(tmp_path):
    result, out = train(tmp_path, "CC-BY-NC")
    assert "free licence" in str(result.exception)
    assert not out.exists()
