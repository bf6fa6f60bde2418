"""What one document may cost."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from codex.errors import UsageError

MEGABYTE = 10**6
MAX_BYTES = 1000 * MEGABYTE
OBJECTS_BETWEEN_COLLECTIONS = 200_000


@dataclass(frozen=True)
class Budget:
    """A worker that passes either figure is killed."""

    seconds: float = 300
    megabytes: float = 4000

    def __post_init__(self) -> None:
        if not (self.seconds > 0 and self.megabytes > 0):
            raise UsageError("a limit of time or memory must be above 0", "give a larger one")


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Reading or linking a document makes a great many objects and hardly any cycles."""
    usual = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
