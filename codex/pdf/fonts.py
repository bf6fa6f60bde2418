"""A font's name and style."""

import re

from codex.pdf.types import Font

SUBSET_PREFIX = re.compile(r"^(?:[A-Z]{6}\+)+")
ITALIC_FLAG, FORCE_BOLD_FLAG = 1 << 6, 1 << 18
BOLD_NAME = re.compile(
    r"(?i:bold|black|heavy|demi(?!light)|-medi(?!um))"
    r"|[-.,_](?:B|BI|Bd|BdIt|BdCn|Blk|Hv|Sb|SB|Smbd)(?![a-z])"
    r"|^(?i:cm|ec|sf|tc)(?i:bx|b\d|ssbx|mib|bsy|sx|bi|rb)|^(?:LinLibertine|LinBiolinum)[TO]?[BZ]"
)
ITALIC_NAME = re.compile(
    r"(?i:ital|obli|slant|kursiv)|(?:[-.,_](?:I|BI)|It)(?![a-z])"
    r"|^(?i:cm|ec|sf|tc)(?i:ti|mi|sl|bxti|bi|ssi|si)|^(?:LinLibertine|LinBiolinum)[TO]?[BZ]?I"
)
PLAIN_NAME = re.compile(r"(?i)regu|roman|book|light|medium|^cm|^sf|^lm|symbol|math")
BOLD_WEIGHT = 600


def describe_font(name: str, flags: int, weight: int, italic_angle: float) -> Font:
    """The name is believed first; the descriptor decides where the name says nothing."""
    name = SUBSET_PREFIX.sub("", name)
    heavy = bool(flags & FORCE_BOLD_FLAG) or weight >= BOLD_WEIGHT
    bold = bool(BOLD_NAME.search(name)) or (heavy and not PLAIN_NAME.search(name))
    italic = bool(ITALIC_NAME.search(name) or flags & ITALIC_FLAG or italic_angle)
    return Font(name.partition("+")[0] or name, bold, italic)
