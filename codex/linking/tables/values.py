"""Numbers and dates, which are evidence for a row's entities and are never linked."""

import re

from codex.document import Cell

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
UNIT = (
    r"(?:[kcmµμn]?[mgl][²³23]?|ft|mi|sq|ha|lbs?|[mb]illion|bn|years?|bce?|ad|ce|[ap]m"
    r"|st|nd|rd|th|[etz])"
)
VALUE = re.compile(
    r"(?![a-z]+\d\d?$)"  # SEPT2 is a gene
    rf"(?=.*\d)(?:[\W\d_]|{MONTH}(?![a-z])|(?<=[\d ]){UNIT}(?![a-z]))++",
    re.IGNORECASE,
)
LETTER = re.compile(r"[^\W\d_]")
YEAR = re.compile(r"(?<![\d.])(?:1\d|20)\d\d(?!\d|[.,]\d)")
NUMBER = re.compile(r"[^\w.-]{0,2}(-?\d+(?:,\d{3})*(?:\.\d+)?(?:[eE][-+]?\d{1,2})?)(?![\d/-])")
DATE = re.compile(r"(\d{4})-\d\d")
# Graphs keep measures in SI units. Tables have feet, kilometres, miles, their squares, acres,
# hectares, and counts in thousands or millions.
UNIT_FACTORS = (1, 0.3048, 1e3, 1609.344, 1e6, 2_589_988, 4046.86, 1e4)


def is_value(text: str) -> bool:
    return not LETTER.search(text) or bool(VALUE.fullmatch(text))


def number_in(cell: Cell) -> float | None:
    if cell.quantity:
        return cell.quantity.value
    match = NUMBER.match(cell.text)
    return float(match[1].replace(",", "")) if match else None


def years_in(text: str) -> list[int]:
    return [int(year) for year in YEAR.findall(text)]


def read_literal(text: str) -> tuple[int | None, float | None]:
    """The year or the number that a value of the graph is. 2002 is not within 3% of 1968."""
    if date := DATE.match(text):
        return int(date[1]), None
    if YEAR.fullmatch(text):
        return int(text), None
    match = NUMBER.fullmatch(text)
    return None, float(match[1].replace(",", "")) if match else None
