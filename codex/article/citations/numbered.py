"""Citations by number or key: [3-5], (3, 4), ³⁻⁵, [Knu84]."""

import re

from codex.article.marks import RAISED_DIGITS, levelled
from codex.document import Citation, Reference

Positions = dict[str, list[int]]
"""The positions of references in the list, by printed label: 1 stands for both 1a and 1b."""

DASH = r"[-‐‑‒–—−⁻]"
LETTERS = rf"(?:\s?[a-z]\b(?:(?:,\s?|{DASH})[a-z]\b)*)?"
NUMBERS = (
    rf"\d{{1,4}}{LETTERS}[*•]{{0,2}}"
    rf"(?:\s?(?:[,;]\s?and|[,;&]|and|{DASH}{{1,2}}|~)\s?\d{{1,4}}{LETTERS}[*•]{{0,2}})*"
)
RANGE = re.compile(rf"(\d+)({LETTERS})(?:[\])]?\s?(?:{DASH}+|~)\s?[\[(]?(\d+))?")
LEAD_IN = r"(?:(?:[Ss]ee|also|e\.g\.|cf\.|reviewed|in|[Rr]ef(?:erence)?s?\.?),?\s?){0,4}"
LOCATOR = r"(?:[,;:]\s?(?:pp?\.|§|[A-Z][a-z]+\.?\s)[^\[\]()]{0,25})?"
SQUARE = re.compile(
    rf"\[\s?{LEAD_IN}(?P<numbers>{NUMBERS}(?:\]\s?{DASH}\s?\[{NUMBERS})*),?{LOCATOR}\s?\]"
)
ROUND = re.compile(
    rf"(?:\(\s?{LEAD_IN}|(?<=;\s){LEAD_IN}|(?<=reviewed\sin\s)|\b[Rr]efs?\.?\s)"
    rf"(?P<numbers>{NUMBERS}(?:\)\s?{DASH}\s?\({NUMBERS})*)\s?[);]"
)
KEYS = re.compile(r"\[([^\W\d][^\[\]]{1,120})\]")
RAISED = re.compile(
    rf"[{RAISED_DIGITS}]+(?:[⁾)]?\s?(?:[,˒’·~]|{DASH})\s?[⁽(]?[{RAISED_DIGITS}]+|\s[{RAISED_DIGITS}]+)*"
)
SPELT_OUT = re.compile(rf"\b[Rr]ef(?:erence)?s?\.?\s(?P<numbers>{NUMBERS})")
NUMBERS_AN_EQUATION = re.compile(
    r"(?:\b(?:eqs?|eqn|equations?|formulas?|models?|steps?)\.?\s?|\b[^\W\d]|\d)$", re.IGNORECASE
)
OPENS_AN_ITEM = re.compile(r"(?:^|[:;,] (?:and |or )?)$")
INDEXED = re.compile(r"(?<![\w.-])[a-z]$")  # t[1]
# What a raised number is the power of, or the charge, when it follows at once.
BASE = re.compile(
    r"(?:(?<![\w.,-])10|(?<![^\W\d])(?:[a-zA-Zα-ωΑ-Ω]|[kcdmnµμ]m|[a-z]?Hz|ft|sec|min|sin|cos|[Cc]hi))$"
)
MOST_UNLISTED = 20  # numbers past the end of the list, which may have been cut short


def positions(references: list[Reference]) -> Positions:
    """Where no labels are printed, entries count from 1. Of two like labels the first holds."""
    labels = [reference.label for reference in references]
    if not any(labels):
        return {str(i + 1): [i] for i in range(len(labels))}
    known = {_key(label): [i] for i, label in reversed(list(enumerate(labels))) if label}
    for key, own in sorted(known.items()):
        if re.fullmatch(r"\d+[a-z]", key):
            known.setdefault(key[:-1], []).extend(own)
    return known


def in_square_brackets(text: str, known: Positions) -> list[Citation]:
    matches = SQUARE.finditer(levelled(text)) if "[" in text else ()
    return _resolve([m for m in matches if not _is_after(INDEXED, text, m)], known)


def in_round_brackets(text: str, known: Positions) -> list[Citation]:
    matches = [
        match
        for match in ROUND.finditer(text)
        if not _is_after(NUMBERS_AN_EQUATION, text, match)
        and not (
            _is_after(OPENS_AN_ITEM, text, match) and re.match(r" \w", text[match.end() :][:2])
        )
        and _is_in_brackets(text, match.start("numbers"))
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
        if cited := [i for key in keys if not key.isdecimal() for i in known.get(key, [])]:
            found.append(Citation(start=match.start(), end=match.end(), references=cited))
    return found


STYLES = (in_square_brackets, raised, in_round_brackets, by_key)


def _is_after(pattern: re.Pattern[str], text: str, match: re.Match[str]) -> bool:
    return pattern.search(text, max(match.start() - 12, 0), match.start()) is not None


def _is_in_brackets(text: str, at: int) -> bool:
    before = text[max(at - 200, 0) : at]
    return before.rfind("(") > before.rfind(")")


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
        first, last = match[1][:5], (match[3] or match[1])[:5]
        beyond = int(last) > len(known) + MOST_UNLISTED and last not in known
        if first[0] == "0" or beyond or not 0 <= int(last) - int(first) <= len(known):
            return []
        keys = [str(number) for number in range(int(first), int(last) + 1)]
        lettered = [first + letter for letter in _letters(match[2]) if first + letter in known]
        cited += [i for key in (lettered or keys[:1]) + keys[1:] for i in known.get(key, [])]
    return cited


def _letters(text: str) -> list[str]:
    """Those of "a, c" or "a-c"."""
    spans = re.findall(rf"([a-z])(?:{DASH}([a-z]))?", text)
    return [chr(code) for a, b in spans for code in range(ord(a), ord(b or a) + 1)]


def _is_notation(text: str, match: re.Match[str]) -> bool:
    """Whether a raised number is a power, a charge or an isotope's mass."""
    start, end = match.span()
    before, after = text[start - 1 : start], text[end : end + 1]
    if before in ("", "⁻", "⁺", "−") or after in ("⁺", "⁻", "+"):
        return True
    if before in " ([{/-" and after.isalpha():
        return True
    base = BASE.search(text, max(start - 4, 0), start)
    return base is not None and (base[0] == "10" or match[0] in ("²", "³"))
