"""How to link. Light, so that the command line can import it."""

from dataclasses import dataclass
from typing import Literal

from codex.errors import UsageError

Ranking = Literal["entities", "documents", "merged"]
TypeMethod = Literal["ranked", "majority"]


@dataclass(frozen=True, kw_only=True)
class Radar:
    """The settings of Radar Station."""

    tolerance: float = 0.8  # candidates with this share of the best score are ambiguous
    k: int = 100  # the nearest entities of the context that count
    alpha: float = 0.05  # the weight of their signal against the candidate's own score

    def __post_init__(self) -> None:
        if not (0 < self.tolerance <= 1 and self.k >= 1 and 0 <= self.alpha < float("inf")):
            raise UsageError(
                "a setting of Radar Station is out of range",
                "give a tolerance above 0 and up to 1, a K from 1 and an alpha from 0",
            )


@dataclass(frozen=True, kw_only=True)
class Linking:
    min_score: float = 0.5  # a link must be likelier than this
    ranking: Ranking = "entities"  # of a mention's candidates
    types: TypeMethod = "ranked"  # of columns
    radar: Radar | None = Radar()
    embedding: str | None = None  # None for the graph's newest
    explain: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.min_score < 1:
            raise UsageError(f"{self.min_score} is no least score", "give one from 0 to under 1")
