"""The errors that users see. Each says what is wrong and what to do, in one line."""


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
