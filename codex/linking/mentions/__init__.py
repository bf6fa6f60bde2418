"""Rank the candidates of one document's mentions."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from codex.kg.embedding import Floats
from codex.kg.names import name_key
from codex.linking.candidates import Candidate, candidate_for
from codex.linking.mentions.documents import Ranked, merged, rank_by_documents
from codex.linking.mentions.doubts import DOUBTED, is_doubtful
from codex.linking.mentions.features import Mention, mention_features
from codex.linking.mentions.hints import MAX_SHORT_LENGTH, Hint, expansions
from codex.linking.mentions.search import mention_candidates, without_sort
from codex.linking.radar import bonuses, settled
from codex.linking.ranker import grouped_chances, heeding, shipped_rankers
from codex.linking.settings import Linking
from codex.linking.species import GENES
from codex.linking.target import Target
from codex.linking.wording import Route

MODEL = "mention-links"


def weigh(mentions: Sequence[Mention], target: Target) -> tuple[list[list[Candidate]], Floats]:
    """Each mention's candidates, and a row of features for every candidate."""
    found = [mention_candidates(mention, target) for mention in mentions]
    same = [[c.entity for c in candidates if c.route is Route.SAME] for candidates in found]
    sure = {entities[0] for entities in same if len(entities) == 1}
    by_type: defaultdict[str, list[tuple[str, list[Candidate]]]] = defaultdict(list)
    for mention, candidates in zip(mentions, found, strict=True):
        by_type[mention.type].append((mention.name, candidates))
    rows = []
    for place, mention in enumerate(mentions):
        hints = _hints(mention, by_type[mention.type], target)
        known = {candidate.entity for candidate in found[place]}
        key = name_key(mention.name).lower()
        more = [candidate_for(key, entity, target.graph) for entity in hints if entity not in known]
        found[place] = target.reviewed(mention.name, found[place] + more)
        if found[place]:
            rows += mention_features(mention, found[place], hints, sure, target.graph)
    return found, np.array(rows, np.float32)


def _hints(
    mention: Mention, others: Sequence[tuple[str, Sequence[Candidate]]], target: Target
) -> dict[int, Hint]:
    """A gene's symbol abbreviates nothing, and a hint must not undo the rule on its species."""
    expanded = () if mention.type in GENES else expansions(mention.name, others)
    hints = {entity: Hint(expansion=fit) for entity, fit in sorted(expanded, key=lambda e: e[1])}
    for alias in mention.aliases:
        for each in mention_candidates(mention._replace(name=alias), target, search=False):
            fit = each.fit / (2 if len(alias) <= MAX_SHORT_LENGTH else 1)
            hints[each.entity] = hints.get(each.entity, Hint())._replace(alias=fit)
    return hints


def rank_mentions(mentions: Sequence[Mention], target: Target, linking: Linking) -> list[Ranked]:
    mentions = [without_sort(mention, target) for mention in mentions]
    found, features = weigh(mentions, target)
    if not any(found):
        return [[] for _ in mentions]
    pairs = list(zip(mentions, found, strict=True))
    confirmed = [target.confirms(mention.name, c.entity) for mention, each in pairs for c in each]
    logits = heeding(shipped_rankers(MODEL)["mentions"].logits(features), confirmed)
    scores = grouped_chances(logits, [len(candidates) for candidates in found])
    entities = [[candidate.entity for candidate in candidates] for candidates in found]
    if linking.radar and target.vectors:
        scored = [list(zip(*each, strict=True)) for each in zip(entities, scores, strict=True)]
        scores = list(map(settled, scores, bonuses(scored, target.vectors.of, linking.radar)))
    ranked = [_ranked(*pair, each, target) for pair, each in zip(pairs, scores, strict=True)]
    if linking.ranking == "entities":
        return ranked
    voted = [rank_by_documents(mention, each, target.graph) for mention, each in pairs]
    return voted if linking.ranking == "documents" else list(map(merged, ranked, voted))


def _ranked(
    mention: Mention, candidates: Sequence[Candidate], scores: Sequence[float], target: Target
) -> Ranked:
    """Doubt about the winner lowers all the scores, so that no worse candidate takes its place."""
    pairs = sorted(zip(candidates, scores, strict=True), key=lambda pair: -pair[1])
    doubted = any(
        is_doubtful(mention, best, candidates, target.graph)
        and not target.confirms(mention.name, best.entity)
        for best, _ in pairs[:1]
    )
    return [(each.entity, score * DOUBTED if doubted else score) for each, score in pairs]
