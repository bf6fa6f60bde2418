"""A source article as a stock of sentences and titles, each given out once."""

import itertools
import re
from random import Random

from codex.corpora.keys import BOILERPLATE, NUMBERING, heading_key
from codex.document import Document, Paragraph
from codex.training.typeset.bibliography import Bibliography
from codex.training.typeset.formulas import inline_formula
from codex.training.typeset.paper import Face, Run, Text
from codex.training.typeset.phrases import SUBHEADINGS

CITED = "\0"  # stands where the source cites
CITATIONS = re.compile(r" ?(?:[\[(]\0(?:[,;–\- ]*\0)*[\])]|\0(?:[,;–\- ]*\0)*)")
SENTENCE_BREAK = re.compile(r"(?<=[a-z\0)]{2}[.?]) (?=[A-Z])|(?<=\.\0) (?=[A-Z])")
SENTENCE_LENGTHS = range(30, 400)
EMPHASES: list[Face] = ["italic", "italic", "italic", "bold", "mono"]


def sentences_of(text: str) -> list[str]:
    return SENTENCE_BREAK.split(text)


def body_sentences(source: Document) -> list[str]:
    texts = [_cited(p) for s in source.sections if s.part == "body" for p in s.paragraphs]
    found = (sentence for text in texts for sentence in sentences_of(text))
    return list(dict.fromkeys(s for s in found if len(s) in SENTENCE_LENGTHS and s[0].isupper()))


def _cited(paragraph: Paragraph) -> str:
    text = paragraph.text
    for citation in reversed(paragraph.citations):
        text = text[: citation.start] + CITED + text[citation.end :]
    return CITATIONS.sub(CITED, text)


class Stock:
    def __init__(
        self, source: Document, bibliography: Bibliography, maths: float, random: Random
    ) -> None:
        """`maths` is the share of sentences that get a formula."""
        self._bibliography, self._maths, self._random = bibliography, maths, random
        sentences = body_sentences(source)
        self.words = sum(sentence.count(" ") + 1 for sentence in sentences)
        self._sentences = itertools.cycle(sentences)
        own = [
            NUMBERING.sub("", section.title, count=1).strip(" .:")
            if NUMBERING.match(section.title)
            else section.title.strip(" .:")
            for section in source.sections
            if section.level > 1
            and section.part == "body"
            and not BOILERPLATE.match(heading_key(section.title))
        ]
        titles = [t for t in dict.fromkeys(own) if 3 < len(t) < 130] + random.sample(
            SUBHEADINGS.split("|"), 6
        )
        self._titles = random.sample(titles, len(titles))
        self._terms = sorted(set(re.findall(r"\b[A-Za-z]{5,12}\b", " ".join(sentences))))

    def sentence(self) -> str:
        return next(self._sentences).replace(CITED, "")

    def term(self, words: int = 1) -> str:
        return " ".join(self._random.sample(self._terms, words)).capitalize()

    def title(self) -> str:
        return self._titles.pop() if self._titles else self.term(self._random.randint(1, 5))

    def text(self, sentences: int) -> Text:
        """Running text, with citations, emphasis and formulas."""
        runs: Text = []
        for sentence in itertools.islice(self._sentences, sentences):
            first, *rest = sentence.split(CITED)
            runs += self._adorned(first)
            for piece in rest:
                runs += [*self._bibliography.citation(), Run(piece)]
            runs.append(Run(" "))
        return runs[:-1]

    def _adorned(self, text: str) -> Text:
        words, chance = text.split(" "), self._random.random()
        if len(words) < 6 or chance > self._maths + 0.08:
            return [Run(text)]
        at = self._random.randrange(1, len(words) - 3)
        if chance < self._maths:
            formula = inline_formula(self._random)
            middle, end = Run(formula.plain, "maths", formula=formula), at + 1
        else:
            end = at + self._random.randint(1, 3)
            middle = Run(" ".join(words[at:end]), self._random.choice(EMPHASES))
        return [Run(" ".join(words[:at]) + " "), middle, Run(" " + " ".join(words[end:]))]
