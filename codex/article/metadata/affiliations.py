"""Whose each affiliation is: by marks, by name, or by where it is printed."""

from codex.article.metadata.front import Front
from codex.article.metadata.name_list import Name
from codex.article.metadata.places import Place, find_places
from codex.geometry import x_overlap
from codex.layout.types import Frame, Line

FARTHEST_BELOW = 8  # font sizes


def read_affiliations(
    front: Front, names: list[Name], taken: set[Line]
) -> tuple[list[str], list[list[int]]]:
    """The affiliations, each once, and for each author the positions of their own."""
    places = find_places(front, names, taken)
    texts = list(dict.fromkeys(place.text for place in places))
    owned = _assign(names, places, front.frames[0])
    return texts, [list(dict.fromkeys(texts.index(place.text) for place in own)) for own in owned]


def _assign(names: list[Name], places: list[Place], frame: Frame) -> list[list[Place]]:
    stated = [
        [place for place in places if i in place.owners or set(place.marks) & set(name.marks)]
        for i, name in enumerate(names)
    ]
    if len({place.text for place in places}) == 1 or (len(names) == 1 and not stated[0]):
        # The list may go on in pages that were not read.
        numbered = any(mark.isdigit() for place in places for mark in place.marks) and any(stated)
        return [
            own if numbered and any(map(str.isdigit, name.marks)) else places
            for name, own in zip(names, stated, strict=True)
        ]
    if not any(stated):
        return [_printed_under(name.line, places, frame) for name in names]
    # Where only the exceptions are marked, the first address is that of everyone else.
    if not places[0].marks and all(place.marks for place in places[1:]):
        return [own if name.marks else places[:1] for name, own in zip(names, stated, strict=True)]
    return stated


def _printed_under(line: Line, places: list[Place], frame: Frame) -> list[Place]:
    below = [
        place
        for place in places
        if place.frame is frame
        and 0 < place.line.baseline - line.baseline < FARTHEST_BELOW * line.size
    ]
    return sorted(below, key=lambda p: (x_overlap(p.line.box, line.box) <= 0, p.line.baseline))[:1]
