"""The numbers in a cell's text."""

import math
import re
from collections.abc import Iterable, Sequence

from codex.document import Cell, Quantity

LONGEST = 60  # characters; anything longer is prose

_PLAIN = str.maketrans(
    dict.fromkeys("−–‐‑‒", "-")
    | dict.fromkeys("\u00a0\u2009\u202f", " ")
    | {"⩽": "≤", "≦": "≤", "⩾": "≥", "≧": "≥", "≈": "~", "∼": "~"}
    | dict.fromkeys("[（", "(")
    | dict.fromkeys("]）", ")")
)
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
_MARKS = re.compile("[*∗†‡§¶#↑↓ʰ-˿ᴬ-ᵡᶛ-ᶿⁿⁱ]+(?:,(?=[ʰ-˿ᴬ-ᵡᶛ-ᶿ*†‡]))?")
_GROUP_LETTERS = r" ?(?:[a-j]{1,4}|[A-F]{1,3})"  # means that share one do not differ
_CITATION = re.compile(r"\[[\d,–\- ]+\]|\((?:19|20)\d\d\)")
_P_VALUE = re.compile(r"^[pP] ?(?:= ?|(?=[<>≤≥]))")
_POWER = r"(?: ?[×x·] ?10([⁺⁻]?[⁰¹²³⁴-⁹]{1,3})|[eE]([-+]?\d{1,3}))"
_SCALED = re.compile(rf"(.*?){_POWER}?")
_POWER_OF_TEN = re.compile(r"(?<![\d.,×x·])(?<![×x·] )10(?=[⁺⁻]?[⁰¹²³⁴-⁹])")
# A comma that cannot be grouping thousands, and a point that cannot.
_DECIMAL_COMMA = re.compile(r"(?<![\d,.])(?:0,\d+|[\d.]+,(?:\d{1,2}|\d{4,}))(?![\d,.])")
_DECIMAL_POINT = re.compile(r"(?<![\d,.])(?:0?\.\d+|[\d,]+\.(?:\d{1,2}|\d{4,}))(?![\d,.])")


def _grammar(point: str, thousands: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{thousands} ]\d{{3}})+|\d+"
    number = rf"[-+]? ?(?:(?:{whole})(?:[{point}·]\d+)?|[{point}]\d+){_POWER}?"
    return re.compile(
        rf"(?:(?P<comparator>[<>≤≥~])? ?(?P<currency>[$€£¥])? ?(?P<value>{number}) ?(?P<unit>[%‰])?"
        rf"(?: ?(?:-|to) ?(?P<end>{number}) ?(?P<end_unit>[%‰])?"
        rf"| ?/ ?(?P<total>{whole})"
        rf"| ?(?P<open>\()? ?± ?(?P<uncertainty>{number}) ?(?P<spread_unit>%)?(?(open)\))"
        rf"(?:{_GROUP_LETTERS})?)?|(?=\())"
        rf"(?: ?\( ?(?P<inner>{number}) ?(?P<inner_unit>%)?"
        rf"(?: ?(?:-|to|[,;]) ?(?P<high>{number}) ?%?)? ?\))?"
    )


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}


def add_quantities(cells: Sequence[Cell]) -> None:
    body = [cell for cell in cells if cell.text and not cell.header]
    point = decimal_mark(cell.text for cell in body)
    for cell in body:
        cell.quantity = parse_quantity(cell.text, point)


def decimal_mark(texts: Iterable[str]) -> str:
    """Whether "1,234" is a thousand or just over one: the table's other numbers tell."""
    text = "\n".join(text for text in texts if len(text) <= LONGEST)
    return "," if len(_DECIMAL_COMMA.findall(text)) > len(_DECIMAL_POINT.findall(text)) else "."


def parse_quantity(text: str, point: str = ".") -> Quantity | None:
    """None unless the whole text, note marks aside, is a number in one of the usual shapes."""
    if len(text) > LONGEST or _CITATION.fullmatch(text):
        return None
    plain = _POWER_OF_TEN.sub("1×10", _MARKS.sub("", text.translate(_PLAIN)).strip())
    match = _GRAMMARS[point].fullmatch(_P_VALUE.sub("", plain))
    if not match:
        return None
    parts = match.groupdict()
    numbers = {
        name: _number(parts[name], point)
        for name in ("value", "end", "total", "uncertainty", "inner", "high")
        if parts[name]
    }
    if not all(map(math.isfinite, numbers.values())):
        return None
    if "end" in numbers:
        if numbers["end"] < numbers["value"] or "high" in numbers:  # 2004-05 is no range
            return None
        numbers["low"], numbers["high"] = numbers.pop("value"), numbers.pop("end")
    if "value" not in numbers and numbers.get("high", math.inf) < numbers.get("inner", -math.inf):
        return None  # (3, 1) is no interval
    if "inner" in numbers:
        role = "low" if parts["high"] else "percent" if parts["inner_unit"] else "bracketed"
        numbers[role] = numbers.pop("inner")
    unit = parts["currency"] or parts["unit"] or parts["end_unit"] or parts["spread_unit"]
    return Quantity.model_validate({**numbers, "comparator": parts["comparator"], "unit": unit})


def _number(text: str, point: str) -> float:
    match = _SCALED.fullmatch(text)
    assert match
    digits, raised, exponent = match.groups()
    digits = digits.replace(" ", "").replace("," if point == "." else ".", "")
    power = (raised or exponent or "0").translate(_LOWERED)
    return float(f"{digits.replace(point, '.').replace('·', '.')}e{power}")
