"""Progress with rate and time left: a bar on a terminal, and a line a minute in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from codex.cli.messages import say

LOG_SECONDS = 60


@dataclass
class Pace:
    total: int | None
    done: int = 0
    first_at: float = 0  # the rate is taken from the first item on, when models have loaded
    latest_at: float = 0

    def advance(self, now: float) -> None:
        self.first_at = self.first_at if self.done else now
        self.done, self.latest_at = self.done + 1, now

    def __str__(self) -> str:
        parts = [f"{self.done:,} of {self.total:,}" if self.total else f"{self.done:,}"]
        if self.latest_at > self.first_at:
            rate = (self.done - 1) / (self.latest_at - self.first_at)
            parts.append(f"{rate:,.1f} a second" if rate >= 1 else f"{60 * rate:.1f} a minute")
            if self.total:
                parts.append(f"{timedelta(seconds=round((self.total - self.done) / rate))} left")
        return ", ".join(parts)


@contextmanager
def meter(title: str, total: int | None) -> Iterator[Callable[[], None]]:
    """Call what it gives after each item."""
    with (bar if sys.stderr.isatty() else log)(title, Pace(total)) as advance:
        yield advance


@contextmanager
def log(title: str, pace: Pace) -> Iterator[Callable[[], None]]:
    said_at = time.monotonic()

    def advance() -> None:
        nonlocal said_at
        pace.advance(time.monotonic())
        if pace.latest_at - said_at >= LOG_SECONDS:
            said_at = pace.latest_at
            say(title, pace)

    yield advance


@contextmanager
def bar(title: str, pace: Pace) -> Iterator[Callable[[], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    console = Console(stderr=True, soft_wrap=True)
    columns = (title, BarColumn(), "{task.fields[pace]}")
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as shown:
        task = shown.add_task("", total=pace.total, pace=pace)

        def advance() -> None:
            pace.advance(time.monotonic())
            shown.advance(task)

        yield advance
