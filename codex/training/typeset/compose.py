"""A short paper from a real article's words, under a random outline."""

from collections.abc import Iterator
from random import Random

from codex.document import Document
from codex.training.typeset import phrases
from codex.training.typeset.bibliography import Bibliography, is_complete
from codex.training.typeset.floats import make_algorithm, make_floats
from codex.training.typeset.formulas import displayed_formula
from codex.training.typeset.matter import make_closing, make_front, make_statements
from codex.training.typeset.paper import (
    Block,
    Equation,
    Heading,
    House,
    Items,
    Panel,
    Paper,
    Prose,
    Run,
    Statement,
    Text,
)
from codex.training.typeset.phrases import either, title_case
from codex.training.typeset.stock import Stock, body_sentences

FEWEST_SENTENCES, FEWEST_REFERENCES = 60, 8
WORDS_A_PARAGRAPH = 110  # with what is set between paragraphs
MATHS = {"life": [0, 0, 0, 0.08], "computing": [0.05, 0.2, 0.35], "physics": [0.25, 0.5]}


def is_usable(source: Document) -> bool:
    meta = source.metadata
    return (
        bool(meta.title and meta.abstract and meta.authors)
        and any(affiliation.text for affiliation in meta.affiliations)
        and sum(map(is_complete, source.references)) >= FEWEST_REFERENCES
        and len(body_sentences(source)) >= FEWEST_SENTENCES
    )


def compose(source: Document, house: House, random: Random) -> Paper:
    references = list(filter(is_complete, source.references))[
        : house.words // random.randint(70, 140)
    ]
    bibliography = Bibliography(references, house.reference_style, random)
    maths = random.choice(MATHS[house.field])
    stock = Stock(source, bibliography, maths, random)
    front = make_front(source.metadata, house, stock, random)
    writer = _Writer(stock, house, maths, random)
    paragraphs = min(house.words, int(0.7 * stock.words)) // WORDS_A_PARAGRAPH
    body = writer.body(paragraphs)
    # Floats follow paragraphs, and seldom stand on the first page.
    places = [i + 1 for i, block in enumerate(body[:-1]) if _may_precede_float(block, body[i + 1])]
    places = places[len(places) // 5 :]
    floats: list[Block] = [
        *make_floats(source, stock, random.randint(1, 2 + paragraphs // 6), random)
    ]
    if house.field == "computing" and random.random() < 0.5:
        floats.append(make_algorithm(stock, random))
    for place, block in zip(
        sorted(random.choices(places, k=len(floats)))[::-1], floats, strict=True
    ):
        body.insert(place, block)
    if house.field == "life" and random.random() < 0.3:
        points = [stock.sentence() for _ in range(random.randint(2, 5))]
        body.insert(random.choice([0, places[0]]), Panel(either(phrases.PANELS, random), points))
    return Paper(
        front,
        body,
        list(make_statements(front, house, random)),
        bibliography.entries(),
        bibliography.numbered,
        writer.appendix() if random.random() < (0.15 if house.field == "life" else 0.45) else [],
        random.choice(phrases.REFERENCES_TITLES),
        make_closing(front, house, random),
    )


def _may_precede_float(block: Block, following: Block) -> bool:
    return (
        not isinstance(block, Heading)
        and isinstance(following, Heading | Prose)
        and not (isinstance(following, Prose) and following.resumes)
    )


class _Writer:
    """Writes the sections of one paper, in habits that it draws once."""

    def __init__(self, stock: Stock, house: House, maths: float, random: Random) -> None:
        self._stock, self._house, self._maths, self._random = stock, house, maths, random
        self._case = title_case if random.random() < 0.5 else str
        self._footnotes = random.choice([0, 0, 0.1] if house.field == "life" else [0.05, 0.2])
        self._theorems = house.field != "life" and random.random() < 0.5
        self._long_titles = random.choice([0, 0, 0.15, 0.4] if house.field == "life" else [0, 0.1])
        self._statements = 0

    def body(self, paragraphs: int) -> list[Block]:
        outline = list(self._outline(paragraphs))
        blocks: list[Block] = []
        for heading, following in zip(outline, [*outline[1:], outline[0]], strict=True):
            blocks.append(heading)
            if following.rank > heading.rank and self._random.random() < 0.55:
                continue
            spare = max(paragraphs / len(outline) - 0.5, 0.3)
            count = 1 + min(int(self._random.expovariate(1 / spare)), 4) + (heading is outline[0])
            blocks += [block for _ in range(count) for block in self._passage()]
        unheaded = self._random.random() < 0.1
        return blocks[unheaded:]

    def appendix(self) -> list[Block]:
        blocks: list[Block] = []
        for title in self._random.sample(phrases.APPENDICES.split("|"), self._random.randint(1, 2)):
            blocks += [Heading([Run(self._case(title))], 1), *self._passage()]
            for _ in range(self._random.choice([0, 0, 2])):
                blocks += [self._heading(2), *self._passage()]
        return blocks

    def _heading(self, rank: int) -> Heading:
        """Some are as long as a sentence, and some hold a name in italics."""
        words = self._case(self._stock.title()).split(" ")
        if rank > 1 and self._random.random() < self._long_titles:
            words = self._case(self._stock.sentence()).split(" ")[: self._random.randint(8, 20)]
            words[-1] = words[-1].rstrip(".,;:")
        title = [Run(" ".join(words))]
        if len(words) > 3 and self._random.random() < 0.25:
            at = self._random.randrange(1, len(words) - 1)
            before, name, after = words[:at], words[at : at + 2], words[at + 2 :]
            title = [Run(" ".join([*before, ""])), Run(" ".join(name), "italic")]
            title.append(Run(" ".join(["", *after])))
        return Heading(title, rank, numbered=rank < 4)

    def _outline(self, paragraphs: int) -> Iterator[Heading]:
        random = self._random
        sections = random.choice(phrases.OUTLINES[self._house.field]).split(", ")
        depth = random.choice([1, 2, 2, 3, 3, 3, 3])
        lowest = 3 if self._house.field == "life" else random.choice([3, 4])
        for position, titles in enumerate(sections):
            title = either(titles, random)
            yield self._heading(1) if title == "*" else Heading([Run(self._case(title))], 1)
            if depth == 1 or position in (0, len(sections) - 1) or random.random() < 0.25:
                continue
            for _ in range(random.randint(2, 2 + paragraphs // 12)):
                yield self._heading(2)
                if depth == 3 and random.random() < 0.35:
                    for _ in range(random.randint(2, 3)):
                        yield self._heading(lowest)
                        if lowest == 3 and random.random() < 0.12:
                            yield from (self._heading(4), self._heading(4))

    def _passage(self) -> Iterator[Block]:
        """A paragraph, and whatever is displayed after it."""
        random, stock = self._random, self._stock
        text = stock.text(random.choice([1, 2, 2, 3, 3, 4, 5, 7]))
        if random.random() < self._footnotes:
            link = f"https://example.org/{stock.term().lower()}"
            text.append(Run(random.choice([stock.sentence(), stock.sentence(), link]), "footnote"))
        yield Prose(text)
        if random.random() < self._maths:
            rows = [displayed_formula(random) for _ in range(random.choice([1, 1, 1, 2, 3]))]
            yield Equation(rows, numbered=random.random() < 0.7)
            yield Prose([Run(f"where {stock.term(3).lower()}. "), *stock.text(1)], resumes=True)
        elif random.random() < 0.08:
            yield Items([self._item() for _ in range(random.randint(2, 4))], random.random() < 0.4)
        elif self._theorems and random.random() < 0.25:
            self._statements += 1
            label = f"{random.choice(phrases.STATEMENTS)} {self._statements}"
            yield Statement(label, stock.text(1))
            if random.random() < 0.4:
                yield Statement("Proof", stock.text(2))

    def _item(self) -> Text:
        chance = self._random.random()
        if chance < 0.2:
            return [Run(self._stock.term(self._random.randint(2, 5)))]
        lead = [Run(f"{self._stock.term(2)}: ", "bold")] if chance > 0.8 else []
        return lead + self._stock.text(1)
