"""What to extract, and by which methods. Light, so that the command line can import it."""

from dataclasses import dataclass, field
from typing import Literal

Reader = Literal["pdfium", "pdfminer"]
Labeller = Literal["learned", "unsupervised"]


@dataclass(frozen=True, kw_only=True)
class Options:
    structure_only: bool = False
    password: str | None = field(default=None, repr=False)
    reader: Reader = "pdfium"
    labeller: Labeller = "learned"
