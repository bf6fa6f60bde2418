"""What importers hand to the builder."""

from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(slots=True)
class Node:
    """Something said about an entity. Nodes with one identifier add up."""

    id: str
    label: str = ""  # an entity's first label stays; later ones become synonyms
    synonyms: list[str] = field(default_factory=list)
    borrowed: list[str] = field(default_factory=list)  # names that hold less firmly
    edges: list[tuple[str, str]] = field(default_factory=list)  # predicate, object's id
    facts: list[tuple[str, str]] = field(default_factory=list)  # predicate, literal value
    foreign: str = ""  # a label in another language, for want of any other name
    fame: int = 0  # counts like so many more edges to it, in a choice among namesakes
    linkable: bool = True  # False files it under no name, as suits a property or an obsolete term


class Annotated(NamedTuple):
    """A document whose mentions somebody has linked."""

    text: str
    links: list[tuple[str, str]]  # name, entity's id
