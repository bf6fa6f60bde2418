"""A real browser for the web app's tests: the Chromium on the PATH, driven by Playwright."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 60_000  # only a failing test waits this long
# The browser logs each 4xx reply. Those are answers, which a test asserts by what the page says.
REFUSAL = "Failed to load resource: the server responded with a status of 4"
FLAGS = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
FILES = ("script", "stylesheet")


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def page(browser):
    """A tab. Its test fails on a script error, an alert, a missing file or an outside request."""
    faults = []

    def logged(message):
        if message.type == "error" and not message.text.startswith(REFUSAL):
            faults.append(message.text)

    def answered(response):
        if response.status >= 400 and response.request.resource_type in FILES:
            faults.append(f"{response.url} is missing")

    def requested(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            faults.append(f"a request for {request.url}")

    def alerted(dialog):
        faults.append(f"an alert that says {dialog.message}")
        dialog.dismiss()

    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", requested)
        context.on("console", logged)
        context.on("response", answered)
        context.on("dialog", alerted)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        yield context.new_page()
    assert faults == []


@pytest.fixture(scope="module")
def own_home(tmp_path_factory):
    """A library and verdicts that no other module's tests see."""
    with pytest.MonkeyPatch.context() as patch:
        home = tmp_path_factory.mktemp("home")
        patch.setenv("CODEX_SCI_HOME", str(home))
        yield home
