"""The errors that users see. Each says what is wrong and what to do, in one line."""

from traceback import format_exception


class CodexError(Exception):
    """Something that the user can act on."""

    exit_status = 1

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause}; {self.remedy}"


class UsageError(CodexError):
    """The request itself is wrong, whatever the input."""

    exit_status = 2


class InputError(CodexError):
    """An input is missing, damaged or not what it claims to be."""


class PasswordError(InputError):
    """A PDF needs a password that was not given."""


class NoTextError(InputError):
    """A PDF has no text that can be read."""


class LimitError(InputError):
    """An input is past a stated limit of size, time or memory."""


class OutputError(CodexError):
    """A result cannot be written where it was asked for."""


def explain(error: Exception) -> CodexError:
    """Any error as one that a user can act on, with its traceback as a note."""
    failure = _in_plain_words(error)
    failure.add_note("".join(format_exception(error)))
    return failure


def _in_plain_words(error: Exception) -> CodexError:
    if isinstance(error, CodexError):
        return error
    if isinstance(error, MemoryError):
        return LimitError("the machine ran out of memory", "use fewer --workers, or --pages")
    if isinstance(error, OSError) and error.strerror:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        return CodexError(cause, "check the path, its permissions and the free space")
    return CodexError(
        f"this brought out a fault in Codex ({type(error).__name__}: {error!s:.200})",
        "run again with --verbose and report what it prints",
    )
