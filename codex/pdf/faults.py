"""Says why bytes cannot be read as a PDF."""

import re

from codex.errors import InputError, PasswordError

HEADER_REACH = 1024  # readers let this many bytes come before the header
WEB_PAGE = re.compile(rb"<(?:!doctype html|html|head|body|script|meta)\b", re.IGNORECASE)
DOWNLOAD_AGAIN = "download it again"


def check_whole(data: bytes) -> None:
    """Refuse what is no PDF, or only the start of one, as that would read as a shorter paper."""
    if not data.strip():
        raise InputError("the file is empty", DOWNLOAD_AGAIN)
    if b"%PDF-" not in data[: HEADER_REACH + 5]:
        if WEB_PAGE.search(data[:4096]):
            raise InputError(
                "this is a web page, perhaps for signing in, and not a PDF",
                "open the link in a browser and save the PDF itself",
            )
        raise InputError("this is not a PDF", "give a PDF, or text in a file that ends in .txt")
    # A PDF that is laid out for the web, or was added to, has earlier end marks too.
    end = data.rfind(b"%%EOF")
    if end < 0 or b"endobj" in data[end:] or _promised_length(data) > len(data) + HEADER_REACH:
        raise InputError("the PDF is cut short, as by a broken download", DOWNLOAD_AGAIN)


def _promised_length(data: bytes) -> int:
    """The length that a PDF laid out for the web states at its start."""
    match = re.search(rb"/Linearized\b[^>]*?/L\s+(\d{1,12})", data[: 2 * HEADER_REACH])
    return int(match[1]) if match and data.count(b"%%EOF") < 2 else 0


def damaged() -> InputError:
    return InputError("the PDF is damaged", "download it again, or save a new copy from a viewer")


def locked(password: str | None) -> PasswordError:
    if password:
        return PasswordError("the password is wrong", "give the right one with --password")
    return PasswordError("the PDF needs a password", "give it with --password")
