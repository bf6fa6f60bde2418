"""Reference lists and citations in the styles of several fields."""

import re
from random import Random
from typing import Literal, NamedTuple

from codex.document import Person, Reference
from codex.training.typeset.paper import Face, Run, Text
from codex.training.typeset.phrases import VENUES


class Style(NamedTuple):
    """In `entry`, /{field} is italic and *{field} is bold."""

    cites: Literal["bracketed", "raised", "named"]
    name: str
    last_joint: str
    entry: str


STYLES = {
    "vancouver": Style("bracketed", "{family} {bare}", ", ",
        "{names}. {title}. {source}. {year};{volume}:{pages}."),
    "ama": Style("raised", "{family} {bare}", ", ",
        "{names}. {title}. /{source}. {year};{volume}:{pages}. {doi}"),
    "nature": Style("raised", "{family}, {dotted}", " & ",
        "{names} {title}. /{source} *{volume}, {pages} ({year})."),
    "acs": Style("raised", "{family}, {dotted}", ", ",
        "{names} /{source} *{year}, /{volume}, {pages}."),
    "apa": Style("named", "{family}, {dotted}", ", & ",
        "{names} ({year}). {title}. /{source}, /{volume}, {pages}. {doi}"),
    "harvard": Style("named", "{family} {bare}", ", ",
        "{names} ({year}) {title}. {source} {volume}:{pages}"),
    "elsevier": Style("named", "{family}, {dotted}", ", ",
        "{names}, {year}. {title}. {source} {volume}, {pages}."),
    "acl": Style("named", "{given} {family}", ", and ",
        "{names}. {year}. {title}. In /{venue}, pages {pages}."),
    "plainnat": Style("named", "{dotted} {family}", ", and ",
        "{names}. {title}. /{source}, {volume}:{pages}, {year}."),
    "astronomy": Style("named", "{family} {dotted}", ", ",
        "{names}, {year}, {source}, {volume}, {page}"),
    "plain": Style("bracketed", "{given} {family}", ", and ",
        "{names}. {title}. In /{venue}, pages {pages}, {year}."),
    "ieee": Style("bracketed", "{dotted} {family}", ", and ",
        "{names}, “{title},” /{source}, vol. {volume}, pp. {pages}, {year}."),
    "acm": Style("bracketed", "{given} {family}", ", and ",
        "{names}. {year}. {title}. In /{venue}. {pages}. {doi}"),
    "lncs": Style("bracketed", "{family}, {dotted}", ", ",
        "{names}: {title}. {source} *{volume}, {pages} ({year})"),
    "aps": Style("bracketed", "{dotted} {family}", ", and ",
        "{names}, {source} *{volume}, {page} ({year})."),
}  # fmt: skip
SLOT = re.compile(r"([/*]?)\{(\w+)\}")
FACES: dict[str, Face] = {"": "plain", "/": "italic", "*": "bold"}
MOST_NAMES = 6


def is_complete(reference: Reference) -> bool:
    fields = (reference.title, reference.journal, reference.year, reference.volume)
    named = bool(reference.authors) and all(person.given for person in reference.authors)
    return named and all(fields) and bool(reference.first_page)


class Bibliography:
    def __init__(self, references: list[Reference], style: str, random: Random) -> None:
        self._style, self._random = STYLES[style], random
        self.numbered = self._style.cites != "named"
        self._references = (
            references if self.numbered else sorted(references, key=lambda r: r.authors[0].family)
        )

    def entries(self) -> list[Text]:
        return [self._entry(reference) for reference in self._references]

    def citation(self) -> Text:
        """A pointer to a few entries, with the space that goes before it."""
        count = min(self._random.choice([1, 1, 1, 2, 3]), len(self._references))
        cited = tuple(sorted(self._random.sample(range(len(self._references)), count)))
        numbers = [str(position + 1) for position in cited]
        if self._style.cites == "raised":
            return [Run(",".join(numbers), "raised", cites=cited)]
        named = "; ".join(_short(self._references[position]) for position in cited)
        text = f"[{', '.join(numbers)}]" if self.numbered else f"({named})"
        return [Run(" "), Run(text, cites=cited)]

    def _entry(self, reference: Reference) -> Text:
        page = (reference.first_page or "", "fpage")
        fields = {
            "title": [((reference.title or "").rstrip("."), "article-title")],
            "source": [((reference.journal or "").rstrip("."), "source")],
            "venue": [(self._random.choice(VENUES), "source")],
            "year": [(str(reference.year), "year")],
            "volume": [(reference.volume or "", "volume")],
            "page": [page],
            "pages": [page, ("–", ""), (reference.last_page, "lpage")]
            if reference.last_page
            else [page],
            "doi": [(f"https://doi.org/{reference.doi}", "")] if reference.doi else [],
            "names": self._names(reference.authors[:MOST_NAMES]),
        }
        literal, *rest = SLOT.split(self._style.entry)
        runs = [Run(literal)]
        for face, name, literal in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            runs += [*(Run(text, FACES[face], tag) for text, tag in fields[name]), Run(literal)]
        return [run for run in runs if run.text]

    def _names(self, people: list[Person]) -> list[tuple[str, str]]:
        pieces = []
        for position, person in enumerate(people):
            initials = [letter for letter in person.given or "" if letter.isupper()]
            dotted = " ".join(f"{letter}." for letter in initials)
            given = dotted if (person.given or "").isupper() else person.given
            before, after = self._style.name.format(
                family="\0", given=given, bare="".join(initials), dotted=dotted
            ).split("\0")
            joint = self._style.last_joint if position == len(people) - 1 else ", "
            pieces += [
                (joint * bool(position) + before, ""),
                (person.family, "surname"),
                (after, ""),
            ]
        return pieces


def _short(reference: Reference) -> str:
    families = [person.family for person in reference.authors]
    names = " and ".join(families) if len(families) < 3 else f"{families[0]} et al."
    return f"{names}, {reference.year}"
