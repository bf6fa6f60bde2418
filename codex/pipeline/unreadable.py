"""The warning for characters that could not be recovered."""

from collections import Counter

from codex.document import Block, Label, Notice
from codex.pdf.recovery.encodings import UNKNOWN


def unreadable_notices(blocks: list[Block]) -> list[Notice]:
    """One for all pages. Running heads do not count: a logo there is often set as type."""
    pages = Counter(
        block.page
        for block in blocks
        if block.label is not Label.FURNITURE
        for _ in range(block.text.count(UNKNOWN))
    )
    if not pages:
        return []
    count = f"{pages.total():,} character{'s' * (pages.total() > 1)}"
    where = f" on {len(pages):,} pages from this one on" if len(pages) > 1 else ""
    message = f"{count}{where} could not be read; look for {UNKNOWN} (U+FFFD) in the text"
    return [Notice(code="unreadable-text", page=min(pages), message=message)]
