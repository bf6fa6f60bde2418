"""The front and back matter of a paper: its byline, abstract, notes and statements."""

import re
from collections.abc import Iterator
from random import Random

from codex.corpora.keys import text_key
from codex.document import Metadata
from codex.training.typeset import phrases
from codex.training.typeset.paper import (
    Author,
    Block,
    Front,
    Heading,
    House,
    Prose,
    Run,
    Text,
)
from codex.training.typeset.phrases import either, title_case
from codex.training.typeset.stock import Stock, sentences_of

MOST_AFFILIATIONS = 4
SOURCE_LABEL = re.compile(r"(?:^|(?<=\. ))(?:[A-Z][A-Za-z/ ]{3,25}:|[A-Z][a-z]+(?= [A-Z][a-z])) ")


def make_front(meta: Metadata, house: House, stock: Stock, random: Random) -> Front:
    people = meta.authors[: random.choice([1, 2, 3, 4, 6] + [12, 12] * (house.field == "life"))]
    places = [a.text[:180].strip(" .,;").lstrip("0123456789 ") for a in meta.affiliations if a.text]
    places = list(dict.fromkeys(places))[: min(len(people), MOST_AFFILIATIONS)]
    domain = random.choice(["example.edu", "cs.example.ac.uk", "mail.example.org"])
    authors = [
        Author(
            person.given or "",
            person.family,
            f"{text_key(person.family)}@{domain}",
            sorted({i % len(places), *random.sample(range(len(places)), random.random() < 0.3)}),
        )
        for i, person in enumerate(people)
    ]
    title = meta.title or ""
    if house.field != "life" and random.random() < 0.5:
        title = re.sub(r"(?: \w{1,4})*\W*$", "", " ".join(title.split()[: random.randint(3, 9)]))
    year, volume, page = random.randint(2005, 2026), random.randint(1, 120), random.randint(1, 900)
    notes = [either(note, random) for note in phrases.NOTES[: random.randint(1, 5)]]
    title = title_case(title) if random.random() < 0.5 else title
    translated = house.field == "life" and random.random() < 0.2
    return Front(
        title,
        authors,
        places,
        _abstract(meta.abstract or "", house, random),
        (meta.keywords[:6] or [stock.term(2) for _ in range(4)]) if random.random() < 0.75 else [],
        [_fill(note, authors[0], year, random, title) for note in notes],
        meta.journal or stock.term(2),
        year,
        random.choice([f"{volume} ({year}) {page}–{page + 9}", f"Vol. {volume}, No. 2, {year}"]),
        f"10.5555/{year}.{random.randrange(10**5, 10**6)}",
        (_foreign(title.count(" ") + 3, random), _foreign(90, random) + ".")
        if translated
        else None,
    )


def _abstract(text: str, house: House, random: Random) -> list[tuple[str, str]]:
    sentences = sentences_of(
        SOURCE_LABEL.sub("", re.sub("(?i)^abstract|^resumo", "", text).strip())
    )[: random.randint(5, 10)]
    labels = [""] * random.choice([1, 1, 1, 1, 2])
    if house.field == "life" and random.random() < 0.45:
        labels = random.choice(phrases.ABSTRACT_PARTS)
    labels = labels[: len(sentences)]
    cuts = [len(sentences) * i // len(labels) for i in range(len(labels) + 1)]
    return [(label, " ".join(sentences[cuts[i] : cuts[i + 1]])) for i, label in enumerate(labels)]


def _foreign(words: int, random: Random) -> str:
    return " ".join(random.choices(phrases.FOREIGN_WORDS.split(), k=words)).capitalize()


def make_statements(front: Front, house: House, random: Random) -> Iterator[Block]:
    count = random.randint(0, 5) if house.field == "life" else random.choice([0, 0, 0, 1, 2])
    chosen = random.sample(list(phrases.DECLARATIONS.items()), count)
    if random.random() < 0.8:
        thanks = "|".join(phrases.ACKNOWLEDGEMENTS), "|".join(phrases.THANKS)
        chosen.insert(random.choice([0, count]), thanks)
    rank = random.choice([1, 1, 1, 2, 4])
    for titles, wordings in chosen:
        yield Heading([Run(either(titles, random))], rank, numbered=False)
        yield Prose([Run(_fill(either(wordings, random), front.authors[-1], front.year, random))])


def make_closing(front: Front, house: House, random: Random) -> list[Text]:
    """What follows the references and is easily taken for more of them."""
    names = [f"{author.given} {author.family}" for author in front.authors]
    citation = f" {', '.join(names)}. {front.title}. {front.journal} {front.imprint}."
    options = [
        [
            [Run(name, "bold"), Run(phrases.BIOGRAPHY.format(year=front.year - i))]
            for i, name in enumerate(names[:3], 5)
        ],
        [[Run(either(phrases.CITE_AS, random), "bold"), Run(citation)]],
        [[Run("Publisher’s note", "bold"), Run(phrases.PUBLISHERS_NOTE)]],
    ]
    chance = 0.45 if house.field == "life" else 0.15
    return random.choice(options) if random.random() < chance else []


def _fill(wording: str, author: Author, year: int, random: Random, title: str = "") -> str:
    name, number = f"{author.given} {author.family}", random.randrange(10**5, 10**7)
    return wording.format(name=name, email=author.email, year=year, number=number, title=title)
