"""Random designs for the Typst templates. Lengths are in points, type sizes against the text's."""

from random import Random
from typing import Any, TypeVar

from codex.training.typeset.bibliography import STYLES
from codex.training.typeset.paper import Field, House

T = TypeVar("T")
Look = dict[str, Any]

SERIF = ["Liberation Serif", "TeX Gyre Termes", "TeX Gyre Pagella", "TeX Gyre Schola", "Caladea"]
SERIF += ["Charis SIL", "Libertinus Serif", "PT Serif", "New Computer Modern"]
SANS = ["Liberation Sans", "TeX Gyre Heros", "Carlito", "Open Sans", "PT Sans", "DejaVu Sans"]
OFFICE = ["Liberation Serif"] * 4 + ["Liberation Sans", "Carlito", "Carlito", "Caladea"]
ACCENTS = ["#000000"] * 4 + ["#1f4e8c", "#a01c28", "#00707a", "#d2691e", "#4b2a7b", "#666666"]
FIELDS: list[Field] = ["life", "computing", "physics"]
FAMILIES = {"two-column": 20, "one-column": 7, "wide-margin": 5, "magazine": 2, "manuscript": 9}
"""Each with its weight."""
WORDS = {"two-column": 2300, "one-column": 1600, "wide-margin": 1600, "magazine": 2600}
WORDS |= {"manuscript": 1100}

# What sets a heading off, from the strongest to the weakest, and the ranks that it suits.
HEADINGS: list[tuple[str, str]] = [
    ("huge bold", "1"), ("huge", "1"), ("large bold upper", "1"), ("bold upper centred", "1"),
    ("large bold centred", "1"), ("large bold", "1112"), ("bold upper", "111"),
    ("large bold small-caps", "1"), ("upper centred", "1"), ("small-caps centred", "1"),
    ("large", "12"), ("upper", "12"), ("bold centred", "1"), ("bold small-caps", "12"),
    ("bold", "11222223"), ("large italic", "2"), ("small-caps", "23"), ("bold italic", "2223"),
    ("italic centred", "2"), ("underlined", "23"), ("italic", "222333"), ("", "23"),
    ("bold run-in", "22333"), ("bold italic run-in", "233"), ("small-caps run-in", "3"),
    ("italic run-in", "2333"),
]  # fmt: skip


def typst_house(family: str, random: Random) -> House:
    styles = [*STYLES, *["vancouver", "ama", "apa", "harvard", "elsevier", "nature"] * 2]
    return House(random.choices(FIELDS, [6, 1, 1])[0], WORDS[family], random.choice(styles))


def draw_look(family: str, random: Random) -> Look:
    return _Designer(family, random).look()


class _Designer:
    def __init__(self, family: str, random: Random) -> None:
        self._family, self._random = family, random
        self._office = family == "manuscript"
        self._font = random.choice(OFFICE if self._office else SERIF * 2 + SANS[:5])
        self._display = self._font if self._office else self._pick(self._font, random.choice(SANS))
        self._accent = "#000000" if self._office else random.choice(ACCENTS)

    def look(self) -> Look:
        return {
            "accent": self._accent,
            "page": self._page(),
            "text": self._text(),
            "headings": self._headings(),
            "front": self._front(),
            "floats": self._floats(),
            "back": self._back(),
        }

    def _pick(self, *options: T) -> T:
        return self._random.choice(options)

    def _chance(self, journal: float, manuscript: float | None = None) -> bool:
        share = manuscript if self._office and manuscript is not None else journal
        return self._random.random() < share

    def _size(self, least: float, most: float) -> float:
        return 1.0 if self._office and self._chance(0.7) else self._random.uniform(least, most)

    def _face(self, size: float, traits: str = "", display: float = 0.5, colour: float = 0) -> Look:
        """`display` and `colour` are the chances of the second font and of the accent."""
        return {
            "font": self._display if self._chance(display) else self._font,
            "size": size,
            "traits": traits.split(),
            "colour": self._accent if self._chance(colour) else "#000000",
        }

    def _page(self) -> Look:
        papers = [(595, 842), (612, 792), (595, 791)]
        papers += [(482, 692), (439, 666)] * (self._family == "one-column")
        width, height = self._random.choice(papers)
        narrow = self._family in ("one-column", "manuscript") and width > 500
        return {
            "width": width,
            "height": height,
            "margin": self._random.uniform(*((62, 95) if narrow else (36, 58))),
            "top": self._random.uniform(58, 88),
            "inset": self._random.uniform(105, 160) if self._family == "wide-margin" else 0,
            "columns": {"two-column": 2, "magazine": 3}.get(self._family, 1),
            "gutter": self._random.uniform(11, 24),
            "running": self._face(self._size(0.7, 0.95), self._pick("", "", "italic", "upper")),
            "heads": self._chance(0.9, 0.3) and self._random.sample(range(5), 2),
            "feet": self._chance(0.5, 0.05) and self._random.sample(range(5), 2),
            "number": self._pick("head", "foot", "centre", "of"),
            "rule": self._chance(0.4, 0),
            "line_numbers": self._chance(0.02, 0.6) and self._pick("document", "document", "page"),
            "stamp": self._chance(0.15) and self._pick("side", "side", "top", "slanted"),
            "cover": self._chance(0.08, 0.2),
        }

    def _text(self) -> Look:
        indented = self._chance(0.75, 0.5)
        return {
            "font": self._font,
            "size": self._pick(11, 12, 12) if self._office else self._random.uniform(8.4, 10.6),
            "pitch": self._pick(1.15, 1.5, 1.7, 2.0, 2.3)
            if self._office
            else self._size(1.12, 1.4),
            "justify": self._chance(0.8, 0.35),
            "hyphenate": self._chance(0.85, 0),
            "indent": (3 if self._office else self._random.uniform(0.9, 2)) * indented,
            "indent_first": self._chance(0.35),
            "gap": self._pick(0, 0, 0, 0, 0.4) if indented else self._random.uniform(0.5, 1.1),
            "bullet": self._pick("•", "•", "–", "▪"),
            "item_number": self._pick("1.", "(1)", "(i)", "a)"),
        }

    def _headings(self) -> Look:
        chosen: list[int] = []
        for rank in "123":
            weights = [
                ranks.count(rank) * (position > max(chosen, default=-1))
                for position, (_, ranks) in enumerate(HEADINGS)
            ]
            chosen += self._random.choices(range(len(HEADINGS)), weights) if any(weights) else [-1]
        numbered = self._chance(0.4) or HEADINGS[chosen[2]][0] == ""
        traits = [HEADINGS[position][0] for position in chosen]
        traits.append(
            traits[2] if "run-in" in traits[2] else self._pick("bold run-in", "italic run-in")
        )
        return {
            "ranks": [self._heading(rank, own, numbered) for rank, own in enumerate(traits)],
            "numbering": numbered and self._pick("1.1", "1.1", "1.1.", "1.1.", "1.1 |", "I."),
            "ornament": self._chance(0.22, 0) and self._pick("under", "over", "band", "square"),
        }

    def _heading(self, rank: int, traits: str, numbered: bool) -> Look:
        size = self._size(0.92, 1.06) if self._chance(0.5) and "run-in" not in traits else 1.0
        if "huge" in traits or "large" in traits:
            size = self._random.uniform(1.3, 1.7) if "huge" in traits else 1.22 - 0.1 * rank
        plain = not traits and not numbered
        face = self._face(size, traits, 1 if plain else 0.8, 0.9 - 0.3 * rank)
        if plain and self._display == self._font:
            face["traits"] = ["italic"]
        return face | {
            "above": self._pick(0, 1.0, 1.5)
            if self._office
            else self._random.uniform(0.8, 1.8) - 0.2 * rank,
            "below": self._pick(0, 0, 0.3, 0.5, 0.9) / (1 + rank / 2),
            "stop": self._pick(".", ".", ".", ":", "", ".—"),
        }

    def _front(self) -> Look:
        side_bar = self._family == "wide-margin" or self._chance(0.15, 0)
        places = ["under", "under"] + ["foot", "foot", "end"] * (not self._office)
        places += ["side"] * 4 * side_bar
        title = self._pick("bold", "bold", "bold", "bold", "", "", "", "bold upper", "italic")
        size = self._pick(1, 1.17, 1.4) if self._office else self._random.uniform(1.35, 2.6)
        return {
            "centred": self._chance(0.3, 0.55) and not side_bar,
            "masthead": self._chance(0.75, 0) and self._pick("small", "large", "banner"),
            "kind": self._chance(0.55, 0.15)
            and self._pick("Research Article", "ORIGINAL ARTICLE", "Review", "Short communication"),
            "title": self._face(size, "bold" if self._office else title, 0.8, 0.5),
            "authors": self._face(
                self._size(0.95, 1.3), self._pick("", "", "bold", "italic", "upper")
            ),
            "byline": self._pick(*["marked"] * 6, "degrees", "grid", "stacked"),
            "joint": self._pick(", ", ", ", ", ", " · ", "  |  "),
            "marks": self._pick("1", "1", "a"),
            "small": self._face(self._size(0.72, 0.9)),
            "affiliation": self._face(self._size(0.75, 0.95), self._pick("", "italic")),
            "affiliations_run": self._chance(0.3, 0),
            "affiliations_at": self._pick(*places, "under"),
            "notes_at": self._pick(*places, "after"),
            "abstract": self._face(self._size(0.88, 1.08), self._pick(*[""] * 6, "bold", "italic")),
            "abstract_at": self._pick(
                "wide", "wide", "inset", "shaded", "column", "beside keywords"
            )
            if not (self._office or side_bar)
            else "wide",
            "abstract_word": self._pick(
                "Abstract", "Abstract", "Abstract", "Summary", "A B S T R A C T"
            ),
            "abstract_label": self._pick("heading", "heading", "heading", "run-in", None),
            "part": self._face(1, self._pick("bold", "bold", "italic", "bold upper"), 0.5, 0.5),
            "parts": self._pick("paragraphs", "paragraphs", "run", "headed"),
            "keywords_word": self._pick("Keywords", "Keywords", "Key words", "KEYWORDS"),
            "keywords_joint": self._pick(", ", "; ", " · "),
            "kind_size": self._pick(1, 1, self._size(1.1, 1.8)),
            "subtitle": self._chance(0.4, 0) and self._random.uniform(0.65, 0.85),
            "translation": self._face(size * self._size(0.65, 1), self._pick("", "italic", "bold")),
            "authors_at": self._pick(*["under"] * 8, "over", *["side"] * 4 * side_bar),
            "title_page": self._chance(0, 0.6),
        }

    def _floats(self) -> Look:
        return {
            "caption": self._face(self._size(0.8, 1), self._pick(*[""] * 5, "italic", "bold"), 0.7),
            "label": self._face(
                1, self._pick("bold", "bold", "bold", "", "bold upper", "small-caps"), 0.7, 0.6
            ),
            "figure_word": self._pick("Figure", "Fig."),
            "stop": self._pick(". ", ". ", ": ", "  ", " | ", " – "),
            "label_apart": self._chance(0.25),
            "centred": self._chance(0.25),
            "beside": self._chance(0.15, 0),
            "cells": self._face(self._size(0.75, 0.92), display=0.7),
            "rules": self._pick("three", "three", "three", "rows", "grid", "stripes"),
            "drawing_font": self._random.choice(SANS),
            "framed": self._chance(0.15, 0),
            "at_end": self._chance(0, 0.6),
        }

    def _back(self) -> Look:
        return {
            "size": self._pick(1, self._size(0.8, 0.92)),
            "references": self._size(0.78, 0.95),
            "number": self._pick("1.", "1.", "[1]", "[1]", "1", "(1)"),
            "hang": self._pick(0, 1, 1.2, 1.5, 2.5),
            "gap": self._pick(0, 0, 0.25, 0.6),
            "notes_first": self._chance(0.5),
            "appendix_word": self._chance(0.6),
        }
