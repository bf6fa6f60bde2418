"""Citations by number or key: [3-5], (3, 4), ³⁻⁵, [Knu84]."""

import re

from codex.article.marks import RAISED_DIGITS, levelled
from codex.document import Citation, Reference

Positions = dict[str, int]
"""A reference's position in the list, by its printed label."""

DASH = r"[-‐‑‒–—−⁻]"
NUMBERS = rf"\d{{1,4}}[a-z]?(?:\s?(?:[,;]\s?and|[,;]|and|{DASH}{{1,2}})\s?\d{{1,4}}[a-z]?)*"
RANGE = re.compile(rf"(\d+)[a-z]?(?:[\])]?\s?{DASH}+\s?[\[(]?(\d+))?")
LEAD_IN = r"(?:(?:[Ss]ee|also|e\.g\.|cf\.|reviewed|in|[Rr]ef(?:erence)?s?\.?),?\s?){0,4}"
LOCATOR = r"(?:[,;:]\s?(?:pp?\.|§|[A-Z][a-z]+\.?\s)[^\[\]()]{0,25})?"
SQUARE = re.compile(
    rf"\[\s?{LEAD_IN}(?P<numbers>{NUMBERS}(?:\]\s?{DASH}\s?\[{NUMBERS})*),?{LOCATOR}\s?\]"
)
ROUND = re.compile(
    rf"(?:\(\s?{LEAD_IN}|(?<=;\s))(?P<numbers>{NUMBERS}(?:\)\s?{DASH}\s?\({NUMBERS})*)\s?[);]"
)
KEYS = re.compile(r"\[([^\W\d][^\[\]]{1,120})\]")
RAISED = re.compile(
    rf"[{RAISED_DIGITS}]+(?:[⁾)]?\s?(?:[,˒’·]|{DASH})\s?[⁽(]?[{RAISED_DIGITS}]+|\s[{RAISED_DIGITS}]+)*"
)
SPELT_OUT = re.compile(rf"\b[Rr]ef(?:erence)?s?\.?\s(?P<numbers>{NUMBERS})")
NUMBERS_AN_EQUATION = re.compile(
    r"(?:\b(?:eqs?|eqn|equations?|formulas?|models?|steps?)\.?\s?|\b[^\W\d]|\d)$", re.IGNORECASE
)
# What a raised number is the power of, or the charge, when it follows at once.
BASE = re.compile(
    r"(?:(?<![\w.,-])10|(?<![^\W\d])(?:[a-zA-Zα-ω]|[kcdmnµμ]m|[a-z]?Hz|ft|sec|min|sin|cos|[Cc]hi))$"
)
MOST_IN_A_RANGE = 60


def positions(references: list[Reference]) -> Positions:
    """Where no labels are printed, entries count from 1. Of two like labels the first holds."""
    labels = [reference.label for reference in references]
    if not any(labels):
        return {str(i + 1): i for i in range(len(labels))}
    return {_key(label): i for i, label in reversed(list(enumerate(labels))) if label}


def in_square_brackets(text: str, known: Positions) -> list[Citation]:
    return _resolve(list(SQUARE.finditer(levelled(text))), known) if "[" in text else []


def in_round_brackets(text: str, known: Positions) -> list[Citation]:
    matches = [
        match
        for match in ROUND.finditer(text)
        if not NUMBERS_AN_EQUATION.search(text, max(match.start() - 12, 0), match.start())
    ]
    return _resolve(matches, known)


def raised(text: str, known: Positions) -> list[Citation]:
    """Raised numbers; after a unit or a number such papers spell it out, as "(ref. 7)"."""
    found = _resolve(list(SPELT_OUT.finditer(text)), known) if "ef" in text else []
    for match in RAISED.finditer(text):
        if not _is_notation(text, match) and (cited := _cited(levelled(match[0]), known)):
            found.append(Citation(start=match.start(), end=match.end(), references=cited))
    return sorted(found, key=lambda citation: citation.start)


def by_key(text: str, known: Positions) -> list[Citation]:
    found = []
    for match in KEYS.finditer(text):
        keys = map(_key, re.split("[,;]", match[1]))
        if cited := [known[key] for key in keys if key in known and not key.isdecimal()]:
            found.append(Citation(start=match.start(), end=match.end(), references=cited))
    return found


STYLES = (in_square_brackets, raised, in_round_brackets, by_key)


def _key(label: str) -> str:
    return levelled(label).replace(" ", "")


def _resolve(matches: list[re.Match[str]], known: Positions) -> list[Citation]:
    return [
        Citation(start=match.start(), end=match.end(), references=cited)
        for match in matches
        if (cited := _cited(match["numbers"], known))
    ]


def _cited(numbers: str, known: Positions) -> list[int]:
    """The entries that a list of numbers names; none if it cannot be a citation, like [0, 1]."""
    cited: list[int] = []
    for match in RANGE.finditer(numbers):
        first, last = match[1][:5], (match[2] or match[1])[:5]
        if first[0] == "0" or not 0 <= int(last) - int(first) <= MOST_IN_A_RANGE:
            return []
        if int(last) > len(known) + MOST_IN_A_RANGE and last not in known:
            return []
        cited += [known[str(n)] for n in range(int(first), int(last) + 1) if str(n) in known]
    return cited


def _is_notation(text: str, match: re.Match[str]) -> bool:
    """Whether a raised number is a power, a charge or an isotope's mass."""
    start, end = match.span()
    before, after = text[start - 1 : start], text[end : end + 1]
    if before in ("", "⁻", "⁺", "−") or after in ("⁺", "⁻", "+"):
        return True
    if before in " ([/-" and after.isalpha():
        return True
    base = BASE.search(text, max(start - 4, 0), start)
    return base is not None and (base[0] == "10" or match[0] in ("²", "³"))
