import gc
import hashlib
import io
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

import pytest

import codex
from tests.pdfs import Page, pdf, prose


def page(first_words):
    sheet = Page()
    sheet.paragraph(f"{first_words}. {prose(60)}")
    return sheet


def printed(document):
    return " ".join(block.text for block in document.blocks)


def test_a_path_bytes_and_an_open_file_give_the_same_document(tmp_path):
    data, path = pdf(page("Alpha")), tmp_path / "document.pdf"
    path.write_bytes(data)
    with path.open("rb") as file:
        sources = [path, str(path), data, io.BytesIO(data), file]
        first, *others = (codex.extract(source, structure_only=True) for source in sources)
    assert printed(first).startswith("Alpha.")
    assert first.source.sha256 == hashlib.sha256(data).hexdigest()
    assert others == [first] * 4


def test_chosen_pages_keep_their_numbers():
    data = pdf(page("Alpha"), page("Beta"), page("Gamma"))
    document = codex.extract(data, pages="2", structure_only=True)
    assert printed(document).startswith("Beta.")
    assert {block.page for block in document.blocks} == {2}
    assert document.source.pages == 3


def test_threads_get_the_same_documents_as_one_thread_does():
    sources = [pdf(*[page(f"Trial {number}")] * 3) for number in range(12)]
    extract = partial(codex.extract, structure_only=True)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(extract, sources)) == list(map(extract, sources))


def test_bad_input_raises_an_error_with_a_remedy():
    with pytest.raises(codex.CodexError) as raised:
        codex.extract("nowhere.pdf")
    assert (raised.value.cause, raised.value.remedy) == ("no such file or folder", "check the path")


def test_many_inputs_come_back_in_order_with_failures_among_them(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf(page("Alpha")))
    sources = [tmp_path, tmp_path / "missing.pdf", pdf(page("Beta"))]
    alpha, missing, beta = codex.extract_many(sources, workers=1, structure_only=True)
    assert (alpha.ok, missing.ok, beta.ok) == (True, False, True)
    assert alpha.source == tmp_path / "a.pdf"
    assert alpha.document == codex.extract(alpha.source, structure_only=True)
    assert missing.document is None
    assert "no such file" in str(missing.error)
    assert printed(beta.document).startswith("Beta.")


NOTEBOOK_CELL = """
import asyncio, multiprocessing, codex
multiprocessing.set_start_method("spawn")
print("started")

def first():
    outcomes = codex.extract_many("notes.txt", structure_only=True)
    return outcomes, next(outcomes)

unfinished, outcome = asyncio.run(asyncio.to_thread(first))
print(outcome.document.sections[0].paragraphs[0].text)
"""


def test_many_needs_no_main_guard_no_script_and_no_main_thread(tmp_path):
    (tmp_path / "notes.txt").write_text("One line.")
    ran = subprocess.run(
        [sys.executable, "-"], input=NOTEBOOK_CELL, cwd=tmp_path, capture_output=True, text=True
    )
    assert (ran.stdout, ran.stderr) == ("started\nOne line.\n", "")


def test_extracting_leaves_the_callers_garbage_collector_as_it_was():
    usual = gc.get_threshold()
    with pytest.raises(codex.CodexError):
        codex.extract(b"no PDF")
    assert gc.get_threshold() == usual


def test_a_table_is_linked_from_its_bytes():
    [table] = codex.link(b"Drug,Dose\nMetformin,500\nAspirin,75\nWarfarin,5\n").tables
    links = [cell.link.label for cell in table.cells if cell.link]
    assert links == ["Metformin", "Aspirin", "Warfarin"]


def test_linking_from_two_threads_leaves_the_garbage_collector_as_it_was(monkeypatch):
    usual, calls, inside = gc.get_threshold(), count(), threading.Event()

    def link_table(*_):
        """If the calls could overlap, the first would end while the second was still inside."""
        if next(calls):
            inside.set()
            first.result()
        else:
            started.set()
            inside.wait(0.3)

    monkeypatch.setattr("codex.pipeline.links.link_table", link_table)
    started = threading.Event()
    with ThreadPoolExecutor(2) as threads:
        first = threads.submit(codex.link, b"Drug\nAspirin\n")
        assert started.wait(60)
        threads.submit(codex.link, b"Drug\nAspirin\n").result()
    assert gc.get_threshold() == usual
