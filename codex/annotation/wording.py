"""Pieces of the labels that the history shows."""

MAX_QUOTED = 40


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= MAX_QUOTED else f"“{text[: MAX_QUOTED - 1]}…”"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
