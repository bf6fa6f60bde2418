"""The title, authors and keywords, which a first page often prints more than once."""

import itertools
import re
from collections import Counter

from rapidfuzz import fuzz

from codex.corpora.keys import text_key
from codex.document import Label
from codex.layout import cues
from codex.training.alignment.sheet import Row, same_size, set_together, side_by_side
from codex.training.alignment.units import (
    ABSTRACT,
    AFFILIATION,
    METADATA,
    Front,
    Unit,
    one_of,
)

FIRST_PAGES = 3
LEAST_OF_TITLE = 0.6
ALIKE = 85  # rapidfuzz's ratio
ECHO = 70  # the same ratio, for a line that quotes the title among other words
WORD = re.compile(r"[^\W\d_ʰ-˿ᴬ-ᶿ⁰-ⁿ¹²³]{2,}")
NAME_FILLERS = frozenset(
    {"and", "md", "phd", "msc", "mph", "bsc", "mbbs", "ms", "rn", "dr", "prof", "ph", "jr", "id"}
    | {"member", "senior", "student", "fellow", "ieee", "by", "on", "behalf", "of", "the", "for"}
)
KEYWORDS_WORD = re.compile(r"(?:additional)?keywords?(?:andphrases)?|indexterms|palavraschave")
ABSTRACT_WORD = re.compile(r"abstract|summary")
TITLE, AUTHOR, KEYWORDS = map(one_of, (Label.TITLE, Label.AUTHOR, Label.KEYWORDS))


def mark_title_and_authors(rows: list[Row], front: Front) -> int:
    """Label them, and return their page: any page before it is a cover sheet."""
    pages: dict[int, list[Row]] = {}
    for row in rows:
        if row.page < rows[0].page + FIRST_PAGES and not row.frame.turn:
            pages.setdefault(row.page, []).append(row)
    titles = {page: _title_lines(own, front.title) for page, own in pages.items()}
    largest = max((lines[0].line.size for lines in titles.values() if lines), default=0)

    def merit(page: int) -> tuple[bool, bool, int]:
        # A cover sheet has the title too, but none of the text.
        long = [r for r in pages[page] if r.options and len(r.key) > 20]
        text = [r.options[0].unit for r in long if fuzz.partial_ratio(r.key, front.title) < ECHO]
        own = [unit for unit in text if unit.back is False and unit.labels != METADATA]
        has_text = len(own) > 2 or any(unit.labels == AFFILIATION for unit in own)
        return bool(titles[page]) and titles[page][0].line.size > 0.6 * largest, has_text, -page

    page = max(pages, key=merit, default=1)
    for position, row in enumerate(titles.get(page, [])):
        row.labels, row.opens, row.back = TITLE, position == 0, False
    # The title's last line may go on with words that the XML lacks.
    for before, row in itertools.pairwise(pages.get(page, [])):
        alike = before.line.style == row.line.style and set_together(before, row)
        if before.labels == TITLE and row.free and alike and row.key[:8] in front.title:
            row.labels, row.opens, row.back = TITLE, False, False
    _mark_authors(pages.get(page, []), front)
    return page


def _title_lines(rows: list[Row], title: str) -> list[Row]:
    """The largest lines that together spell most of the title."""
    parts = [
        row
        for row in rows
        if len(row.key) <= len(title) + 12
        and (row.key in title if len(row.key) < 8 else fuzz.partial_ratio(row.key, title) >= ALIKE)
        and row.key
        and (row.free or row is rows[0])
    ]
    for seed in sorted(parts, key=lambda row: (-round(row.line.size), row.line.box.top)):
        reach = seed.line.size * (4 + 2.5 * len(title) / max(len(seed.key), 20))
        near = [row for row in parts if abs(row.line.baseline - seed.line.baseline) < reach]
        lines = [row for row in near if same_size(seed, row)]
        # A second part may be set smaller, as a subtitle.
        for row in near if title.startswith(seed.key[:8]) else []:
            spelt = "".join(line.key for line in lines)
            gap = min(abs(row.line.baseline - line.line.baseline) for line in lines)
            fits = len(spelt) + len(row.key) <= len(title) + 4 and row.key not in spelt
            if row not in lines and len(row.key) > 3 and fits and gap < 2.5 * seed.line.size:
                lines.append(row)
        if sum(len(row.key) for row in lines) >= LEAST_OF_TITLE * len(title):
            return sorted(lines, key=lambda row: row.line.baseline)
    return []


def _mark_authors(rows: list[Row], front: Front) -> None:
    """Of the lines made of the authors' names, the byline is the style that names the most."""
    words = {text_key(word) for name in front.names for word in WORD.findall(" ".join(name))}
    title = next((row for row in rows if row.labels == TITLE), None)
    in_full = {text_key(" ".join(name)) for name in front.names}
    named: dict[Row, set[str]] = {}
    for row in rows:
        own = [text_key(word) for word in WORD.findall(row.line.text)]
        own = [word for word in own if word in words or word not in NAME_FILLERS]
        known = [word for word in own if word in words or word[:-1] in words]
        if row.free and "@" not in row.line.text and known and len(known) >= 0.5 * len(own):
            named[row] = set(known)
        elif (
            row.free and text_key(row.line.text.partition(",")[0]) in in_full and _below(row, title)
        ):
            named[row] = set(known)  # "Ann Roe, University of Here"
    if not named:
        return

    def distance(row: Row) -> float:
        below = row.line.baseline - title.line.baseline if title else row.line.baseline
        return below if below > 0 else -3 * below

    def merit(seed: Row) -> tuple[int, float]:
        found = set().union(*(named[row] for row in _byline(seed, named)))
        return round(3 * len(found) / len(words)), -distance(seed)

    byline = _byline(max(named, key=merit), named)
    for row in byline:
        row.labels, row.back = AUTHOR, False
    for row in rows:
        marks = len(row.key) < 6 or not set(WORD.findall(row.line.text.lower())) - NAME_FILLERS
        if row.free and marks and any(side_by_side(row, author) for author in byline):
            row.labels, row.back = AUTHOR, False


def _below(row: Row, title: Row | None) -> bool:
    return bool(title and 0 < row.line.baseline - title.line.baseline < row.frame.height / 4)


def _byline(seed: Row, named: dict[Row, set[str]]) -> list[Row]:
    """Names in the seed's style, as far as no wide gap parts them and they are not repeated."""
    alike = [row for row in named if row.line.style == seed.line.style or set_together(row, seed)]
    byline, seen = [seed], set(named[seed])
    for row in sorted(alike, key=lambda row: abs(row.line.baseline - seed.line.baseline)):
        gap = min(abs(row.line.baseline - other.line.baseline) for other in byline)
        # In a grid, whole addresses lie between the names.
        reach = 22 if named[row] - seen else 9 if len(named[row]) < 3 else 0
        if row is not seed and gap < reach * seed.line.size:
            byline.append(row)
            seen |= named[row]
    return byline


def mark_keywords(rows: list[Row], front: Front, front_page: int) -> None:
    """Label the word "Keywords" and the lines after it that hold the keywords."""
    for position, row in enumerate(rows):
        word = KEYWORDS_WORD.match(row.key)
        if not (word and row.free and cues.KEYWORDS.match(row.line.text.lstrip("•■ "))):
            continue
        if row.page < front_page or (
            len(row.key) > word.end() + 8 and front.keywords and not _lists(row, front)
        ):
            continue
        row.labels, row.opens, row.back = KEYWORDS, True, False
        last = row
        for other in rows[position + 1 : position + 25]:
            if not other.free:
                continue
            if (
                _lists(other, front)
                and abs(other.line.baseline - last.line.baseline) < 4 * last.line.size
            ):
                other.labels, other.opens, other.back, last = KEYWORDS, False, False, other
            elif set_together(last, other) and not front.keywords:
                other.labels, other.back, last = KEYWORDS | METADATA, False, other
        return


def mark_repeats(rows: list[Row], front: Front, units: list[Unit], front_page: int) -> None:
    """Label keywords that no word announces, and affiliations that are printed once more."""
    announced = any(row.labels == KEYWORDS for row in rows)
    places = [unit.key for unit in units if unit.labels == AFFILIATION]
    for before, row in itertools.pairwise(rows):
        if not row.free:
            continue
        in_front = row.page == front_page
        least = 3 if before.labels == AFFILIATION and set_together(before, row) else 12
        if (
            len(row.key) >= (least if in_front or least == 3 else 35)
            and any(fuzz.partial_ratio(row.key, key) > 90 for key in places if len(key) > 20)
            and (least == 3 or in_front or cues.AFFILIATION.search(row.line.text))
        ):
            row.labels, row.back = AFFILIATION, False if in_front else None
        elif in_front and not announced and len(row.key) > 20 and _lists(row, front):
            row.labels, row.back = KEYWORDS, False


def _lists(row: Row, front: Front) -> bool:
    words = [text_key(word) for word in re.findall(r"\w+", row.line.text)]
    known = Counter(word in front.keywords for word in words if not KEYWORDS_WORD.match(word))
    return known[True] > 2 * known[False]


def mark_abstract_word(rows: list[Row], front: Front, front_page: int) -> None:
    """The word "Abstract" belongs to the abstract; if the XML has none, so may what follows."""
    first = next((row for row in rows if row.labels == ABSTRACT), None)
    for position, row in enumerate(rows):
        if row.page > front_page + 1 or (row.page < front_page):
            continue
        if row.free and ABSTRACT_WORD.fullmatch(row.key) and first and first.page == row.page:
            if -2 < (first.line.baseline - row.line.baseline) / row.line.size < 8:
                row.labels, row.opens, row.back = ABSTRACT, True, False
        elif row.free and row.key.startswith("abstract") and not front.has_abstract:
            for other in rows[position:]:
                if not other.free:
                    break
                other.labels = ABSTRACT | METADATA | KEYWORDS
