"""The manual's examples run and print what it shows, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.server.serving import serving

ROOT = Path(__file__).parents[1]
PAGES = [page for pattern in ("*.md", "[dmg]*/*.md") for page in sorted(ROOT.glob(pattern))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
ESCAPE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
ADDRESS = "http://127.0.0.1:8070"


def on_a_terminal(command, folder):
    """What a command that must succeed shows to someone at a terminal."""
    screen, terminal = os.openpty()
    settings = {"COLUMNS": "92", "CODEX_SCI_HOME": str(folder / "home"), "no_proxy": "*"}
    with subprocess.Popen(
        command, cwd=folder, env=os.environ | settings, stdout=terminal, stderr=terminal
    ) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how Linux ends a terminal
            while piece := os.read(screen, 65536):
                shown += piece
    os.close(screen)
    assert process.returncode == 0, f"{command[-1]}\n{shown.decode()}"
    return ESCAPE.sub("", shown.decode())


def shows(output, expected):
    """In the expected text, … stands for anything."""
    pieces = (re.escape(" ".join(piece.split())) for piece in expected.split("…"))
    return re.search(".*".join(pieces), " ".join(output.split()))


@pytest.mark.parametrize("page", ["README.md", "docs/cookbook.md", "docs/python.md"])
def test_the_examples_do_what_the_page_says(page, tmp_path):
    if not (shutil.which("bash") and shutil.which("curl") and os.name == "posix"):
        pytest.skip("the examples need bash and curl")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shell = f'set -e; codex() {{ "{sys.executable}" -m codex "$@"; }}\n'
    address, output = None, ""
    with ExitStack() as stack:
        for language, code in FENCE.findall((ROOT / page).read_text("utf-8")):
            if language == "text":
                assert shows(output, code), output
            elif language == "python":
                output = on_a_terminal([sys.executable, "-c", code], tmp_path)
            elif code.startswith("codex serve"):  # on a free port, in place of the usual one
                address = stack.enter_context(serving()).url
            elif not code.endswith("pytest\n"):
                # Installing is what CI does first, so only what follows it is run here.
                code = re.sub(r"python3 -m venv .* && \.venv/bin/(?=codex)", "", code)
                assert address or ADDRESS not in code
                code = code.replace(ADDRESS, address or "")
                output = on_a_terminal(["bash", "-c", shell + code], tmp_path)
    assert output


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_to_a_file_and_a_heading(page):
    text = FENCE.sub("", page.read_text("utf-8"))
    broken = []
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{name}#{anchor}")
    assert not broken
