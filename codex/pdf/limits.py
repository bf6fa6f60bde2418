"""The most that a PDF may hold."""

from collections.abc import Collection

from codex.errors import InputError, LimitError
from codex.pdf.faults import damaged

MAX_PAGES = 5_000  # read at once
MAX_GLYPHS = 200_000  # on one page; a dense journal page has 10,000


def choose_pages(count: int, pages: Collection[int] | None) -> list[int]:
    """The numbers of the pages to read, in order."""
    if not count:
        raise damaged()
    chosen = range(1, count + 1) if pages is None else sorted({n for n in pages if 0 < n <= count})
    if not chosen:
        raise InputError(f"it has no such page: its last is {count}", "choose others with --pages")
    if len(chosen) > MAX_PAGES:
        raise LimitError(
            f"its {len(chosen):,} pages are over the limit of {MAX_PAGES:,}",
            "read it in parts with --pages",
        )
    return list(chosen)


def check_glyphs(count: int, page: int) -> None:
    if count > MAX_GLYPHS:
        raise LimitError(
            f"page {page} has more characters than the limit of {MAX_GLYPHS:,}",
            "leave it out with --pages",
        )
