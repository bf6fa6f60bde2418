"""How the service is set up. Light, so that the command line can import it."""

from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path

from codex.errors import UsageError
from codex.pipeline.limits import Budget
from codex.pipeline.options import Options

PER_DOCUMENT = Budget(seconds=120)
PER_JOB = Budget(seconds=1800)


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8070  # GROBID's, so that its clients need no setting
    token: str | None = field(default=None, repr=False)
    public_reconcile: bool = False
    db: Path | None = None  # None for the user's default library
    options: Options = field(default_factory=Options)
    workers: int | None = None
    queue: int = 32  # requests that may wait for a worker
    max_upload: float = 100  # megabytes
    budget: Budget = PER_DOCUMENT
    job_budget: Budget = PER_JOB
    cluster: str | None = None  # a Dask scheduler's address, or "local"

    def __post_init__(self) -> None:
        if not (self.token or is_loopback(self.host)):
            raise UsageError(
                f"other machines can reach {self.host or 'every address'}, so it needs a token",
                "set CODEX_SCI_TOKEN to a long random text, or leave out --host",
            )


def is_loopback(host: str) -> bool:
    """By the name alone. What DNS says of any other name is up to a stranger."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
