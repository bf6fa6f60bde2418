"""The data that the two shipped models of relations learn from."""

from collections.abc import Iterator
from pathlib import Path

from codex.corpora import mentions as corpora
from codex.corpora.annotated import Annotation, Statement, Text
from codex.corpora.pubtator import parse_pubtator
from codex.corpora.renumbered import renumbered
from codex.document import Document, Paragraph, Section, Source
from codex.entities import find_entities
from codex.entities.reading import read
from codex.entities.tagger import shipped_tagger
from codex.kg.catalog import open_graph
from codex.pipeline.links import add_links
from codex.pipeline.options import Options
from codex.relations import concept
from codex.resources import BUILTIN
from codex.training.frames import frames
from codex.training.shipped import corpus

PART_TYPES = {"protein_component": "has_component", "subunit_complex": "subunit_of"}
FRAME_WEIGHT = 12
ABSTRACT_LENGTH = 1500  # characters, of the pieces that articles are cut into


def side_effect_texts(folder: Path) -> list[Text]:
    bc5cdr, graph = corpus(folder, "bc5cdr"), open_graph(BUILTIN)
    texts = corpora.read_side_effects(bc5cdr, "train") + corpora.read_side_effects(bc5cdr, "dev")
    return [renumbered(text, graph) for text in texts]


def other_texts(folder: Path) -> list[Text]:
    """Biomedical texts that were not chosen for a side effect, and so hardly ever state one."""
    linnaeus = corpora.parsed(parse_pubtator, corpus(folder, "linnaeus"), "*_Train.PubTator")
    texts = [
        *(text.text for text in corpora.read_ncbi(corpus(folder, "ncbi-disease"), "train")),
        *(text.text for text in corpora.read_genia(corpus(folder, "jnlpba"), "train")[::3]),
        *_pieces(corpora.read_somesci(corpus(folder, "somesci"), "train"), 2),
        *_pieces(linnaeus, 6),
    ]
    return list(map(_linked, texts))


def _pieces(articles: list[Text], most: int) -> Iterator[str]:
    for article in articles:
        for number in range(min(most, len(article.text) // ABSTRACT_LENGTH)):
            yield article.text[number * ABSTRACT_LENGTH :][:ABSTRACT_LENGTH]


def _linked(text: str) -> Text:
    """With the mentions and concepts that the product finds in it."""
    section = Section(title="", paragraphs=[Paragraph(id="p0", text=text)])
    document, options = Document(source=Source(name="", sha256=""), sections=[section]), Options()
    document.entities = find_entities(document)
    document.entities = [e for e in document.entities if e.type in ("chemical", "disease")]
    add_links(document, options.graphs, options.linking)
    found = [Annotation(e.start, e.end, e.type, (concept(e),)) for e in document.entities]
    return Text("", text, found)


def relation_texts(folder: Path) -> list[Text]:
    somesci, rel = corpus(folder, "somesci"), corpus(folder, "bionlp-st-2011-rel")
    genes = [*corpora.read_bionlp_rel(rel, "train"), *corpora.read_bionlp_rel(rel, "dev")]
    return [
        *side_effect_texts(folder),
        *corpora.read_somesci(somesci, "train"),
        *map(_as_tagged, genes),
        *frames() * FRAME_WEIGHT,
    ]


def _as_tagged(text: Text) -> Text:
    """With the shipped tagger's mentions, which are whole phrases where the corpus's are parts."""
    paper, _ = read([text.text])
    found = [
        Annotation(*reading.sentence.span(mention.first, mention.stop), mention.type)
        for reading, mentions in zip(paper, shipped_tagger("molecules").tag(paper), strict=True)
        for mention in mentions
        if mention.type in ("protein", "dna")
    ]
    statements = [
        Statement(PART_TYPES[kind], a, b)
        for kind, head, tail in text.statements
        for a in found
        if a.start <= head.start < a.end
        for b in found
        if a != b and b.start < tail.end <= b.end
    ]
    return Text(text.id, text.text, found, statements)
