"""Lines that are set together, whatever their labels."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from codex.document import Label
from codex.geometry import Box, enclose
from codex.layout.types import Frame, Line


@dataclass(frozen=True, eq=False)
class Passage:
    """Lines that are set together. Their labels, taken as a vote, outweigh a stray one."""

    frame: Frame
    lines: list[Line]

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @cached_property
    def box(self) -> Box:
        return enclose(line.box for line in self.lines)

    @cached_property
    def style(self) -> int:
        return Counter(line.style for line in self.lines[::-1]).most_common(1)[0][0]

    @cached_property
    def size(self) -> float:
        return max(self.lines, key=lambda line: len(line.text)).size

    def share(self, *labels: Label) -> float:
        return sum(line.label in labels for line in self.lines) / len(self.lines)

    def cut(self, between: Callable[[Line, Line], bool]) -> Iterator["Passage"]:
        cuts = [i for i, pair in enumerate(pairwise(self.lines), 1) if between(*pair)]
        for start, stop in pairwise([0, *cuts, len(self.lines)]):
            yield Passage(self.frame, self.lines[start:stop])


def passages_of(frames: Iterable[Frame]) -> list[Passage]:
    return [
        Passage(frame, list(lines))
        for frame in frames
        for _, lines in groupby(frame.lines, key=lambda line: line.cluster)
    ]
