"""What to extract, and by which methods. Light, so that the command line can import it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import Literal, get_args, get_origin, get_type_hints

from codex.choices import Labeller, Reader, TableMethod
from codex.errors import UsageError
from codex.linking.settings import Linking
from codex.resources import BUILTIN

Domain = Literal["auto", "biomedical", "molecular", "computing", "general"]

PAGE_RANGE = re.compile(r"\s*(\d{1,5})\s*(?:[-–]\s*(\d{1,5})\s*)?")


@dataclass(frozen=True, kw_only=True)
class Options:
    structure_only: bool = False
    pages: str | int | Collection[int] | None = None  # "1-3,7", or the numbers themselves
    password: str | None = field(default=None, repr=False)
    reader: Reader = "auto"
    labeller: Labeller = "learned"
    tables: TableMethod = "auto"
    models: Sequence[str | PathLike[str]] = (BUILTIN,)  # that name, or files from `codex train`
    gazetteers: Sequence[str | PathLike[str]] = ()  # lists or CSV files of the user's own names
    domain: Domain = "auto"
    graphs: Sequence[str] = (BUILTIN,)
    linking: Linking = field(default_factory=Linking)

    def __post_init__(self) -> None:
        self.page_numbers()
        for name in ("models", "gazetteers", "graphs"):
            if isinstance(getattr(self, name), str | PathLike):  # one, and not its characters
                object.__setattr__(self, name, [getattr(self, name)])
        for name, kind in get_type_hints(Options).items():
            if get_origin(kind) is Literal and getattr(self, name) not in get_args(kind):
                raise UsageError(
                    f"{name} cannot be {getattr(self, name)!r}",
                    f"choose from {', '.join(get_args(kind))}",
                )

    def page_numbers(self) -> Collection[int] | None:
        if self.pages is None:
            return None
        if isinstance(self.pages, str | int):
            return parse_pages(str(self.pages))
        return parse_pages(",".join(map(str, self.pages)))


def parse_pages(text: str) -> set[int]:
    numbers: set[int] = set()
    for part in text.split(","):
        match = PAGE_RANGE.fullmatch(part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not span or span.start < 1:
            raise UsageError(f"{text!r} is no choice of pages", "count from 1, as in 1-3,7")
        numbers.update(span)
    return numbers
