"""Text as search terms, cut alike in papers and in queries. SQLite only stems them.

Letters and digits part, so `IL-6`, `IL6` and `IL 6` are one phrase, and so are `CO₂` and `CO2`.
A raised citation number does not stick to its word. `TNF-α` is `TNF alpha`, and `C++` is not `C`.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b

RAISED, LOWERED = "⁰¹²³⁴-⁹", "₀-₉"
RAISED_LETTERS = "\u02b0-\u02b8\u02e1-\u02e3\u1d2c-\u1dbf"
# Greek letters are mostly symbols, and Chinese and Japanese put no spaces between words.
SINGLE = "µ\u0391-\u03c9ϐ-ϵ\u2126\u3041-\u30ff\u3400-\u9fff"
LETTER = rf"[^\W\d_{RAISED}{LOWERED}{RAISED_LETTERS}{SINGLE}]"
TOKEN = re.compile(
    rf"\b[A-Za-z](?:\+\+|#)(?![+#a-z])|{LETTER}+(?:[\u0300-\u036f\xad]+{LETTER}*)*"
    rf"|[\d{LOWERED}]+|[{RAISED}]+|[{SINGLE}]"
)
SPELT = str.maketrans(
    {
        "+": "plus",
        "#": "sharp",
        "\xad": None,
        "ø": "o",
        "ł": "l",
        "ı": "i",
        "đ": "d",
        "æ": "ae",
        "œ": "oe",
        **dict.fromkeys(map(chr, range(0x300, 0x370))),
        **{
            letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
            for letter in map(chr, range(ord("α"), ord("ω") + 1))
        },
    }
)
# No query can hold these signs, so no phrase runs on into the next passage.
LINE_END = " ¶\n"
ENTITY, TYPE = "§", "†"


def terms(text: str) -> list[str]:
    return list(map(fold, TOKEN.findall(text)))


def term_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in TOKEN.finditer(text)]


def phrase(text: str | None) -> str:
    return " ".join(terms(text or ""))


def lines(phrases: Iterable[str]) -> str:
    return LINE_END.join(phrases)


@lru_cache(maxsize=2**15)
def fold(token: str) -> str:
    plain = unicodedata.normalize("NFKD", token).casefold().translate(SPELT)
    return plain.replace(" ", "") or token


@lru_cache(maxsize=2**12)
def tag(sign: str, name: str) -> str:
    """The term that stands in the index for an entity or a type, wherever one is mentioned.

    So one index finds, confines and ranks by entity as it does by word.
    """
    digest = blake2b(name.encode(errors="replace"), digest_size=7).digest()
    return f"{sign}{int.from_bytes(digest)}"  # digits, which the stemmer leaves alone
