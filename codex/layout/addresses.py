"""Whether a DOI or URL goes on in the next line."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

ADDRESS = re.compile(
    r"(?i)(?:(?:https?|ftp):|www\.|(?:dx\.)?doi\.org|\.(?:org|com|gov|edu|net|int)/"
    r"|(?<![\d.])10\.\d{4,9}/)\S*$"
)
MIDDLE = re.compile(r"(?=\S*[a-z])[\w.%~=&?#+-]*(?:/[\w.%~=&?#+-]*)+")  # a whole line of one
# Too little to be an address until the next line completes it.
STUB = re.compile(r"(?i)\W?(?:https?|ftp|www|(?:doi:)?10(?:\.\d{0,9})?)")
UNFINISHED = re.compile(
    r"(?i)(?:[-_=&?#%~+(]|^https?:/*|\b(?:www|dx|doi)\.|doi\.org/(?:10\.?\d*)?|10\.\d{4,9}/"
    r"|^https?://[\w-]*\.?)$"
)
NEW_ITEM = re.compile(r"(?i)(?:https?:|www\.|doi:|(?:pmid|pmcid|arxiv|issn|isbn)\b|[(\[])")
GOES_ON = re.compile(r"[./_#?&%=:-]+\w")
PIECE = re.compile(r"[/_=%]|\w[.-]\d|\d[.-]\w|[a-z]\.[a-z]{2}|[A-Za-z]\d|\d[A-Za-z]")
ISSUE_YEAR = re.compile(r"\(\d\d\)\d")  # as in S0140-6736(00)02815-4
CLOSERS = ".,;:)]>"
ENDINGS = frozenset(
    {"com", "org", "net", "edu", "gov", "int", "io", "html", "htm", "pdf", "php", "x"}
)
SCHEME = re.compile(r"^(?:\w+://)?(?:www\.|(?:dx\.)?doi\.org/)?")


class Addresses:
    """Judges by the targets of the document's links, then by the look of the two pieces."""

    def __init__(self, targets: Iterable[str]) -> None:
        self._targets = {_bare(target) for target in targets}

    def goes_on(self, line: str, following: str) -> bool | None:
        """None if the line does not end in an address."""
        last, first = line.rpartition(" ")[2], following.partition(" ")[0]
        if last.rstrip("-,.").isalpha() and last[0] not in "hfw":  # most lines, and quickly
            return None
        if STUB.fullmatch(last) and (whole := ADDRESS.search(last + first)):
            return whole.start() < len(last) or None
        match = ADDRESS.search(last[-2000:])
        if not (match or (last == line and len(line) > 20 and MIDDLE.fullmatch(line))):
            return None
        address, piece = match[0] if match else line, first.rstrip(CLOSERS)
        if UNFINISHED.search(address) or (piece and _bare(address + piece) in self._targets):
            return True
        return _continues(address, piece, alone=first == following)


def _bare(address: str) -> str:
    return SCHEME.sub("", unquote(address).lower()).rstrip("/")


def _continues(address: str, piece: str, alone: bool) -> bool:
    if ISSUE_YEAR.match(piece):
        return address[-1].isdigit()
    if not (piece and piece.isascii()) or NEW_ITEM.match(piece) or address[-1] in ",;]>":
        return False
    if GOES_ON.match(piece):
        return True
    if address[-1] == ")" or address.endswith(")."):
        return address.count("(") >= address.count(")") and piece[0].isdigit()
    if PIECE.search(piece):
        return True
    if address[-1] in "./":
        return piece.isdigit() or piece in ENDINGS or (piece.islower() and alone)
    return alone and (piece.isdigit() or (piece.islower() and address[-1].isalpha()))
