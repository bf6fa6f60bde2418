"""References made up from the fields of real ones, in the styles of `styles.txt`."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import cycle, islice

from codex.article.names import ORGANISATION, cited_people
from codex.corpora.references import LabelledReference, Piece
from codex.document import Person

ENDINGS = ("", "", "", " {doi}", " {doi}", " PMID: {number}", " [CrossRef] [PubMed]", " {url}")
FIELDS = {"author", "editor", "title", "journal", "book", "date", "volume", "issue", "pages"}
PLACES = ("London", "New York, NY", "Berlin, Germany", "Washington, DC, USA", "São Paulo", "Geneva")
PUBLISHERS = (
    "Springer", "Elsevier", "IEEE", "ACM", "Academic Press", "John Wiley & Sons", "Routledge",
    "Oxford University Press", "World Health Organization", "Ministry of Health", "CRC Press",
    "Association for Computational Linguistics", "University of Tokyo",
)  # fmt: skip
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "June", "Jul", "Aug", "Sept", "October", "Nov", "Dec")
TITLE_ENDS = (", {place}", ", {year}", ", {place}, {year}–{year}", " in {year}", ": a review")
OPTIONAL, CHOICE = re.compile("<([^<>]*)>"), re.compile("‹([^‹›]*)›")


def restyled(references: Sequence[LabelledReference], count: int) -> list[LabelledReference]:
    """The same references always give the same result."""
    maker = _Maker(references)
    lines = files(__package__).joinpath("styles.txt").read_text(encoding="utf-8").splitlines()
    styles = [line.split(" ", 1) for line in lines if line[:1].isalpha()]
    return [maker.make(*style) for style in islice(cycle(styles), count)]


class _Maker:
    def __init__(self, references: Sequence[LabelledReference]) -> None:
        self.random = random.Random(0)
        self.pools: dict[str, list[str]] = defaultdict(list)
        self.people: list[Person] = []
        for text, field in (piece for reference in references for piece in reference.pieces):
            value = re.sub(r"^In:? ", "", text.strip(" .,;:\"“”‘’'("))
            if field == "author" and (people := cited_people(value)):
                self.people += [p for p in people if p.given and p.family.istitle()]
                if not people[0].given and ORGANISATION.search(value):
                    self.pools["organisation"].append(value)
            elif field and re.match("[A-Z]", value):
                self.pools[field].append(value)
        self.spelt = [p for p in self.people if re.match("[A-Z][a-z]{2}", p.given or "")]
        self.words = {word for title in self.pools["title"] for word in title.split()}

    def make(self, names: str, style: str) -> LabelledReference:
        if "{url}" not in style and "{doi}" not in style:
            style += self.random.choice(ENDINGS)
        while (chosen := self._choose(style)) != style:
            style = chosen
        return LabelledReference(list(self._pieces(names, re.sub(" +", " ", style).strip())))

    def _choose(self, style: str) -> str:
        style = OPTIONAL.sub(lambda match: self.random.choice((match[1], "")), style)
        return CHOICE.sub(lambda match: self.random.choice(match[1].split("|")), style)

    def _pieces(self, names: str, style: str) -> Iterator[Piece]:
        value = ""
        for i, part in enumerate(re.split("[{}]", style)):
            if i % 2:
                value = self._names(names) if part in ("author", "editor") else self._value(part)
                yield value, part if part in FIELDS else "date" if part == "month" else None
            else:
                yield part.removeprefix(".") if value.endswith((".", "?")) else part, None

    def _pick(self, pool: str) -> str:
        return self.random.choice(self.pools[pool] or self.pools["title"] or PUBLISHERS)

    def _one(self, *options: object) -> str:
        return str(self.random.choice(options))

    def _number(self, most: int) -> int:
        """Short numbers are as likely as long ones."""
        return int(most ** self.random.random())

    def _names(self, form: str) -> str:
        one, pool = self._one, self.spelt if form == "spelt" else self.people
        if form == "organisation" or not pool:
            return one(*[self._pick("organisation")] * 3, "WHO", "CDC", "OECD", "IPCC")
        marks = {"vancouver": ("", "", "", "."), "spelt": ("",)}.get(form, (".", ". "))
        mark, capitals = one(*marks), self.random.random() < 0.06
        names = []
        for person in self.random.choices(pool, k=self._number(8)):
            given, family = person.given or "", person.family
            initials = "".join(c + mark for c in given if c.isupper()).strip()
            family = family.upper() if capitals else family
            names.append(
                {
                    "vancouver": f"{family} {initials}",
                    "inverted": f"{family}, {initials}",
                    "direct": f"{initials} {family}",
                    "spelt": f"{given} {family}",
                }[form]
            )
        comma = one(", ", ", ", "; ") if form == "inverted" else ", "
        if self.random.random() < 0.15:
            group = one(*[""] * 4, f"; {self._pick('organisation')}")
            return comma.join(names) + one(" ", comma) + "et al." + group
        last = one(comma, comma, " and ", ", and ", " & ", ", & ")
        return last.join(filter(None, [comma.join(names[:-1]), names[-1]]))

    def _title(self) -> str:
        title = self._pick("title")
        if self.random.random() < 0.15:
            title += re.sub(r"\{(\w+)\}", lambda m: self._value(m[1]), self._one(*TITLE_ENDS))
        if self.random.random() < 0.2:
            title = re.sub(r"\b[a-z]{4}", lambda match: match[0].title(), title)
        return title

    def _journal(self) -> str:
        """With a stop after each abbreviation, or after none."""
        words = self._pick("journal").replace(".", " ").split()
        stop = self._one("", ".") if len(words) > 1 else ""
        whole = [word.lower() in self.words or not word.istitle() for word in words]
        return " ".join(w + ("" if is_ else stop) for w, is_ in zip(words, whole, strict=True))

    def _pages(self) -> str:
        first = self.random.choice([*[self._number(20_000)] * 9, self.random.randint(1600, 2030)])
        dash = self._one("-", "–", "–", "−", "– ")
        last, letter = first + self._number(30), self._one(*[""] * 12, "S", "e", "D", "R")
        spans = [
            f"{letter}{first}{dash}{end}" for end in (last, last, f"{letter}{last}", last % 100)
        ]
        alone = (
            first,
            f"{first}S{dash}{last}S",
            f"e{self._number(9_999_999)}",
            f"{self.random.randrange(999_999):06d}",
        )
        return self._one(*spans, *spans, *alone)

    def _value(self, name: str) -> str:
        one, number = self._one, self._number
        makers = {"title": self._title, "journal": self._journal, "pages": self._pages}
        if name in makers:
            return makers[name]()
        year = 2031 - number(70)
        values = {
            "book": self._pick("book"),
            "date": f"{year}{one(*[''] * 15, 'a', 'b')}",
            "year": year,
            "month": one(*MONTHS),
            "day": one("{0} {1} {2}", "{1} {0}, {2}", "{2} {1} {0}").format(
                number(28), one(*MONTHS), year
            ),
            "volume": one(*[number(900)] * 25, year, 1600 + number(500)),
            "issue": one(*[number(13)] * 8, number(9000), "1–2", "Suppl 1", "Pt 2"),
            "length": number(40),
            "number": number(40_000_000),
            "place": one(*PLACES),
            "publisher": one(*PUBLISHERS),
            "url": one("https://example.org/a", "www.example.org", "http://example.org/2019.pdf"),
            "doi": one("doi:", "doi: ", "DOI: ", "https://doi.org/") + f"10.1000/{year}.1",
            "arxiv": one(f"arXiv:{year - 300}.{number(99_999):05d}", "arXiv:hep-th/9711200"),
        }
        return str(values[name])
