"""Running heads, page numbers and stamps: printed, but in no XML."""

import re
import statistics
from collections import defaultdict

from codex.document import Label
from codex.pdf.types import SLANTED
from codex.training.alignment.sheet import Row, near_drawing
from codex.training.alignment.units import METADATA, TABLE, one_of

FURNITURE = one_of(Label.FURNITURE)
MARGIN = 0.16  # of the page's height
SAME_PLACE = 4.0  # points
LARGE = 1.5  # times the size of the text
DIGITS = re.compile(r"\d+")
PAGE_NUMBER = re.compile(r"(?:page)?e?\d{1,9}(?:of\d+)?(?:pagenumbernotforcitationpurposes)?")


def mark_furniture(rows: list[Row]) -> None:
    """Label what repeats, or is a page number, outside the area that the article's text fills."""
    repeats = _repeats(rows)
    text = [
        r for r in rows if r.options and len(r.key) > 30 and r not in repeats and not r.frame.turn
    ]
    if not text:
        return
    top, bottom = min(r.line.box.top for r in text), max(r.line.box.bottom for r in text)
    left, right = min(r.line.box.x0 for r in text), max(r.line.box.x1 for r in text)
    page_top: dict[int, float] = {}
    page_bottom: dict[int, float] = {}
    for row in text:
        page_top[row.page] = min(page_top.get(row.page, bottom), row.line.box.top)
        page_bottom[row.page] = max(page_bottom.get(row.page, top), row.line.box.bottom)
    pages = len({row.page for row in rows})
    size = statistics.median(row.line.size for row in text)
    for row in rows:
        # A cover sheet may have the title where the first page has it.
        if repeats.get(row) == 2 and row.line.size > LARGE * size:
            continue
        x0, high, x1, low = row.frame.on_page(row.line.box)
        x, y = (x0 + x1) / 2, (high + low) / 2
        height = row.frame.width if row.frame.turn in (1, 3) else row.frame.height
        outside = not (top < y < bottom and left < x < right)
        outermost = not page_top.get(row.page, top) < y < page_bottom.get(row.page, bottom)
        in_margin = outermost and not MARGIN < y / height < 1 - MARGIN
        hinted = row.line.label is Label.FURNITURE
        count = repeats.get(row, 0)
        numeral = bool(PAGE_NUMBER.fullmatch(row.key))
        in_table = any(match.unit.labels == TABLE for match in row.options)
        if (
            (count and outside and (hinted or not in_table) and (in_margin or count >= 3))
            or (hinted and (numeral or row.frame.turn == SLANTED or (in_margin and not in_table)))
            or (count >= max(3, pages / 2) and not in_table and (in_margin or len(row.key) > 8))
        ):
            row.labels = FURNITURE


def mark_margins(rows: list[Row], front_page: int) -> None:
    """Label what is left in the margins, once everything in the XML has its lines."""
    text = [row for row in rows if row.match and not row.frame.turn and row.page > front_page]
    text = text or [row for row in rows if row.match]
    top = min((row.line.box.top for row in text), default=0)
    bottom = max((row.line.box.bottom for row in text), default=0)
    turned = {row.frame for row in rows if row.labels - FURNITURE or row.match}
    for row in rows:
        if not row.free or row.page < front_page:
            continue
        if row.frame.turn:
            if row.frame not in turned and row.page <= front_page:
                row.labels = FURNITURE | METADATA
        elif (
            not top < row.line.baseline < bottom + SAME_PLACE
            and not MARGIN < row.line.baseline / row.frame.height < 1 - MARGIN
        ):
            if PAGE_NUMBER.fullmatch(row.key) and (
                row.page <= front_page or row.line.baseline > bottom + 2 * SAME_PLACE
            ):
                row.labels = FURNITURE
            elif row.page <= front_page or (
                row.line.box.bottom < top - SAME_PLACE and not near_drawing(row)
            ):
                row.labels = FURNITURE | METADATA


def mark_strays(rows: list[Row]) -> None:
    """Label running heads that shift from page to page, or that a table or a figure hides."""
    pages: defaultdict[str, set[int]] = defaultdict(set)
    for row in rows:
        if row.labels == FURNITURE or (row.free and not row.options):
            pages[DIGITS.sub("0", row.key)].add(row.page)
    last = {row.frame: row for row in rows}.values()
    first = {row.frame: row for row in reversed(rows)}.values()
    known = {DIGITS.sub("0", row.key) for row in rows if row.labels == FURNITURE}
    for row in rows:
        key = DIGITS.sub("0", row.key)
        outermost = row in first or row in last
        if row.free and len(key) > 8 and len(pages[key]) > 2 and (key in known or outermost):
            row.labels = FURNITURE


def _repeats(rows: list[Row]) -> dict[Row, int]:
    """On how many pages each line stands at the same height, numbers aside, if on several."""
    sightings: defaultdict[tuple[str, int], list[Row]] = defaultdict(list)
    for row in rows:
        sightings[DIGITS.sub("0", row.key), row.frame.turn].append(row)
    counts: dict[Row, int] = {}
    for seen in sightings.values():
        groups: list[list[Row]] = []
        for row in sorted(seen, key=lambda row: row.line.baseline):
            if not groups or row.line.baseline - groups[-1][0].line.baseline > SAME_PLACE:
                groups.append([])
            groups[-1].append(row)
        for group in groups:
            if (pages := len({row.page for row in group})) > 1:
                counts.update(dict.fromkeys(group, pages))
    return counts
