"""How the service is set up. Light, so that the command line can import it."""

from dataclasses import dataclass, field
from pathlib import Path

from codex.pipeline.limits import Budget
from codex.pipeline.options import Options

PER_DOCUMENT = Budget(seconds=120)


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8070  # GROBID's, so that its clients need no setting
    token: str | None = field(default=None, repr=False)
    db: Path | None = None  # None for the user's default library
    options: Options = field(default_factory=Options)
    workers: int | None = None
    queue: int = 32  # requests that may wait for a worker
    max_upload: float = 100  # megabytes
    budget: Budget = PER_DOCUMENT
