"""Which cells are stored as numbers."""

import re
from decimal import Decimal

from codex.document import Cell
from codex.tables.quantities import parse_quantity

# Not 007, and not the gene 2310009E13: an exponent needs a sign, or a decimal point before it.
_BARE_NUMBER = re.compile(
    r"[-+−–]? ?(?!0\d)[0-9.,·\s]{1,30}"
    r"(?:[×x·] ?10[⁺⁻]?[⁰¹²³⁴-⁹]+|(?<=10)[⁺⁻][⁰¹²³⁴-⁹]+|[eE][-+−–]\d+)?"
    r"|[-+−–]?\d\.\d+[eE]\d+"
)
_DECIMALS = re.compile(r"[.,·](\d+)$")
_MOST_DIGITS = 15  # what a spreadsheet keeps; a longer number is an identifier


def number(cell: Cell) -> Decimal | None:
    """The value of a cell that holds one number and nothing else, with the decimals printed.

    Storing "<0.001", "12%" or "0.03*" as a number would lose part of what it says.
    """
    if cell.header or not _BARE_NUMBER.fullmatch(cell.text):
        return None
    digits = "".join(filter(str.isdecimal, cell.text))
    quantity = cell.quantity or parse_quantity(cell.text)
    if not quantity or quantity.value is None or len(digits) > _MOST_DIGITS:
        return None
    if not quantity.value and digits.strip("0"):  # 1e-400 is too small for a float, but not 0
        return None
    shortest = Decimal(repr(quantity.value).removesuffix(".0"))
    decimals = _DECIMALS.search(cell.text)
    if decimals and (not shortest or int(digits) != abs(shortest)):  # 1,200 has no decimals
        return round(shortest, len(decimals[1]))
    return shortest
