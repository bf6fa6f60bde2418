"""Raised characters, which mark citations, notes and affiliations."""

import unicodedata

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
RAISED_LETTERS = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ"
RAISED = RAISED_DIGITS + RAISED_LETTERS + "⁺⁻⁽⁾"
NOTE_SIGNS = "*∗⁎⋆★☆†‡§¶‖∥#✉☯¤⊥∇◊♦♠♣♡♢•@&$^"
_LEVELLED = {ord(char): unicodedata.normalize("NFKC", char) for char in RAISED} | {ord("⁻"): "-"}


def levelled(text: str) -> str:
    """The text with raised characters set on the line; offsets do not move."""
    return text.translate(_LEVELLED)
