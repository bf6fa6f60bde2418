"""Link all of a document: its mentions, then its tables."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from codex.document import Document, Entity, Link, Table
from codex.kg.names import is_acronym
from codex.kg.store import Graph
from codex.linking.mentions import rank_mentions
from codex.linking.mentions.features import Mention
from codex.linking.mentions.hints import apposed
from codex.linking.settings import Linking
from codex.linking.species import GENES, main_species, species_of
from codex.linking.tables import link_table
from codex.linking.target import Target
from codex.linking.wording import name_in

NEVER_LINKED = frozenset(
    [
        "numeric_value",
        "website",
        "version",
        "grant_number",
        "accession",
        "clinical_trial",
        "variant",
    ]
)
# Of other types, a name in brackets is as often a part or a whole: Yaoundé (Cameroon).
ALIASED = frozenset(["chemical", "disease", *GENES])
CONTEXT = 200  # characters on each side of a mention
MAX_CONTEXTS = 2


def link_document(document: Document, targets: Sequence[Target], linking: Linking) -> None:
    """Fill the `link` of entities and cells, and the types and properties of columns."""
    mentions = mentions_of(document)
    links = best_links(list(mentions), targets, linking)
    by_passage: defaultdict[str, list[Entity]] = defaultdict(list)
    for entities, link in zip(mentions.values(), links, strict=True):
        for entity in entities:
            entity.link = link
            by_passage[entity.passage].append(entity)
    for table in document.tables:
        link_table(table, targets, linking, typeset=True)
        _heed_mentions(table, by_passage, targets)


def mentions_of(document: Document) -> dict[Mention, list[Entity]]:
    """A name means one thing in a paper. An abbreviation means its long form."""
    texts = {passage.id: passage.text for passage in document.passages()}
    linkable = [entity for entity in document.entities if entity.type not in NEVER_LINKED]
    main = None
    if any(entity.type in GENES for entity in linkable):
        main = main_species(texts.values(), (e.text for e in linkable if e.type == "species"))
    groups: defaultdict[tuple[str, str, str | None], list[Entity]] = defaultdict(list)
    for entity in linkable:
        place = texts[entity.passage], entity.start, entity.end
        species = species_of(*place, main) if entity.type in GENES else None
        groups[entity.long_form or entity.text, entity.type, species].append(entity)
    aliases = _aliases(linkable, texts)
    return {
        Mention(name, kind, _context(each, texts), species, tuple(sorted(aliases[name]))): each
        for (name, kind, species), each in groups.items()
    }


def _aliases(entities: Sequence[Entity], texts: Mapping[str, str]) -> Mapping[str, set[str]]:
    aliases: defaultdict[str, set[str]] = defaultdict(set)
    for passage, group in groupby(entities, key=lambda entity: entity.passage):
        inside = list(group)
        for first, second in apposed(texts[passage], [(e.start, e.end) for e in inside]):
            name = inside[first].long_form or inside[first].text
            if inside[first].type == inside[second].type in ALIASED and inside[second].text != name:
                aliases[name].add(inside[second].text)
    return aliases


def _context(entities: Sequence[Entity], texts: Mapping[str, str]) -> str:
    return " ".join(
        texts[entity.passage][max(0, entity.start - CONTEXT) : entity.end + CONTEXT]
        for entity in entities[:MAX_CONTEXTS]
    )


def best_links(
    mentions: Sequence[Mention], targets: Sequence[Target], linking: Linking
) -> list[Link | None]:
    """For each mention the surest link. Of two as sure, the earlier graph's."""
    offers = [
        [target.link(each, linking.min_score) for each in rank_mentions(mentions, target, linking)]
        for target in targets
    ]
    return [
        max(filter(None, links), key=lambda link: round(link.score, 1), default=None)
        for links in zip([None] * len(mentions), *offers, strict=True)
    ]


def _heed_mentions(
    table: Table, mentions: Mapping[str, Sequence[Entity]], targets: Sequence[Target]
) -> None:
    """A cell that is one mention has its link, unless its column knows better.

    An acronym means what its paper says, so in the built-in graph only a mention can link it.
    """
    general = [target.graph for target in targets if target.graph.is_general]
    for cell in table.cells:
        if (cell.link or cell.id in mentions) and (name := name_in(cell.text)):
            whole = next((e for e in mentions.get(cell.id, ()) if e.text == name), None)
            by_paper = whole and (whole.long_form or whole.type in GENES)
            if by_paper or (is_acronym(name) and _is_in(cell.link, general)):
                cell.link = None
            cell.link = cell.link or (whole.link if whole else None)


def _is_in(link: Link | None, graphs: Sequence[Graph]) -> bool:
    return link is not None and any(graph.entity(link.id) is not None for graph in graphs)
