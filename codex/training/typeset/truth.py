"""A paper as JATS that says what is printed."""

from lxml import etree
from lxml.builder import E

from codex.corpora.files import Element
from codex.training.typeset.paper import (
    Algorithm,
    Block,
    Equation,
    Figure,
    Front,
    Heading,
    Items,
    Panel,
    Paper,
    Prose,
    Run,
    Statement,
    Table,
    Text,
)

TAGS = {"bold": "bold", "italic": "italic", "mono": "monospace", "raised": "sup"}
TAGS |= {"maths": "inline-formula"}


def write_jats(paper: Paper) -> bytes:
    references = [
        E.ref(E("mixed-citation", *_runs(entry)), id=f"r{position}")
        for position, entry in enumerate(paper.references)
    ]
    back = _nest(E.back(), paper.statements)
    back.append(E("ref-list", E.title(paper.references_title), *references))
    back.append(E.bio(*(E.p(*_runs(notice)) for notice in paper.closing)))
    back.append(_nest(E("app-group"), paper.appendix))
    for appendix in back[-1]:
        appendix.tag = "app"
    article = E.article(_front(paper.front), _nest(E.body(), paper.body), back)
    return etree.tostring(article, encoding="utf-8", xml_declaration=True)


def _front(front: Front) -> Element:
    authors = [
        E.contrib(
            E.name(E.surname(author.family), E("given-names", author.given)),
            *(E.xref({"ref-type": "aff", "rid": f"a{i}"}) for i in author.affiliations),
        )
        for author in front.authors
    ]
    abstract = [
        E.p(E.bold(label), f" {text}") if label else E.p(text) for label, text in front.abstract
    ]
    title, summary = front.translation or ("", "")
    return E.front(
        E(
            "article-meta",
            E("title-group", E("article-title", front.title), E("trans-title", title)),
            E("contrib-group", *authors),
            *(E.aff(text, id=f"a{i}") for i, text in enumerate(front.affiliations)),
            E("author-notes", *map(E.p, front.notes)),
            E.abstract(*abstract),
            E("trans-abstract", E.p(summary)),
            E("kwd-group", *map(E.kwd, front.keywords)),
        )
    )


def _nest(root: Element, blocks: list[Block]) -> Element:
    path = [(0, root)]
    for block in blocks:
        while isinstance(block, Heading) and path[-1][0] >= block.rank:
            path.pop()
        element = _element(block)
        path[-1][1].append(element)
        if isinstance(block, Heading):
            path.append((block.rank, element))
    return root


def _element(block: Block) -> Element:
    match block:
        case Heading():
            return E.sec(E.title(*_runs(block.title)))
        case Prose():
            return E.p(*_runs(block.text))
        case Items():
            return E.list(*(E("list-item", E.p(*_runs(item))) for item in block.items))
        case Equation():
            return E("disp-formula", " ".join(row.plain for row in block.rows))
        case Statement():
            return E.statement(E.label(block.label), E.p(*_runs(block.text)))
        case Panel():
            return E("boxed-text", E.caption(E.title(block.title)), *map(E.p, block.points))
        case Figure():
            words = " ".join(mark.text for mark in block.marks)
            return E.fig(_caption(block.caption), E.preformat(words))
        case Algorithm():
            steps = "\n".join("".join(run.text for run in step) for _, step in block.steps)
            return E.fig(_caption(block.caption), E.preformat(steps))
        case Table():
            head, *rows = (E.tr(*map(E.td, row)) for row in block.rows)
            table = E.table(E.thead(head), E.tbody(*rows))
            foot = E("table-wrap-foot", E.p(block.note))
            return E("table-wrap", _caption(block.caption), table, foot)


def _caption(text: Text) -> Element:
    return E.caption(E.p(*_runs(text)))


def _runs(text: Text) -> list[Element | str]:
    return [_run(run) for run in text]


def _run(run: Run) -> Element | str:
    if run.cites:
        return E.xref({"ref-type": "bibr", "rid": " ".join(f"r{i}" for i in run.cites)}, run.text)
    if run.face == "footnote":
        return E.fn(E.p(run.text))
    if run.tag == "surname":
        return E("string-name", E.surname(run.text))
    tag = run.tag or TAGS.get(run.face)
    return E(tag, run.text) if tag else run.text
