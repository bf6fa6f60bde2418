"""Codes whose character follows from a published table."""

import re
import unicodedata
from functools import cache

UNKNOWN = "\ufffd"
SYMBOL_FONT = re.compile(r"(?i)symbol(?:mt|std|ps|psmt|neu)?(?:[-,].*)?|standardsym.*")
SYMBOL_PAGE = 0xF000  # where Windows puts the codes of a symbol font
# Adobe's Symbol encoding, from code 0x20 and from 0xA0.
SYMBOL = dict(
    enumerate(
        " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
        "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0x20,
    )
) | dict(
    enumerate(
        "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"
        "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\ufffd⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
        0xA0,
    )
)
# The private codes of Adobe's glyph list. From F721 on they are Latin-1 in small capitals and
# old-style digits.
ADOBE_PRIVATE = (
    {0xF6BE: "ȷ"}
    | dict(enumerate("©®™1", 0xF6D9))
    | {0xF700 + code: chr(code) for code in (*range(0x21, 0x7B), *range(0xE0, 0x100))}
    | dict(enumerate("‾⏐⎯®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭", 0xF8E5))
)
RESPELT = {"\xad": "-", "‐": "-", "‑": "-", "˂": "<", "˃": ">"} | dict.fromkeys(
    "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""
)
# Forms that differ from ordinary letters only in how they are drawn: radicals, ligatures,
# Arabic's joined forms, and mathematics' bold and italic.
PRESENTATION_FORMS = re.compile(
    "[\u0132\u0133\u2f00-\u2fd5\ufb00-\ufdff\ufe70-\ufefc\u210e"
    "\U0001d400-\U0001d49b\U0001d6a4-\U0001d7ff]"
)


def from_encoding(font_name: str, code: int) -> str | None:
    """The character of a private code, or of a Latin letter in a font that has none."""
    if SYMBOL_FONT.fullmatch(font_name):
        if code - SYMBOL_PAGE in SYMBOL:
            return SYMBOL[code - SYMBOL_PAGE]
        if code < 0x80 and chr(code).isalpha():
            return SYMBOL[code]
    return ADOBE_PRIVATE.get(code)


@cache
def plain_spelling(code: int) -> str:
    character = chr(code)
    if character in RESPELT:
        return RESPELT[character]
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cs", "Co") or code in (0xFFFE, 0xFFFF):
        return UNKNOWN
    if PRESENTATION_FORMS.match(character):
        return unicodedata.normalize("NFKC", character).replace(" ", "")
    return unicodedata.normalize("NFC", character)
