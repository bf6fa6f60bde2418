"""The reader's endpoints, and what they do to the library."""

import io
import subprocess
import sys
from hashlib import sha256

import pytest
from PIL import Image

from codex.library.store import edit_library
from codex.pipeline.options import Options
from tests.pdfs import Page, pdf, prose
from tests.server.serving import serving


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    return tmp_path_factory.mktemp("shelf") / "library.db"


@pytest.fixture(scope="module")
def app(db):
    with serving(db=db, options=Options(structure_only=True)) as client:
        yield client


def note(seed, height=792, **options):
    page = Page(height=height)
    page.paragraph(prose(40, seed))
    return pdf(page, **options)


def upload(app, data, name="note.pdf", **fields):
    reply = app.post("/v1/papers", files={"file": (name, data)}, data=fields)
    return f"/v1/papers/{reply.raise_for_status().json()['sha256']}"


def kept(db):
    return sorted(path.name for path in db.with_name("library-uploads").glob("*"))


def library_add(db, *sources):
    command = [sys.executable, "-m", "codex", "library", "add", "--structure-only", "--db", db]
    return subprocess.run([*command, *sources], capture_output=True, text=True, check=True).stderr


def test_an_upload_is_kept_once_under_a_harmless_name_until_it_is_removed(app, db):
    data, before = note(1), kept(db)
    path = upload(app, data, "../.hidden: ü?.pdf")
    assert upload(app, data, "again.pdf") == path
    assert set(kept(db)) - set(before) == {f"hidden_ü-{sha256(data).hexdigest()[:12]}.pdf"}
    assert app.get(path).json()["source"]["name"] == ".hidden: ü?.pdf"
    assert app.delete(path).status_code == 204
    assert (app.get(path).status_code, kept(db)) == (404, before)


def test_a_file_that_cannot_be_read_leaves_nothing(app, db):
    before = kept(db)
    reply = app.post("/v1/papers", files={"file": ("half.pdf", note(2)[:500])})
    assert (reply.status_code, kept(db)) == (422, before)


def test_a_page_is_as_wide_as_asked_unless_that_makes_it_huge(app):
    def size(path):
        return Image.open(io.BytesIO(app.get(f"{path}/pages/1?width=306").content)).size

    path = upload(app, note(3))
    assert (app.get(f"{path}/pages").json(), size(path)) == ([[612, 792]], (306, 396))
    assert size(upload(app, note(3, height=12240))) == (31, 612)
    assert app.get(f"{path}/pages/2?width=306").json()["detail"].startswith("there is no page 2")
    assert app.get(f"{path}/pages/1?width=9999").status_code == 400


def test_a_password_is_only_in_memory_and_is_asked_for_again_after_a_restart(app, db):
    path = upload(app, note(4, encrypt="open sesame"), password="open sesame")
    assert "data:image/jpeg" in app.get(path, params={"to": "html"}).text
    files = [file for file in db.parent.rglob("*") if file.is_file()]
    assert not any(b"open sesame" in file.read_bytes() for file in files)
    with serving(db=db, options=Options(structure_only=True)) as again:
        assert again.get(f"{path}/pages").json()["code"] == "password"
        assert again.get(path, params={"to": "md"}).status_code == 200
        assert again.post(f"{path}/password", json={"password": "guess"}).status_code == 422
        assert again.post(f"{path}/password", json={"password": "open sesame"}).is_success
        assert again.get(f"{path}/pages/1?width=100").headers["content-type"] == "image/jpeg"


def test_a_paper_of_another_source_is_shown_but_never_deleted(app, db, tmp_path):
    upload(app, note(5))
    data, file = note(6), tmp_path / "own.pdf"
    file.write_bytes(data)
    assert library_add(db, file).startswith("1 paper read")  # and not the uploads once more
    path = f"/v1/papers/{sha256(data).hexdigest()}"
    newest = app.get("/v1/papers").json()
    assert [(paper["name"], paper["uploaded"]) for paper in newest[:1]] == [("own.pdf", False)]
    assert (app.delete(path).status_code, file.exists()) == (422, True)

    file.write_bytes(note(7))
    assert "moved or changed" in app.get(f"{path}/pages").json()["detail"]
    assert upload(app, data) == path
    assert app.get(f"{path}/pages").is_success


def test_a_paper_whose_file_has_gone_keeps_its_text(app, db):
    path = upload(app, note(8), "gone.pdf")
    next(db.with_name("library-uploads").glob("gone-*")).unlink()
    assert "moved or changed" in app.get(f"{path}/pages").json()["detail"]
    assert app.get(path).json()["sections"][0]["paragraphs"][0]["text"] == prose(40, 8)


def test_an_upload_does_not_wait_for_a_long_run_on_the_library(app, db):
    with edit_library(db):
        reply = app.post("/v1/papers", files={"file": ("note.pdf", note(9))})
    assert (reply.status_code, "library add" in reply.json()["detail"]) == (503, True)


def test_the_annotator_lists_no_library_as_empty_and_an_untitled_paper_by_its_file(tmp_path):
    with serving(db=tmp_path / "new.db", options=Options(structure_only=True)) as app:
        key = app.post("/v1/projects", json={"name": "Shelves"}).json()["key"]
        assert app.get(f"/v1/projects/{key}/library").json()["papers"] == []
        upload(app, b"Some words.", "minutes.txt")
        (paper,) = app.get(f"/v1/projects/{key}/library").json()["papers"]
    assert paper["title"].startswith("minutes")
