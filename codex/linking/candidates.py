"""The entities that a name might stand for, each with the evidence for it."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from codex.kg.names import name_key
from codex.kg.store import Graph, Standing

# These work on keys, which are singular, lower case and in American spelling.
SALT = re.compile(
    r" (?:(?:di)?hydro(?:chlor|brom)ide|hcl|\w*hydrate|mes[iy]late|maleate|tartrate|fumarate"
    r"|besylate|xinafoate|(?<=ium )bromide)$"
)
MODIFIER = re.compile(
    r"^(?:severe|mild|moderate|acute|chronic|recurrent|persistent|transient|progressive|advanced"
    r"|metastatic|bilateral|unilateral|focal|diffuse|idiopathic|fatal|massive|symptomatic"
    r"|invasive) "
    r"|^.+ (?:induced|associated|related) "
)
DRUG = re.compile(r"[a-z]{8,}(?<!yl)(?<!ammonium)")  # and not a part of one, such as phenethyl
OF_THE = re.compile(r"(.+) (?:of|in|to) (?:the )?(.+)")
INTERCHANGEABLE = [
    ("renal", "kidney"),
    ("hepatic", "liver"),
    ("cardiac", "heart"),
    ("pulmonary", "lung"),
    ("gastric", "stomach"),
    ("cerebral", "brain"),
    ("cutaneous", "skin"),
    ("ocular", "eye"),
    ("venous", "vein"),
    ("arterial", "artery"),
    ("viral", "virus"),
    ("cancer", "tumor", "neoplasm", "malignancy"),
    ("disease", "disorder", "illness"),
    ("hemorrhage", "bleeding"),
]
OTHER_WORDS = {
    word: [other for other in group if other != word] for group in INTERCHANGEABLE for word in group
}


class Route(Enum):
    """How a name was turned into one that the graph has."""

    SAME = "same"
    INFLECTED = "inflected"  # amphetamine -> Amphetamines, which is another heading
    REWORDED = "reworded"  # cancer of the kidney -> renal cancer
    SALT = "salt"  # salmeterol -> salmeterol xinafoate, and back
    BROADER = "broader"  # severe asthma -> asthma


class Candidate(NamedTuple):
    graph: Graph
    entity: int
    standing: Standing
    route: Route


def candidates(name: str, graph: Graph) -> Iterator[Candidate]:
    for key, route in _keys(name_key(name), graph):
        for entity, standing in graph.senses(key):
            inflected = (route, standing) == (Route.SAME, Standing.LABEL) and graph.concept(
                entity
            ).label.endswith("s") != name.lower().endswith("s")
            yield Candidate(graph, entity, standing, Route.INFLECTED if inflected else route)


def _keys(key: str, graph: Graph) -> Iterator[tuple[str, Route]]:
    yield key, Route.SAME
    for reworded in _rewordings(key):
        yield reworded, Route.REWORDED
    if salt := SALT.search(key):
        yield key[: salt.start()], Route.SALT
    elif DRUG.fullmatch(key):
        longer = graph.keys(f"{key} ")
        yield from ((other, Route.SALT) for other in longer if SALT.fullmatch(other, len(key)))
    if (broader := MODIFIER.sub("", key)) != key:
        yield broader, Route.BROADER


def _rewordings(key: str) -> Iterator[str]:
    words = key.split()
    for position in range(1, len(words)):  # thrombo embolism -> thromboembolism
        if words[position - 1].isalpha() and words[position].isalpha():
            yield name_key(" ".join(words[:position]) + " ".join(words[position:]))
    orders = [key]
    if match := OF_THE.fullmatch(key):
        orders.append(f"{match[2]} {match[1]}")
        yield orders[1]
    for order in map(str.split, orders):
        for position, word in enumerate(order):
            for other in OTHER_WORDS.get(word, ()):
                yield " ".join([*order[:position], other, *order[position + 1 :]])
