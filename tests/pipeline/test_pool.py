import signal
from itertools import count, islice

import psutil
import pytest

from codex.errors import CodexError, InputError, LimitError, UsageError
from codex.pipeline import pool
from codex.pipeline.isolation import TimedOut, Worker
from codex.pipeline.limits import Budget
from tests.pipeline import hazards


def start(items, workers=1, prepare=hazards.nothing, **limits):
    return pool.run_isolated(
        hazards.act, items, workers=workers, budget=Budget(**limits), prepare=prepare
    )


def run(items, **options):
    return [result for _, result in start(items, **options)]


@pytest.mark.parametrize(
    ("item", "limits", "kind", "words"),
    [
        ("crash", {}, InputError, "died"),
        ("hang", {"seconds": 0.5}, TimedOut, "timed out after 0.5 s; raise --timeout"),
        ("eat", {"megabytes": 200}, LimitError, "more than 200 MB of memory"),
    ],
)
def test_a_fatal_item_costs_only_itself(item, limits, kind, words):
    before, error, after = run(["fine", item, "fine"], **limits)
    assert type(error) is kind
    assert words in str(error)
    assert isinstance(after, int)
    assert after != before
    assert not psutil.pid_exists(before)


def test_a_hung_worker_that_nobody_watches_ends_itself(monkeypatch):
    monkeypatch.setattr(Worker, "_watch", lambda *_: None)
    [error] = run(["hang"], seconds=0.01)
    assert f"status -{signal.SIGPROF:d}" in str(error)


def test_an_exception_is_explained_and_the_worker_goes_on():
    before, error, after = run(["fine", "raise", "fine"])
    assert isinstance(error, CodexError)
    assert "KeyError: 'lost'" in str(error)
    assert "Traceback" in error.__notes__[0]
    assert after == before


def test_what_a_library_prints_reaches_neither_results_nor_output(capfd):
    first, second = run(["chatter", "fine"])
    assert first == second
    assert capfd.readouterr() == ("", "")


def test_results_keep_the_order_of_the_items():
    results = list(start(range(40), workers=2))
    assert [item for item, _ in results] == list(range(40))


def test_an_endless_supply_is_taken_bit_by_bit_and_closing_ends_the_workers():
    supply = count()
    results = start(supply)
    [(_, pid)] = islice(results, 1)
    results.close()
    assert next(supply) == pool.AHEAD_IN_ORDER
    assert not psutil.pid_exists(pid)


def test_a_program_that_a_worker_started_ends_with_it():
    [pid] = run(["start a program"])
    assert hazards.ends(pid)


def test_a_worker_that_has_grown_is_replaced(monkeypatch):
    monkeypatch.setattr(pool, "GROWTH_PER_WORKER", 100)
    first, second, third = run(["leak"] * 3)
    assert first == second != third


def test_a_worker_is_replaced_after_its_share_of_items(monkeypatch):
    monkeypatch.setattr(pool, "ITEMS_PER_WORKER", 2)
    monkeypatch.setattr(pool, "LEAST_ITEM_SECONDS", 1e-9)
    first, second, third, fourth = run(["fine"] * 4)
    assert first == second != third == fourth


def test_quick_calls_do_not_wear_a_worker_out(monkeypatch):
    monkeypatch.setattr(pool, "ITEMS_PER_WORKER", 2)
    monkeypatch.setattr(pool, "LEAST_ITEM_SECONDS", 1e9)
    assert len(set(run(["fine"] * 4))) == 1


def test_a_failure_to_prepare_stops_the_run():
    with pytest.raises(UsageError, match="no such graph"):
        run(["fine", "fine"], prepare=hazards.refuse)


@pytest.mark.parametrize("options", [{"workers": 0}, {"seconds": 0}, {"megabytes": float("nan")}])
def test_senseless_limits_are_refused(options):
    with pytest.raises(UsageError):
        run(["fine"], **options)
