"""A paper in one of the LaTeX classes of computer science, mathematics and physics."""

import os
import re
import subprocess
import tempfile
import unicodedata
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from codex.training.typeset.formulas import GREEK
from codex.training.typeset.paper import Field, Figure, House, Paper, Run, Text
from codex.training.typeset.typst import draw_figure


class Family(NamedTuple):
    """What is printed with the template of the same name."""

    field: Field
    words: int
    reference_styles: str
    weight: int


FAMILIES = {
    "article": Family("physics", 1500, "plain plainnat ieee apa aps", 4),
    "acl": Family("computing", 2200, "acl", 3),
    "neurips": Family("computing", 1700, "plain plainnat", 2),
    "icml": Family("computing", 2400, "apa plainnat", 2),
    "ieeetran": Family("computing", 2600, "ieee", 4),
    "acmart": Family("computing", 2200, "acm", 4),
    "llncs": Family("computing", 1400, "lncs", 3),
    "jmlr": Family("computing", 1400, "plainnat", 2),
    "revtex": Family("physics", 2200, "aps", 3),
    "elsarticle": Family("physics", 1700, "elsevier vancouver", 2),
    "amsart": Family("physics", 1400, "plain ieee", 2),
    "mnras": Family("physics", 2600, "astronomy", 1),
    "aastex": Family("physics", 2200, "astronomy", 1),
}
SPELLINGS = {character: rf"\{character}" for character in "#$%&_{}"}
SPELLINGS |= {letter: rf"$\{name}$" for letter, name in GREEK.items()}
SPELLINGS |= {"\\": "/", "^": r"\^{}", "~": r"$\sim$", "<": "$<$", ">": "$>$", "|": "$|$"}
SPELLINGS |= {"≤": r"$\leq$", "≥": r"$\geq$", "−": "$-$", "‐": "-", "[": "{[}", "]": "{]}"}
UNSPELT = re.compile(r"[^ -~–—‘’“”©°±×À-ÏÑ-ÖØ-Ýß-ïñ-öø-ý]")
FIRST_WORD = re.compile(r"(?m)^([A-Z])([A-Za-z]*)")
COMMANDS = {"bold": "textbf", "italic": "emph", "mono": "texttt", "raised": "textsuperscript"}
COMMANDS |= {"footnote": "footnote"}
TEMPLATES = Environment(
    "<%",
    "%>",
    "<<",
    ">>",
    "<#",
    "#>",
    loader=PackageLoader(__name__, ""),
    undefined=StrictUndefined,
)


def latex_house(family: str, random: Random) -> House:
    field, words, styles, _ = FAMILIES[family]
    return House(field, words, random.choice(styles.split()))


def write_latex(paper: Paper, family: str, drawing: Callable[[Figure], str], random: Random) -> str:
    """`drawing` gives the name of a figure's file."""
    return TEMPLATES.get_template(f"{family}.tex").render(
        paper=paper,
        front=paper.front,
        pick=lambda *options: random.choice(options),
        drawing=drawing,
    )


def print_latex(paper: Paper, family: str, random: Random) -> bytes:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def drawing(figure: Figure) -> str:
            path = folder / f"figure{len(list(folder.iterdir()))}.pdf"
            path.write_bytes(draw_figure(figure, random))
            return path.name

        source = write_latex(paper, family, drawing, random)
        (folder / "paper.tex").write_text(source, encoding="utf-8")
        # One pass is enough, since citations are written out and nothing else points.
        result = subprocess.run(
            ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper"],
            cwd=folder,
            env=os.environ | {"SOURCE_DATE_EPOCH": "1700000000", "FORCE_SOURCE_DATE": "1"},
            capture_output=True,
            check=False,
        )
        if result.returncode:
            raise RuntimeError(f"pdflatex failed on {family}: {result.stdout[-900:]!r}")
        return (folder / "paper.pdf").read_bytes()


def _tex(text: str | Text) -> str:
    if not isinstance(text, str):
        return "".join(map(_run, text))
    spelt = text.translate(str.maketrans(SPELLINGS))
    # What TeX's fonts lack loses its accent, or is left out.
    return UNSPELT.sub(
        lambda m: re.sub("[^A-Za-z0-9 ]", "", unicodedata.normalize("NFKD", m[0])), spelt
    )


def _run(run: Run) -> str:
    if run.formula:
        return rf"\({run.formula.tex}\)"
    command = COMMANDS.get(run.face)
    return rf"\{command}{{{_tex(run.text)}}}" if command else _tex(run.text)


TEMPLATES.filters["tex"] = _tex
TEMPLATES.filters["drop_cap"] = lambda tex: FIRST_WORD.sub(r"\\IEEEPARstart{\1}{\2}", tex, count=1)
