"""Labels for the lines of a PDF, from the publisher's JATS of the same article.

Both are reduced to letters and digits. Long lines are placed in the XML by the votes of their
n-grams, short ones by their neighbours, and each stretch of XML goes to one line only. What
the XML lacks is judged by where it stands. A line in doubt gets every label that it may have.
"""

from pathlib import Path
from typing import NamedTuple

from codex.corpora.jats import parse_jats
from codex.document import Label
from codex.layout.types import Layout
from codex.training.alignment import entries, front, leftovers, margins, regions
from codex.training.alignment.placed import label_placed
from codex.training.alignment.placing import Placer
from codex.training.alignment.search import Stream
from codex.training.alignment.sheet import Row, read_rows
from codex.training.alignment.units import read_front, read_units


class LineTruth(NamedTuple):
    """What a line is. None is unknown, or beside the point for such a line."""

    labels: frozenset[Label]  # those that may be right
    opens: bool | None  # it is the first line of a paragraph, heading, caption, entry ...
    level: int | None  # the depth of its heading, 1 at the top
    run_in: int  # how many characters of a section's title open this line of a paragraph
    back: bool | None  # it is back matter


def align(layout: Layout, jats_path: Path) -> list[LineTruth]:
    """One truth for each of `layout.lines()`."""
    return [
        LineTruth(row.labels, row.opens, row.level, row.run_in, row.back)
        for row in align_rows(layout, jats_path)
    ]


def align_rows(layout: Layout, jats_path: Path) -> list[Row]:
    article = parse_jats(jats_path)
    first_page, stream = read_front(article), Stream(read_units(article))
    everything = read_rows(layout)
    stream.find_options(everything)
    margins.mark_furniture(everything)
    rows = [row for row in everything if row.free]

    front_page = front.mark_title_and_authors(rows, first_page)
    front.mark_keywords(rows, first_page, front_page)
    Placer(stream).place_all(rows)
    entries.drop_strays(rows)
    label_placed(rows, stream, front_page)
    front.mark_abstract_word(rows, first_page, front_page)
    front.mark_repeats(rows, first_page, stream.units, front_page)

    regions.mark_caption_labels(rows)
    regions.mark_tables(rows, stream.units)
    margins.mark_margins(rows, front_page)
    margins.mark_strays(everything)
    entries.label_entries(rows, stream.units)
    leftovers.mark_printed_headings(rows, front_page)
    regions.mark_equations(rows, stream)
    leftovers.mark_by_neighbours(rows)
    leftovers.mark_statements(rows)
    regions.mark_figures(rows, front_page)
    regions.mark_turned_words(rows)
    leftovers.mark_rest(rows, front_page)
    return everything
