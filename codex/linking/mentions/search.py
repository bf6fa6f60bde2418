"""The candidates of a mention."""

from collections.abc import Set
from functools import cache
from itertools import chain

from marisa_trie import Trie
from rapidfuzz.distance import OSA

from codex.kg.arrays import mapped_trie
from codex.kg.names import is_acronym, name_key
from codex.kg.store import Graph, Standing
from codex.kg.terms import TAXON
from codex.linking.candidates import (
    Candidate,
    lent_candidates,
    similar_candidates,
    worded_candidates,
)
from codex.linking.mentions.features import Mention
from codex.linking.target import Target
from codex.linking.wording import Route, close_wordings, loose_wordings
from codex.resources import shipped

# MeSH files interferon under proteins, and insulin under chemicals.
ALSO_FITS = {
    "chemical": "protein",
    "protein": "chemical",
    "cell_line": "cell_type",
    "cell_type": "cell_line",
    "organisation": "funding",
}
# In the built-in graph, a like name of any other type is mostly another thing's.
SEARCHED = frozenset(["disease", "chemical", "species"])
SORTS = frozenset(["algorithm", "method", "model", "gene", "protein", "mrna", "city"])
SEARCH_DEPTH = 36
SIMILAR = 10
STEM = 6  # letters that `cataleptic` shares with `catalepsy`
SHORT = 3  # letters


def without_sort(mention: Mention, target: Target) -> Mention:
    """`TP53` for `TP53 gene`, where only that is known."""
    bare, _, last = mention.name.rpartition(" ")
    if last.lower() in SORTS and (key := name_key(mention.name)) not in target.feedback:
        whole, part = (
            any(_fits(entity, mention, target.graph) for entity, _ in target.graph.senses(each))
            for each in (key, name_key(bare))
        )
        return mention._replace(name=bare) if part and not whole else mention
    return mention


def mention_candidates(mention: Mention, target: Target, search: bool = True) -> list[Candidate]:
    """Broader and similar names count only when no entity of the mention's type bears the name."""
    graph, name, key = target.graph, mention.name, name_key(mention.name).lower()

    def fitting(candidates: list[Candidate]) -> list[Candidate]:
        kept = [c for c in candidates if _fits(c.entity, mention, graph) and not _is_weak(c)]
        return target.reviewed(name, kept)

    found = fitting(worded_candidates(key, close_wordings(name), graph))
    if any(candidate.route is Route.SAME for candidate in found):
        return found
    if (thesaurus := target.thesaurus) and not found and not is_acronym(name):
        found = fitting(
            lent_candidates(name, graph, thesaurus, lambda e: _fits(e, mention, thesaurus))
        )
    if any(candidate.route is Route.SAME for candidate in found):
        return found
    found = _joined(found, fitting(worded_candidates(key, loose_wordings(name, graph), graph)))
    if search and (mention.type in SEARCHED or not graph.is_general):
        more = similar_candidates(
            key, graph, SEARCH_DEPTH, SIMILAR, lambda entity: _fits(entity, mention, graph)
        )
        found = _joined(found, target.reviewed(name, [c for c in more if _may_be(key, c, graph)]))
    return found


def _joined(*lists: list[Candidate]) -> list[Candidate]:
    """Each entity once, by the name that fits best."""
    best: dict[int, Candidate] = {}
    for candidate in sorted(chain(*lists), key=lambda candidate: -candidate.fit):
        best.setdefault(candidate.entity, candidate)
    return list(best.values())


def _is_weak(candidate: Candidate) -> bool:
    """`ALL` was once a symbol of the gene BCR, and mostly means something else."""
    key, lent = candidate.key, candidate.standing == Standing.BORROWED
    return lent and len(key) <= SHORT and key.isupper() and key.lower() in _english()


def _fits(entity: int, mention: Mention, graph: Graph) -> bool:
    types = graph.entity_types(entity)
    return _of_type(types, mention.type) and of_species(entity, mention.species, graph)


def _of_type(types: Set[str], wanted: str) -> bool:
    return not types or wanted in types or (ALSO_FITS.get(wanted) in types and "dna" not in types)


def of_species(entity: int, species: str | None, graph: Graph) -> bool:
    taxa = graph.objects(entity, TAXON) if species else []
    return not taxa or any(name_key(species) in graph.names(taxon) for taxon in taxa)


def _may_be(key: str, candidate: Candidate, graph: Graph) -> bool:
    """A word is no slip for another if it is English, as `neurosis` is, or starts differently."""
    other = candidate.key.lower()
    if _contradicts(key, other) or _contradicts(other, key):
        return False
    if " " in key + other or other in graph.index.kin(key) or key[:STEM] == other[:STEM]:
        return True
    return key not in _english() and (key[:2] == other[:2] or OSA.distance(key, other) <= 1)


def _contradicts(key: str, other: str) -> bool:
    """Whether a word is turned into its opposite, as `saturated` is into `unsaturated`."""
    words, others = set(key.split()), set(other.replace("non ", "non").split())
    return any(
        f"un{word}" in others or f"non{word}" in others or word.replace("hypo", "hyper") in others
        for word in words - others
        if f"non {word}" not in key
    )


@cache
def _english() -> Trie:
    return mapped_trie(shipped("gazetteers", "english"))
