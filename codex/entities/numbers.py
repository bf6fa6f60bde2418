"""Numeric values in prose: with their units, ranges and uncertainties."""

import re
from collections.abc import Iterator

from codex.document import Quantity
from codex.entities.reading import Mention, Reading
from codex.tables.quantities import parse_quantity

TYPE = "numeric_value"
SCORE_WITH_UNIT, SCORE_WITHOUT = 0.98, 0.89

SPACE = "[ \u00a0\u2009\u202f]"
RAISED = "[⁺⁻]?[⁰¹²³⁴-⁹]+"
DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|0|[1-9]\d*)(?:[.·]\d+)?"
NUMBER = (
    rf"(?:10{RAISED}|(?:{DIGITS}|\.\d+)(?:{SPACE}?[×x·]{SPACE}?10{RAISED}|[eE][-+−]?\d{{1,3}}\b)?)"
)
PREFIXED = "[pnµμumckMGT]?(?:mol|Hz|Pa|eV|Wh|Gy|Bq|Da|bp|cal|pc|bps|Ω|[gmsLlMWVJ])"
SYMBOL = (
    rf"(?:cm ?H[2₂]O|mm ?Hg|{PREFIXED}|[°º˚]{SPACE}?[CF]|℃|[mµμnpk][AF]|[mµμk][NTS]"
    r"|[KMGTP]i?B|[kMG]b|[fp]b|d[LlB]|fs|fm|Å"
    r"|mEq|m?IU|m?U|CFU|cfu|PFU|rpm|bpm|ppm|ppb|psi|[mµμk]?[bB]ar|atm|[kMG]a|[kMG]t|AU|mdeg|ha|min|sec|hrs?|h"
    r"|wk|yrs?|[MGk]yr|(?<!\d)K|px|fps|lbs?|ft|wt\.? ?%|vol\.? ?%|[%‰°])"
)
WORD = (
    r"(?:(?:milli|micro|nano)?second|minute|hour|day|week|month|year|byte|bit|pixel|degree|epoch"
    r"|(?:kilo|centi|milli)?(?:met(?:er|re)|gram|lit(?:er|re))|hectare|tonne|mile|cell|unit)s?"
    r"|fold|per ?cent|million|billion|percentage points?"
)
POWER = r"(?:[⁻]?[¹²³]|[-−][123]\b|(?<=m)[23])?"
DIVISOR = rf"(?:/|{SPACE}per{SPACE})(?:100{SPACE}?)?(?:{SYMBOL}|{WORD}|d|well){POWER}"
FACTOR = rf"(?:{SPACE}|[·.])(?:{SYMBOL}|d)(?:⁻[¹²³]|[-−][123]\b)"
UNIT = rf"(?:{SYMBOL}|{WORD}){POWER}(?:{DIVISOR}|{FACTOR}){{0,3}}(?![^\W⁰¹²³⁴-⁹])"
VALUE = re.compile(
    r"(?=[\d.<>≤≥~≈∼$€£−-])(?<![\w.,/:\-–^])"
    rf"(?P<number>(?:[<>≤≥~≈∼]{SPACE}?)?(?P<currency>[$€£])?[−-]?{NUMBER}"
    rf"(?:%?{SPACE}?(?P<spread>±|\+/[-−]){SPACE}?{NUMBER}"
    rf"|%?(?:{SPACE}?[–-]{SPACE}?|{SPACE}to{SPACE})−?{NUMBER})?)"
    rf"(?:(?:{SPACE}|-)?(?P<unit>{UNIT})|(?![\w°]|[.,:/-]\w))"
)
# A number without a unit is a value if it has a fraction, or is what something equals.
MEASURED = re.compile(r"\d[.·]\d|^\.\d|[<>≤≥±$€£⁰¹²³⁴-⁹]|\d[eE]")
EQUALS = re.compile(r"=\s?$")
DIGIT_ALONE = re.compile(r"\D*\d")  # as in a formula: i = 1, x > 0
SAMPLE_SIZE = re.compile(r"\b[nN]\s?=\s?$")
LABELLED = re.compile(
    r"(?:\b(?:fig(?:ure)?|tab(?:le)?|sec(?:t|tion)?|eqn?|equation|theorem|lemma|corollary|definition"
    r"|proposition|example|remark|algorithm|assumption|appendix|chapter|step|version|release|ver|v)"
    r"s?\.?\s?\(?(?:[\d.]+(?:,|,? and)\s)*|§\s?)$",
    re.IGNORECASE,
)
LOOK_BACK = 30
DECADE = re.compile(r"(?:1[89]|20)\d0s")


def numeric_mentions(reading: Reading) -> Iterator[Mention]:
    for match in reading.find(VALUE) if reading.has_digit else ():
        start = match.start()
        before = reading.source[max(0, start - LOOK_BACK) : start]
        if match["unit"]:
            if not DECADE.fullmatch(match[0]) and not LABELLED.search(before):
                yield reading.mention(match.span(), TYPE, SCORE_WITH_UNIT)
        elif (
            (MEASURED.search(match[0]) or match["spread"] or EQUALS.search(before))
            and start > 0  # a heading's number
            and not (DIGIT_ALONE.fullmatch(match[0]) and not SAMPLE_SIZE.search(before))
            and not LABELLED.search(before)
        ):
            yield reading.mention(match.span(), TYPE, SCORE_WITHOUT)


def quantity_of(text: str) -> Quantity | None:
    """The numbers and unit of a mention."""
    match = VALUE.fullmatch(text)
    quantity = match and parse_quantity(re.sub(r"\+/[-−]", "±", match["number"]))
    if match and quantity and match["unit"]:
        quantity.unit = f"{match['currency'] or ''} {match['unit']}".strip()
    return quantity or None
