"""The labels that open captions: "Table 2.", "Fig. S3", "TABLE IV"."""

import re
from typing import Literal, NamedTuple

TABLE_WORDS = r"tab(?:le(?:au)?|el(?:a|le|la)?|la)?|quadro|cuadro|таблица|表|표"
FIGURE_WORDS = (
    r"fig(?:ur[ea]?)?|scheme|chart|graph|plate|gr[aá]fico|abb(?:ildung)?|рис(?:унок)?|图|図|그림"
    r"|graphic|diagram|illustration|image[mn]?|photo(?:graph)?|picture|mapa?|esquema"
)
NUMBER = r"(?-i:(?:[A-Z][-–.]?)?\d+(?:[-–.]\d+)*(?:[a-zA-Z]\b)?|[IVXL]+\b|[A-H]\b)"
# An article's only table or figure may have no number.
ONLY_ONE = r"(?-i:(?<=Table|TABLE)|(?<=Figure|FIGURE))(?=$|[.:] (?-i:[A-Z]))"
LABEL = re.compile(
    r"(?P<label>(?:(?:supplementa(?:ry|l)|suppl\.|extended data|appendix|online) )?"
    rf"(?:(?P<table>{TABLE_WORDS})|{FIGURE_WORDS})"
    rf"(?:\.? ?(?P<number>{NUMBER})|{ONLY_ONE}))[\s.:|–—-]*",
    re.IGNORECASE,
)
ELSEWHERE = re.compile(r"(?i:suppl|online)|\bS\d")  # a label that may name a file of its own
SPACED_OUT = re.compile(r"(?:T ?A ?B ?L ?E|F ?I ?G ?U ?R ?E)(?= )")


class CaptionLabel(NamedTuple):
    kind: Literal["figure", "table"]
    label: str  # as printed, without closing punctuation
    number: str
    end: int  # where the caption's own text starts


def caption_label(text: str) -> CaptionLabel | None:
    """The label that the text opens with. Prose can open with one too: "Table 2 shows"."""
    spaces = 0
    if spaced := SPACED_OUT.match(text):
        spaces = spaced[0].count(" ")
        text = text.replace(" ", "", spaces)
    if not (match := LABEL.match(text)):
        return None
    kind: Literal["figure", "table"] = "table" if match["table"] else "figure"
    return CaptionLabel(kind, match["label"], match["number"] or "", match.end() + spaces)
