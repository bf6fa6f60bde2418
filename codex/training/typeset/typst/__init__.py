"""A paper in a journal's or a word processor's layout, drawn at random and set by Typst."""

import functools
import json
from dataclasses import asdict
from pathlib import Path
from random import Random

import typst

from codex.training.typeset.paper import Figure, Paper
from codex.training.typeset.typst.looks import SANS, SERIF, Look

FOLDER = Path(__file__).parent


def print_typst(paper: Paper, look: Look) -> bytes:
    return _compile("paper.typ", paper=asdict(paper), look=look)


def draw_figure(figure: Figure, random: Random) -> bytes:
    """The figure alone, as authors hand it to TeX."""
    return _compile("figure.typ", figure=asdict(figure), font=random.choice(SANS + SERIF[:2]))


def missing_fonts() -> list[str]:
    return sorted(set(SANS + SERIF) - set(_fonts().families()))


@functools.cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


def _compile(template: str, **inputs: object) -> bytes:
    data: bytes = typst.compile(
        str(FOLDER / template),
        font_paths=_fonts(),
        sys_inputs={name: json.dumps(value) for name, value in inputs.items()},
        timestamp=0,
        pdf_tags=False,
    )
    return data
