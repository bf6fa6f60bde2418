"""A document's fonts: what each says of itself, and what its glyphs prove."""

import re
from dataclasses import dataclass, replace

import numpy as np

from codex.pdf.types import Font, Page

# Besides the standard prefix there is one of six letters, a capital first, on Advent's fonts.
SUBSET_PREFIX = re.compile(r"^(?:[A-Z]{6}\+)*(?:(?:[A-Z][a-z]{5})+(?=Adv))?")
UNICODE_BLOCK = re.compile(r"\+[0-9a-f]{2}$")  # Advent cuts a font into one for each
ITALIC_FLAG, FORCE_BOLD_FLAG = 1 << 6, 1 << 18
BOLD_NAME = re.compile(
    r"(?i:bold|black|heavy|demi(?!light)|-medi(?!um))"
    r"|[-.,_](?:B|BI|b|bi|Bd|BdIt|BdCn|Blk|Hv|Sb|SB)(?![a-z])|Smbd"
    r"|^(?i:cm|ec|sf|tc)(?i:bx|b\d|ssbx|mib|bsy|sx|bi|rb)|^(?:LinLibertine|LinBiolinum)[TO]?[BZ]"
)
ITALIC_NAME = re.compile(
    r"(?i:ital|obli|slant|kursiv)|(?:[-.,_](?:I|BI|i|bi)|It|Obl)(?![a-z])"
    r"|^(?i:cm|ec|sf|tc)(?i:ti|mi|sl|bxti|bi|ssi|si)|^(?:LinLibertine|LinBiolinum)[TO]?[BZ]?I"
)
PLAIN_NAME = re.compile(
    r"(?i)regu|roman|book|light|^cm|^sf|^lm|symbol|math"
    r"|^(?:arial|helvetica|calibri|cambria|courier|palatinolinotype)(?:mt)?$"
)
TEXT_FAMILY = re.compile(r"(?i)arial|helvetica|times|calibri|cambria|minion|myriad|palatino|nimbus")
SIGNS_NAME = re.compile(r"(?i:sym|math|gr(?:ee)?k|ding|ornam|^cm|^mt|^adv)|Pi|PI")
BOLD_WEIGHT = 600

# A reader numbers a glyph's font as face * EFFECTS, plus whichever of these is done to it.
THICKENED, SHEARED, EFFECTS = 1, 2, 4


@dataclass
class Face:
    """One font object of the PDF."""

    name: str
    bold: bool
    italic: bool
    style_known: bool
    for_text: bool  # by its name, as with Arial-Bold
    has_shapes: bool = False  # its glyphs are in the file, so they can be looked at
    type3: bool = False
    scale: float | None = None  # of a Type 3 font's real size to its nominal size
    counts_in_ascii: bool = False  # though it maps no glyph to a character
    forms_words: bool = False
    reads_well: bool = False  # those words are made of letters
    letters_measured: int = 0


def describe_face(stated: str, flags: int = 0, weight: int = 0, italic_angle: float = 0) -> Face:
    """The name is believed first; the descriptor decides where the name says nothing."""
    name = UNICODE_BLOCK.sub("", SUBSET_PREFIX.sub("", stated))
    bold, italic, plain = (bool(p.search(name)) for p in (BOLD_NAME, ITALIC_NAME, PLAIN_NAME))
    heavy = bool(flags & FORCE_BOLD_FLAG) or weight >= BOLD_WEIGHT
    slanted = bool(flags & ITALIC_FLAG or italic_angle)
    known = bold or plain or (italic and not name.endswith(".I"))  # Advent's .I may be bold too
    for_text = bool(bold or italic or TEXT_FAMILY.match(name)) and not SIGNS_NAME.search(name)
    return Face(name, bold or (heavy and not plain), italic or slanted, known, for_text)


def number_fonts(pages: list[Page], faces: list[Face]) -> tuple[list[Page], list[Font]]:
    """The pages with their glyphs' fonts renumbered, so that fonts alike share a number."""
    # Of the faces with one name, that which showed most letters speaks for all.
    best = {
        f.name: f for f in sorted(faces, key=lambda f: f.letters_measured) if f.letters_measured
    }
    used = np.zeros(len(faces) * EFFECTS, bool)
    for page in pages:
        used[page.glyphs.font] = True
    fonts: dict[Font, int] = {}
    numbers = np.zeros(len(used), int)
    for old in np.flatnonzero(used).tolist():
        face = faces[old // EFFECTS]
        if face.name and face.letters_measured < 3:
            face = best.get(face.name, face)
        bold, italic = face.bold or bool(old & THICKENED), face.italic or bool(old & SHEARED)
        numbers[old] = fonts.setdefault(Font(face.name, bold, italic), len(fonts))
    renumbered = [replace(p, glyphs=replace(p.glyphs, font=numbers[p.glyphs.font])) for p in pages]
    return renumbered, list(fonts)
