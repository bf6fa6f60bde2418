"""Texts reduced to what print and XML agree on."""

import re
import unicodedata

NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
NUMBERING = re.compile(r"\s*(?:\d+(?:\.\d+)*\.?|[IVX]+\.|[A-Z][.)]|\([a-z]+\))")
BOILERPLATE = re.compile(
    r".*acknowledg|funding|competing|conflicts?of|declaration(?:s|of)|disclosure|consent|credit"
    r"|authors?(?:contrib|information)|contributorinfo|availabilityof|data(?:availab|access)"
    r"|ethic(?:s?approval|s?statement|alapproval)|generativeai|prepublication|publishersnote"
    r"|supp(?:lementa|ortinginf)|electronicsupp|additional(?:file|inform)|associateddata|appendix"
    r"|(?:listof)?abbreviations|references|footnotes|abstract|keywords"
)
"""Matches the keys of headings that publishers file under body or back matter as they please."""


def text_key(text: str | None) -> str:
    """Letters and digits only: case, accents, spaces and punctuation do not count."""
    return NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", text or "").casefold())


def heading_key(title: str) -> str:
    """The key of a heading without its number."""
    number = NUMBERING.match(title)
    return text_key(title[number.end() if number else 0 :])
