import hashlib
import json

import pytest
from PIL import Image
from typer.testing import CliRunner

import codex
from codex.cli import app
from codex.errors import InputError, UsageError
from codex.export import FORMATS
from tests.export.samples import BOX, paper
from tests.pdfs import Page, pdf


def run(*arguments, **options):
    return CliRunner().invoke(app, arguments, catch_exceptions=False, **options)


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """paper.pdf, with a grey figure on page 2, and its result in out/paper.json."""
    monkeypatch.chdir(tmp_path)
    second = Page()
    second.image(*BOX)
    data = pdf(Page(), second, Page())
    (tmp_path / "paper.pdf").write_bytes(data)
    document = paper()
    document.source.sha256 = hashlib.sha256(data).hexdigest()
    codex.save(document, "out/paper.json")
    return document


@pytest.mark.parametrize("output", FORMATS.values(), ids=FORMATS)
def test_a_format_is_the_same_by_name_by_ending_and_from_python(output, saved, tmp_path):
    expected = saved.export(output.name)
    assert run("convert", "out/paper.json", "--to", output.name).stdout_bytes == expected
    run("convert", "out/paper.json", "-o", f"a{output.ending}")
    assert (tmp_path / f"a{output.ending}").read_bytes() == expected
    [written] = codex.save(saved, f"b{output.ending}")
    assert written.read_bytes() == expected


def test_a_folder_is_converted_past_a_bad_file(saved, tmp_path):
    codex.save(saved, "out/paper.csl.json")
    (tmp_path / "out" / "bad.json").write_text("{")
    result = run("convert", "out", "-o", "new", "--to", "ris")
    assert result.exit_code == 1
    assert [line.split(": ")[0] for line in result.stderr.splitlines()] == ["out/bad.json"]
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["paper.ris"]


def test_a_result_may_be_piped_in(saved):
    assert run("convert", "-", "--to", "md", input=saved.export("json")).stdout.startswith("# Met")


def test_images_are_cropped_figures_that_the_markdown_shows(saved, tmp_path):
    run("convert", "out", "-o", "my paper.md", "--images", "--pdf", ".")
    assert "![](my%20paper.f0.png)\n\nFigure 1." in (tmp_path / "my paper.md").read_text("utf-8")
    picture = Image.open(tmp_path / "my paper.f0.png").convert("L")
    grey = picture.point(lambda shade: shade < 200).getbbox()
    assert [edge * 72 / 200 for edge in grey] == pytest.approx([2, 2, 230, 62], abs=1)
    assert [edge * 72 / 200 for edge in picture.size] == pytest.approx([232, 64], abs=1)


@pytest.mark.parametrize("ending", [".jats.xml", ".tei.xml"])
def test_xml_names_its_images(ending, saved):
    image, xml = codex.save(saved, f"a{ending}", pdf="paper.pdf", images=True)
    assert f'="{image.name}"' in xml.read_text("utf-8")


def test_images_need_the_very_pdf(saved):
    with pytest.raises(UsageError, match="--pdf"):
        run("convert", "out", "-o", "new", "--images")
    with pytest.raises(InputError, match="not the file that was extracted"):
        codex.save(saved, "a.html", pdf=pdf(Page()))


def test_the_schema_is_printed():
    assert json.loads(run("schema").stdout)["required"] == ["schema_version", "source"]
