"""Telling a text from its translation."""

ENGLISH = frozenset({"the", "of", "and", "to", "is", "was", "were", "with", "that", "for", "we"})
OTHER = frozenset(
    {"de", "la", "le", "les", "des", "et", "el", "en", "y", "que", "da", "do", "em", "e", "para"}
    | {"der", "die", "und", "von", "di", "il", "ve", "bir", "w", "i", "na", "je", "dan", "yang"}
)
LAST_LATIN = "\u024f"


def is_english(text: str) -> bool:
    """True unless the script or the small words are another language's."""
    words = text.split()
    foreign = sum(word in OTHER or (word[0] > LAST_LATIN and word.isalpha()) for word in words)
    return sum(word in ENGLISH for word in words) >= foreign
