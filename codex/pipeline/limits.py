"""What one document may cost."""

from dataclasses import dataclass

from codex.errors import UsageError

MEGABYTE = 10**6
MAX_BYTES = 1000 * MEGABYTE


@dataclass(frozen=True)
class Budget:
    """A worker that passes either figure is killed."""

    seconds: float = 300
    megabytes: float = 4000

    def __post_init__(self) -> None:
        if not (self.seconds > 0 and self.megabytes > 0):
            raise UsageError("a limit of time or memory must be above 0", "give a larger one")
