"""How to train an embedding. Light, so that the command line can import it."""

from dataclasses import dataclass
from typing import Literal

from codex.errors import UsageError

Family = Literal["transe", "rotate", "distmult", "complex"]
MAX_DIMENSIONS = 1024


@dataclass(frozen=True)
class Recipe:
    family: Family = "transe"
    dimensions: int = 32  # real numbers, so half as many complex ones
    epochs: int = 16
    seed: int = 0

    def __post_init__(self) -> None:
        if self.dimensions % 2 or not 0 < self.dimensions <= MAX_DIMENSIONS:
            raise UsageError(
                f"an embedding cannot have {self.dimensions} dimensions",
                f"give an even number up to {MAX_DIMENSIONS}",
            )
