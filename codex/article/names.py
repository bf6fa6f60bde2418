"""Personal names, as bylines and reference lists print them."""

import re
import unicodedata
from functools import lru_cache

from codex.document import Person

PARTICLES = frozenset(
    """
    af al auf bin da dal dalla das de degli dei del dela della delle dem den der des di do
    dos du el la las le les lo los op san santa st ste ten ter van vanden vander von zu zum
    zur
    """.split()  # noqa: SIM905
)
KINSHIP = frozenset({"filho", "neto", "junior", "júnior", "sobrinho"})  # they follow a family name
ORGANISATION = re.compile(
    r"\b(?:academy|administration|agency|alliance|associa\w+|authority|bank|board|bureau"
    r"|cent(?:er|re)s?|collaborat\w+|college|commi(?:ssion|ttee)|consortium|corporation|council"
    r"|department|federation|foundation|government|group|inc|initiative|institut\w+|investigators"
    r"|minist\w+|nations|network|office|organi[sz]a\w+|panel|program(?:me)?|project|services?"
    r"|society|task force|study|survey|team|trial|union|university|working party)\b",
    re.IGNORECASE,
)
NATIONAL = re.compile(r"(?:U\.? ?[SKN]\.?|EU)(?: [A-Za-z][a-z]+){2,}$")  # these are no initials
SEPARATOR = re.compile(r"\s*(?:[,;&]|(?<!\S)(?:and|AND|und|et)(?!\S))[\s,;&]*(?:and\s+)?")
OTHERS = re.compile(
    r"\bet\.?\s?al(?:ii)?\b\.?|\band others\b|…|\.\s?\.\s?\.|\(?\b[Ee]d(?:itor)?s?\.?\)"
)
GROUP_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]*(?:Collaborations?|Group))[)\]]?")
GENERATION = re.compile(r"[Jj]n?r\.?|Sr\.?|II|III|[23][nr]d|4th")
GLUED_INITIAL = re.compile(r"(?<=\.)(?=[^\W\d_]{2})")
GLUED_INITIALS = re.compile(r"([A-Z]\w*[a-z])([A-Z]{1,3})")
ODD_INITIALS = re.compile(r"[A-Z][a-z]?[A-Z]{1,2}|[A-Z][a-z]{1,2}[A-Z]|[A-Z]-[a-z]+")  # MdC, C-sen
EAST_ASIAN_NAME = re.compile("[\\u4e00-\\u9fff\\uac00-\\ud7a3]{2,4}")  # Han or Hangul
SPANISH_FAMILY_NAME = re.compile(
    r"(?i)\w{3,}(?<!parv)(?<!tabr)ez|garc[ií]a"
)  # a second one follows
HYPHENS = re.compile(r"\s?[-‐‑–]\s?")
UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "ı": "i", "đ": "d", "æ": "ae", "œ": "oe"})
ACCENTS = re.compile("[\u0300-\u036f]")
MOST_BARE_INITIALS = 4


@lru_cache(maxsize=20_000)
def fold(text: str) -> str:
    """Letters and digits only, without case or accents: how names are compared."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(UNACCENTED)
    return "".join(filter(str.isalnum, plain))


def unaccented(text: str) -> str:
    return ACCENTS.sub("", unicodedata.normalize("NFD", text))


@lru_cache(maxsize=20_000)
def is_initials(word: str) -> bool:
    """Whether a word is like "J", "JA", "J.A.", "J.-p." or "Yu."."""
    letters = word.replace(".", "").replace("-", "")
    if not letters.isalpha() or not letters[0].isupper():
        return False
    if letters.isupper() and len(letters) <= MOST_BARE_INITIALS:
        return True
    return word[1] in ".-" and all(len(part) <= 2 for part in re.split(r"[.-]", word))


def name_words(name: str) -> list[str]:
    if not name.replace(" ", "").isalpha():
        name = GLUED_INITIAL.sub(" ", HYPHENS.sub("-", name))
    words = name.split()
    return words[:1] + [word for word in words[1:] if not GENERATION.fullmatch(word)]


def given_first(words: list[str]) -> Person:
    """The family name starts after the last initial, or at a particle, or is the last word."""
    last = len(words) - 1 - (len(words) > 2 and words[-1].lower() in KINSHIP)
    start = next((i for i in range(1, last) if _opens_family(words[i])), last)
    initials = [i for i in range(start) if is_initials(words[i]) and _is_short(words[i])]
    # Words after a middle initial are one family name; after leading ones, a given name may come.
    if initials and initials[-1] >= len(initials):
        start = initials[-1] + 1
    return person(words[:start], words[start:])


def person(given: list[str], family: list[str]) -> Person:
    return Person(given=" ".join(given) or None, family=" ".join(family).rstrip("."))


def cited_people(text: str) -> list[Person]:
    """The authors of a reference. An organisation has only a family name."""
    text = GROUP_IN_BRACKETS.sub(r", \1", OTHERS.sub(",", text)).strip(" ,;:(")
    if NATIONAL.match(text) and ORGANISATION.search(text):
        return [person([], [text])]
    chunks = [words for chunk in SEPARATOR.split(text) if (words := name_words(chunk))]
    chunks = [words for words in chunks if not GENERATION.fullmatch(words[0]) and fold(words[-1])]
    if not any(map(_has_initials, chunks)) and ORGANISATION.search(text):
        return [person([], [text])]
    people, i = [], 0
    while i < len(chunks):
        if i + 1 < len(chunks) and _is_inverted(chunks[i], chunks[i + 1]):
            people.append(person(chunks[i + 1], chunks[i]))
            i += 2
        else:
            people.append(_one_person(chunks[i]))
            i += 1
    return people


def is_particle(word: str) -> bool:
    return word.lower().rstrip(".") in PARTICLES and word not in ("Bin", "Lo", "Do")


def _opens_family(word: str) -> bool:
    return is_particle(word) or SPANISH_FAMILY_NAME.fullmatch(word) is not None


def _is_short(initials: str) -> bool:
    """Tells initials from a short name in capitals, such as LEE."""
    return len(initials) <= 2 or initials[1] in ".-"


def _has_initials(words: list[str]) -> bool:
    return any(is_initials(word) and _is_short(word) for word in words)


def _is_inverted(family: list[str], given: list[str]) -> bool:
    """Whether the comma between two chunks lies inside one name, as in "Smith, J. A."."""
    ends = family[-1:] if is_particle(family[0]) else [family[0], family[-1]]  # DE is no initial
    if len(family) > 1 and _has_initials(ends):
        return False
    if is_initials(given[0]) and all(is_initials(word) or word.islower() for word in given):
        return True
    one_word = all(word in PARTICLES for word in family[:-1]) or " ".join(family).isupper()
    if (
        len(given) > 1
        and is_initials(given[0]) != is_initials(given[-1])
        and is_initials(family[0])
    ):
        return False  # an acronym, then a person
    return one_word or (len(given) == 1 and not given[0].isupper())


def _one_person(words: list[str]) -> Person:
    if not _has_initials(words) and ORGANISATION.search(" ".join(words)):
        return person([], words)
    if len(words) == 1 and (glued := GLUED_INITIALS.fullmatch(words[0])):
        return person([glued[2]], [glued[1]])
    if len(words) == 2 and not is_initials(words[0]) and ODD_INITIALS.fullmatch(words[1]):
        return person(words[1:], words[:1])
    leads = "." in words[0] or len(words[0]) == 1
    if not (leads and is_initials(words[0])):
        # Initials end the name; without commas between authors, more names may follow them.
        first = next((i for i in range(1, len(words)) if is_initials(words[i])), None)
        if first is not None and is_initials(words[-1]):
            while first + 1 < len(words) and not _is_short(words[first]) and words[0].isupper():
                first += 1
            return person([word for word in words[first:] if is_initials(word)], words[:first])
    elif len(words) > 1:
        start = next((i for i, word in enumerate(words) if not is_initials(word)), len(words) - 1)
        return person(words[:start], words[start:])
    return given_first(words)
