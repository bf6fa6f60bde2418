"""Examples from real articles: each printed word is matched with a cell of the JATS table."""

import re
import unicodedata
from collections import Counter

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.fuzz import ratio

from codex.document import Cell, Table
from codex.geometry import Floats, Ints
from codex.tables.grid import X, Y
from codex.tables.sheet import Sheet
from codex.training.tables.answers import UNKNOWN, Example

SAME_TEXT = 88  # per cent alike
MATCHED = 0.85  # of a sheet's words, for it to be trusted
SYMBOL = re.compile(r"[\W_]")


def match_sheet(sheet: Sheet, tables: list[Table]) -> Example | None:
    keys = [_key(word) for word in sheet.text]
    table = max(tables, key=lambda table: _shared_words(table, keys))
    cells = [cell for cell in table.cells if cell.text]
    if not cells:
        return None
    texts, slots = [_key(cell.text) for cell in cells], slots_of(cells)
    guess = _in_order(sheet, keys, texts)
    owner = _by_place(sheet, keys, texts, slots, _confirmed(guess, keys, texts), guess)
    owner = _confirmed(owner, keys, texts)
    if (owner != UNKNOWN).mean() < MATCHED:
        return None
    return Example(sheet, owner, slots, header_rows(cells) or None, printed=True)


def slots_of(cells: list[Cell]) -> Ints:
    return np.array([(c.col, c.row, c.col + c.col_span, c.row + c.row_span) for c in cells])


def header_rows(cells: list[Cell]) -> int:
    """Those that the table opens with: a second header further down is not counted."""
    return min((cell.row for cell in cells if not cell.header), default=0)


def _key(text: str) -> str:
    """Symbols all look alike, as print and XML seldom agree on them."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return SYMBOL.sub(
        "_", "".join(c for c in plain if not (c.isspace() or unicodedata.combining(c)))
    )


def _shared_words(table: Table, keys: list[str]) -> float:
    words = Counter(_key(word) for cell in table.cells for word in cell.text.split())
    return (words & Counter(keys)).total() - 0.01 * words.total()


def _in_order(sheet: Sheet, keys: list[str], texts: list[str]) -> Ints:
    """Most programs draw a table cell by cell, so the two texts can be aligned as they run."""
    order = np.argsort(sheet.drawn, kind="stable")
    word_at = np.repeat(order, [len(keys[word]) for word in order])
    cell_at = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    votes: Counter[tuple[int, int]] = Counter()
    edits = LCSseq.editops("".join(keys[word] for word in order), "".join(texts))
    for a, b, size in edits.as_matching_blocks():
        votes.update(
            zip(word_at[a : a + size].tolist(), cell_at[b : b + size].tolist(), strict=True)
        )
    owner = np.full(len(keys), UNKNOWN)
    for (word, cell), count in reversed(votes.most_common()):
        if count >= len(keys[word]) / 2:
            owner[word] = cell
    return owner


def _confirmed(owner: Ints, keys: list[str], texts: list[str]) -> Ints:
    """The owners of the words that together spell out their cell."""
    spelt = [""] * (len(texts) + 1)
    for key, cell in zip(keys, owner.tolist(), strict=True):
        spelt[cell] += key
    right = [ratio(a, b) >= SAME_TEXT for a, b in zip(spelt, [*texts, ""], strict=True)]
    return np.where(np.array(right)[owner], owner, UNKNOWN)


def _by_place(
    sheet: Sheet, keys: list[str], texts: list[str], slots: Ints, owner: Ints, guess: Ints
) -> Ints:
    """Each word goes to the nearest cell that holds its text, unless its own cell is as near."""
    x0, x1 = _extents(sheet, slots, owner, X)
    top, bottom = _extents(sheet, slots, guess, Y)
    placed = owner.copy()
    open_cells = np.setdiff1d(np.arange(len(texts)), owner).tolist()
    middles = (sheet.box[:, :2] + sheet.box[:, 2:]) / 2
    for word, (x, y) in enumerate(middles.tolist()):
        own = [owner[word]] if owner[word] != UNKNOWN else []
        if cells := own + [cell for cell in open_cells if keys[word] in texts[cell]]:
            across = np.maximum(x0[cells] - x, x - x1[cells]).clip(0)
            down = np.maximum(top[cells] - y, y - bottom[cells]).clip(0)
            # A cell's later lines hang below where its row was seen.
            distance = across + down * np.where(y > bottom[cells], 0.3, 1)
            distance[: len(own)] -= sheet.em
            placed[word] = cells[distance.argmin()] if distance.min() < 6 * sheet.em else UNKNOWN
    return placed


def _extents(sheet: Sheet, slots: Ints, owner: Ints, axis: int) -> tuple[Floats, Floats]:
    """Where each true cell lies along an axis, going by the words of its lanes."""
    first, stop = slots[:, axis], slots[:, axis + 2]
    lane = np.where((owner != UNKNOWN) & (stop - first == 1)[owner], first[owner], UNKNOWN)
    seen = np.unique(lane[lane != UNKNOWN])
    if not len(seen):
        return np.full(len(slots), -np.inf), np.full(len(slots), np.inf)
    low = [np.quantile(sheet.box[lane == number, axis], 0.2) for number in seen]
    high = [np.quantile(sheet.box[lane == number, axis + 2], 0.8) for number in seen]
    return np.interp(first, seen, low), np.interp(stop - 1, seen, high)
