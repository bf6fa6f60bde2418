"""The names of the methods that users choose between."""

from typing import Literal

Reader = Literal["auto", "pdfium", "pdfminer"]
Labeller = Literal["learned", "unsupervised"]
TableMethod = Literal["auto", "partition", "cluster", "rules", "camelot", "none"]
