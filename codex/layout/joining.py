"""Lines into running text: what a line break stands for."""

import re
from collections.abc import Iterable, Sequence

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
BROKEN = re.compile(r"([^\W\d_]+)-$")


class Joiner:
    """Resolves line ends from how the same document spells its words elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words = set(WORD.findall("\n".join(lines).lower()))

    def join(self, lines: Sequence[str]) -> str:
        return "".join(map(self.ending, lines, lines[1:])) + "".join(lines[-1:])

    def ending(self, line: str, following: str) -> str:
        """The line as it reads before the following one: with a space, or without its hyphen."""
        if not line.endswith("-"):
            return line + " "
        head, tail = BROKEN.search(line), WORD.match(following)
        if (
            head
            and tail
            and tail[0].islower()
            and f"{head[1].lower()}-{tail[0]}" not in self._words
        ):
            return line[:-1]
        return line
