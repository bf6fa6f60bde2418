"""A real browser for the web app's tests: the Chromium on the PATH, driven by Playwright."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 60_000  # only a failing test waits this long
# The browser logs each 4xx reply. Those are answers, which a test asserts by what the page says.
REFUSALS = (
    "Failed to load resource: the server responded with a status of 4",
    "Failed to load resource: net::ERR_INTERNET_DISCONNECTED",  # only where a test cuts the line
)
FLAGS = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
VIEWPORT = {"width": 1280, "height": 800}
FILES = ("script", "stylesheet")


@pytest.fixture(scope="module")
def window():
    program = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=FLAGS)
        window = chromium.new_context(viewport=VIEWPORT, reduced_motion="reduce")
        window.set_default_timeout(PATIENCE_MS)
        window.new_page()  # keeps the window open between tests, as opening one is slow
        yield window


@pytest.fixture
def page(window):
    """A tab. Its test fails on a script error, an alert, a missing file or an outside request."""
    faults = []

    def logged(message):
        if message.type == "error" and not message.text.startswith(REFUSALS):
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

    with window.new_page() as tab:
        tab.on("request", requested)
        tab.on("console", logged)
        tab.on("response", answered)
        tab.on("dialog", alerted)
        tab.on("pageerror", lambda error: faults.append(error.stack))
        yield tab
    assert faults == []


@pytest.fixture
def paused(page):
    """A clock that stands still. It is the window's, so the next test needs it running again."""
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    yield page.clock
    page.clock.resume()


@pytest.fixture(scope="module")
def own_home(tmp_path_factory):
    """A library and verdicts that no other module's tests see."""
    with pytest.MonkeyPatch.context() as patch:
        home = tmp_path_factory.mktemp("home")
        patch.setenv("CODEX_SCI_HOME", str(home))
        yield home
