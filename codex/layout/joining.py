"""Lines into running text: what a line break stands for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from codex.layout.addresses import Addresses
from codex.layout.hyphens import Hyphens

# Chinese, Japanese and Thai, with their punctuation, have no spaces between words.
UNSPACED = re.compile("[\u0e00-\u0e7f\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f\U00020000-\U0003ffff]")
HANGUL = re.compile("[가-힣]")
HANGUL_PAIR = re.compile("(?=([가-힣])( ?)([가-힣]))")
CLOSE_SET = "–—/"  # a line may break after these where there is no space


class Joiner:
    """Resolves line ends, from the document's other lines and the targets of its links."""

    def __init__(self, lines: Iterable[str], links: Iterable[str] = ()) -> None:
        self._lines = list(lines)
        self._addresses = Addresses(links)

    def join(self, lines: Sequence[str]) -> str:
        return "".join(map(self.ending, lines, lines[1:])) + "".join(lines[-1:])

    def ending(self, line: str, following: str) -> str:
        """The line as it reads before the following one: with a space, or without its hyphen."""
        if not line or not following:
            return line
        if (goes_on := self._addresses.goes_on(line, following)) is not None:
            return line if goes_on else line + " "
        last, first, attached = line[-1], following[0], line[-2:-1].strip()
        if last == "-" and attached:
            return self._hyphens.ending(line, following)
        if (last in CLOSE_SET and attached) or (first == "—" and following[1:2].isalpha()):
            return line
        return line + " " if last.isascii() or self._spaced(last, first) else line

    def _spaced(self, last: str, first: str) -> bool:
        if UNSPACED.match(last):
            return not UNSPACED.match(first) and last.isalpha()
        if not HANGUL.match(last) or not HANGUL.match(first):
            return True
        # Korean has spaces but breaks anywhere, so see how these syllables behave elsewhere.
        seen = self._syllables
        odds = [
            (seen[before, " ", after] + prior) / (seen[before, "", after] + prior)
            for before, after, prior in [(last, first, 0.1), (last, "", 0.5), ("", first, 0.5)]
        ]
        return odds[0] * odds[1] * odds[2] > 0.4  # the odds of a space anywhere

    @cached_property
    def _hyphens(self) -> Hyphens:
        return Hyphens(self._lines)

    @cached_property
    def _syllables(self) -> Counter[tuple[str, str, str]]:
        pairs = HANGUL_PAIR.findall("\n".join(self._lines))
        return Counter(k for a, gap, b in pairs for k in [(a, gap, b), (a, gap, ""), ("", gap, b)])
