"""The refusals that a project shared by several windows needs."""

from codex.errors import UsageError

LOOK_AGAIN = "another window may have changed it, so look again"


class Missing(UsageError):
    """What a request names is not there, or no longer."""


class Conflict(UsageError):
    """A change would overwrite something that its maker has not seen."""
