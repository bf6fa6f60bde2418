import os
from pathlib import Path

import pytest


def refuse_skip(report):
    """Under CI a skip is a failure: everything that a test needs is installed there."""
    if os.environ.get("CI") == "true" and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"{report.longrepr[2]} (under CI nothing may be skipped)"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return refuse_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return refuse_skip((yield))


@pytest.fixture(autouse=True, scope="session")
def own_settings(tmp_path_factory):
    """Commands that a test starts run this checkout, and none sees the user's graphs or models."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
        patch.setenv("CODEX_SCI_HOME", str(tmp_path_factory.mktemp("home")))
        yield
