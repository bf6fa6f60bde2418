"""Training articles in layouts that the real ones lack: their words, typeset anew."""

import csv
import shutil
from collections.abc import Callable
from pathlib import Path
from random import Random

from codex.corpora.jats import read_jats
from codex.corpora.pairs import INDEX, Pair
from codex.document import Document
from codex.errors import UsageError
from codex.training.typeset import latex
from codex.training.typeset.compose import compose, is_usable
from codex.training.typeset.truth import write_jats
from codex.training.typeset.typst import looks, missing_fonts, print_typst

WEIGHTS = {name: family.weight for name, family in latex.FAMILIES.items()} | looks.FAMILIES
INSTALL = "install what docs/training.md lists"


def typeset(source: Document, family: str, random: Random) -> tuple[bytes, bytes]:
    """A short paper from the source's words, as PDF and as JATS."""
    if family in latex.FAMILIES:
        paper = compose(source, latex.latex_house(family, random), random)
        return latex.print_latex(paper, family, random), write_jats(paper)
    paper = compose(source, looks.typst_house(family, random), random)
    return print_typst(paper, looks.draw_look(family, random)), write_jats(paper)


def typeset_corpus(
    pairs: list[Pair], folder: Path, count: int, advance: Callable[[], None]
) -> None:
    """Write pairs and their index. A larger count only adds papers to a smaller one's."""
    _check_tools()
    if folder.exists() and any(folder.iterdir()):
        raise UsageError(f"{folder} is not empty", "name a new folder")
    articles = ((pair, read_jats(pair.truth)) for pair in pairs if pair.shippable)
    sources = [(pair, article) for pair, article in articles if is_usable(article)]
    if not sources:
        raise UsageError(
            "no article is whole, freely licensed and in the train split",
            f"give {INDEX} the columns split and licence",
        )
    Random(0).shuffle(sources)
    turns = [family for family, weight in WEIGHTS.items() for _ in range(weight)]
    Random(0).shuffle(turns)
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / INDEX).open("w", encoding="utf-8", newline="") as file:
        index = csv.writer(file, delimiter="\t", lineterminator="\n")
        index.writerow(["id", "split", "publisher", "licence", "source"])
        for number in range(count):
            (pair, source), family = sources[number % len(sources)], turns[number % len(turns)]
            name = f"{number:04}-{family}"
            pdf, jats = typeset(source, family, Random(number))
            (folder / f"{name}.pdf").write_bytes(pdf)
            (folder / f"{name}.xml").write_bytes(jats)
            index.writerow([name, "train", family, pair.licence, pair.id])
            advance()


def _check_tools() -> None:
    if not shutil.which("pdflatex"):
        raise UsageError("pdflatex is not installed", INSTALL)
    if fonts := missing_fonts():
        raise UsageError(f"these fonts are not installed: {', '.join(fonts)}", INSTALL)
