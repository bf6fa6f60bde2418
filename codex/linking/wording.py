"""Other ways to write a name, each with the route that leads to it."""

import re
from collections.abc import Iterator
from enum import IntEnum

from codex.kg.names import NUMBERS, name_key, word_key
from codex.kg.store import Graph

# What follows a name without changing it: `Asthma, n (%)`, `Metformin (500 mg)`, `Sepsisᵃ*`.
TRAILER = re.compile(
    r"(?:,? (?:[nN]o?\.? ?)?\([^()]*\)|,? ?(?: [nN]o?\.? ?)?\[[^\[\]]*\]+"
    r"|, (?:[nN]o?\.?|%|\w{1,4}/\w{1,4})"
    r"| \d[\d.,]* ?(?:[mµμnk]?g|IU|%)\S*|[*†‡§¶#:ᵃᵇᶜᵈᵉᶠ⁰¹²³⁴⁵⁶⁷⁸⁹ ])$"
)
NOTE_MARKS = re.compile(r"(?:\[[\w?]{1,3}\]+|\[note \d+\]|[*†‡§¶ᵃᵇᶜᵈᵉᶠ ])+$")
LOST_LETTER = re.compile(r"[?\ufffd](?=[a-z])")
LEADER = "-–•· "
MAX_NAME_LENGTH = 200
PARTS = re.compile(r"[,;:/|()\[\]\n]| [-–—] ")
MAX_PARTS = 4
ARTICLE = re.compile(r"^the | the$")
# These work on keys, which are singular, lower case and in American spelling.
SALT = re.compile(
    r" (?:(?:di)?hydro(?:chlor|brom)ide|hcl|\w*hydrate|mes[iy]late|maleate|tartrate|fumarate"
    r"|besylate|xinafoate|(?<=ium )bromide)$"
)
CATION = re.compile(r"^(?:di)?sodium (?=\w+$)(?!\w+[ai][dt]e$)|(?<=\w{6}) (?:di)?sodium$")
TOO_BROAD = frozenset(["disease", "disorder", "syndrome", "infection", "protein", "cell", "acid"])
MODIFIER = re.compile(
    r"^(?:severe|mild|moderate|acute|chronic|recurrent|persistent|transient|progressive|advanced"
    r"|metastatic|bilateral|unilateral|focal|diffuse|idiopathic|fatal|massive|symptomatic"
    r"|invasive) "
    r"|^.+ (?:induced|associated|related) "
)
DRUG = re.compile(r"[a-z]{8,}(?<!yl)(?<!ammonium)")  # and not a part of one, such as phenethyl
OF_THE = re.compile(r"(.+) (?:of|in|to) (?:the )?(.+)")
MAX_HEADER_WORDS = 3
SHORT_FORMS = {
    "mt": "mount",
    "mtn": "mountain",
    "st": "saint",
    "ft": "fort",
    "univ": "university",
    "intl": "international",
    "natl": "national",
    "rep": "republic",
    "dem": "democratic",
    "corp": "corporation",
    "co": "company",
}
ROMAN = {word: digits for word, digits in NUMBERS.items() if not word.strip("ivx")}
OTHER_NUMERAL = ROMAN | {digits: word for word, digits in ROMAN.items()}
TITLE = re.compile(
    r"^(?:sir|dr|prof|lord|dame|mr|mrs) | (?:inc|ltd|plc|corp|co|company|corporation|jr|sp|spp)$"
)


class Route(IntEnum):
    """How a name was turned into one that the graph has."""

    SAME = 0
    REWORDED = 1  # cancer of the kidney -> kidney cancer; Hobbit, The -> Hobbit
    COMPLETED = 2  # salmeterol -> salmeterol xinafoate; Erie, under Lake -> Lake Erie
    SHORTENED = 3  # severe asthma -> asthma; Paris, France -> Paris
    LATER_PART = 4  # Paris, France -> France
    INITIALS = 5  # C. albicans -> Candida albicans
    SIMILAR = 6  # found by its words


Wording = tuple[str, Route]


def name_in(text: str) -> str | None:
    """A cell's text without the units, counts and note marks that follow a name."""
    if len(text) > MAX_NAME_LENGTH:
        return None
    name = text.lstrip(LEADER)
    while trailer := TRAILER.search(name):
        name = name[: trailer.start()]
    return name if any(map(str.isalpha, name)) else None


def unmarked(text: str) -> str:
    """Without note marks. A letter that an encoding lost is filled in, as a typo would be."""
    return LOST_LETTER.sub("e", NOTE_MARKS.sub("", text).lstrip(LEADER))


def close_wordings(name: str) -> Iterator[Wording]:
    """Those of a mention that say the same."""
    key = name_key(name)
    yield key, Route.SAME
    yield from _respaced(name, key)
    if match := OF_THE.fullmatch(key):
        yield f"{match[2]} {match[1]}", Route.REWORDED
    if key.endswith("ate"):  # kainate is kainic acid
        yield f"{key.removesuffix('ate')}ic acid", Route.REWORDED


def loose_wordings(name: str, graph: Graph) -> Iterator[Wording]:
    """Those of a mention that say more or less."""
    key = name_key(name)
    if (base := CATION.sub("", SALT.sub("", key))) != key:
        yield base, Route.SHORTENED
    elif DRUG.fullmatch(key):
        longer = graph.keys(f"{key} ")
        yield from ((other, Route.COMPLETED) for other in longer if SALT.fullmatch(other, len(key)))
    if (broader := MODIFIER.sub("", key)) != key:
        yield broader, Route.SHORTENED
    words = key.split()  # the words before a name narrow it: estrogen-positive breast carcinoma
    tails = (" ".join(words[first:]) for first in range(1, len(words)))
    yield from ((tail, Route.LATER_PART) for tail in tails if tail not in TOO_BROAD)
    yield from _by_initials(key, graph)


def cell_wordings(text: str, header: str, graph: Graph) -> Iterator[Wording]:
    key = name_key(text)
    yield key, Route.SAME
    yield from _respaced(text, key)
    bare = ARTICLE.sub("", key)
    yield from ((other, Route.REWORDED) for other in (bare, f"the {bare}"))
    yield " ".join(SHORT_FORMS.get(word, word) for word in key.split()), Route.REWORDED
    yield TITLE.sub("", key), Route.REWORDED
    if len(words := key.split()) > 1 and words[-1] in OTHER_NUMERAL:  # Rocky 2
        yield " ".join([*words[:-1], OTHER_NUMERAL[words[-1]]]), Route.REWORDED
    if "&" in text:
        yield name_key(text.replace("&", " and ")), Route.REWORDED
    parts = [part for part in map(name_key, PARTS.split(text)) if part][:MAX_PARTS]
    if len(parts) > 1:
        yield " ".join([parts[1], parts[0]]), Route.REWORDED  # Curie, Marie
        yield parts[0], Route.SHORTENED
        yield from ((part, Route.LATER_PART) for part in parts[1:] if not part.isdigit())
    if (name := name_in(text)) and name != text:
        yield name_key(name), Route.SHORTENED
    if len(words) > 2 and len(parts) == 1 and text.istitle():  # Svante August Arrhenius
        yield from ((f"{given} {words[-1]}", Route.LATER_PART) for given in words[:-2])
    for word in name_key(header).lower().split()[:MAX_HEADER_WORDS]:
        yield from ((other, Route.COMPLETED) for other in (f"{word} {key}", f"{key} {word}"))
    yield from _by_initials(key, graph)


def _respaced(name: str, key: str) -> Iterator[Wording]:
    """In another case, as a key has one for acronyms, or with two words joined."""
    words = key.split()
    if len(words) == 1:
        yield from ((name_key(other), Route.REWORDED) for other in (name.lower(), name.upper()))
        yield word_key(name), Route.REWORDED  # IL6 -> IL-6
    elif all(len(word) == 1 for word in words) or (" " not in name and not name.isalpha()):
        yield name_key("".join(words).upper()), Route.REWORDED  # U.S.A., IL-6 -> IL6
    for position in range(1, len(words)):  # thrombo embolism -> thromboembolism
        if words[position - 1].isalpha() and words[position].isalpha():
            yield " ".join(words[:position]) + " ".join(words[position:]), Route.REWORDED


def _by_initials(key: str, graph: Graph) -> Iterator[Wording]:
    initial, *rest = key.split() or [""]
    if len(initial) == 1 and initial.isalpha() and rest and len(rest[-1]) > 1:
        for other in graph.index.with_word(rest[-1]):
            if other[0] == initial and other.count(" ") == len(rest):
                yield other, Route.INITIALS
