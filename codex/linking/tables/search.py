"""A second search for candidates, guided by the column and by the row.

`Erie` among lakes may be Lake Erie, and `soul` beside a singer may be her genre, Soul music.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache

from rapidfuzz import fuzz

from codex.kg.names import name_key
from codex.kg.store import Graph
from codex.linking.candidates import (
    SLIP,
    SMALL_WORDS,
    Candidate,
    candidate_for,
    similar_candidates,
    worded_candidates,
)
from codex.linking.tables.grid import Name
from codex.linking.tables.profiles import Profile, Profiles
from codex.linking.wording import SHORT_FORMS, Route

GOOD_FIT = 0.87
USUAL = 0.3  # of the names with a good candidate
USUAL_WORD = 0.1
MAX_USUAL_WORDS = 3
SEARCH_DEPTH = 60
MORE = 5
MAX_CANDIDATES = 100
MAX_ROW_NAMES = 12
MAX_GUIDES = 4  # candidates of one cell whose neighbours are tried
MIN_OVERLAP = 75


def _sorts(profile: Profile) -> list[int]:
    """Its types. What has none is known by the edges to it, here under negative numbers."""
    return profile.direct_types or [~role for role in profile.roles]


def search_by_column(names: Sequence[Name], graph: Graph, profiles: Profiles) -> None:
    """For names with no good candidate of the column's usual sort."""
    sorts: Counter[int] = Counter()
    words: Counter[str] = Counter()
    own: dict[Name, set[int]] = {}
    for name in names:
        good = [profiles(c.entity) for c in name.candidates if c.fit >= GOOD_FIT]
        own[name] = {sort for profile in good for sort in _sorts(profile)}
        sorts.update(own[name])
        words.update(sorted({word for profile in good for word in profile.words} - SMALL_WORDS))
    known = sum(map(bool, own.values()))
    usual = {sort for sort, count in sorts.items() if count >= max(2, USUAL * known)}
    frequent = [w for w, n in words.most_common(MAX_USUAL_WORDS) if n >= max(2, USUAL_WORD * known)]

    @cache
    def is_usual(entity: int) -> bool:
        direct = graph.direct_types(entity) or [~role for role in graph.roles.values(entity)]
        return not usual.isdisjoint(direct)

    for name in names:
        key = name_key(name.text).lower()
        cores = dict.fromkeys(_core(each, frequent) for each in (key, _respelt(name, key)))
        completed = [
            (form.format(word=word, core=core), Route.COMPLETED)
            for core in cores
            for word in frequent
            for form in ("{word} {core}", "{core} {word}", "{word} of {core}")
        ]
        add(name, worded_candidates(key, completed, graph))
        if usual and usual.isdisjoint(own[name]):
            add(name, similar_candidates(key, graph, SEARCH_DEPTH, MORE, is_usual))


def _respelt(name: Name, key: str) -> str:
    """As the graph spells it, if it has a name much like it."""
    best = name.candidates[0] if name.candidates else None
    alike = best and best.letters > SLIP and best.key.count(" ") == key.count(" ")
    return best.key.lower() if best and alike else key


def _core(key: str, frequent: Sequence[str]) -> str:
    """`belukha` for `mt belukha`, among mountains."""
    return " ".join(word for word in key.split() if SHORT_FORMS.get(word, word) not in frequent)


def heed_header(name: Name, header: Set[str], profiles: Profiles) -> None:
    """Under `Lake`, `Michigan` is the lake of that full name, and nothing of another type."""

    def is_named(candidate: Candidate) -> bool:
        return any(profiles(kind).words <= header for kind in profiles(candidate.entity).types)

    if any(c.route is Route.COMPLETED and is_named(c) for c in name.candidates):
        name.candidates = [
            c for c in name.candidates if is_named(c) or not profiles(c.entity).types
        ]


def search_by_row(row: Mapping[int, Name], graph: Graph, profiles: Profiles) -> None:
    """Names that two cells make together, and good candidates' neighbours that are like a cell."""
    names = list(row.values())[:MAX_ROW_NAMES]
    if len(names) < 2:
        return
    keys = [name_key(name.text).lower() for name in names]
    spelt = list(map(_respelt, names, keys))
    for place, name in enumerate(names):
        beside = spelt[max(0, place - 2) : place] + spelt[place + 1 : place + 3]
        joined = [f"{spelt[place]} {other}" for other in beside]  # Milan, New Hampshire
        joined += [f"{other} {spelt[place]}" for other in spelt[place - 1 : place]]  # Homo sapiens
        add(name, worded_candidates(keys[place], [(j, Route.COMPLETED) for j in joined], graph))
    known = {candidate.entity for name in names for candidate in name.candidates}
    for guide in names:
        good = [c.entity for c in guide.candidates[:MAX_GUIDES] if c.fit >= GOOD_FIT]
        for entity in sorted({n for each in good for n in profiles(each).neighbours} - known):
            label = name_key(graph.label(entity)).lower()
            for name, key in zip(names, keys, strict=True):
                if name is not guide and _overlap(key, label):
                    add(name, [candidate_for(key, entity, graph)])


def _overlap(key: str, label: str) -> bool:
    if min(len(key), len(label)) < 6:  # a few letters are in many a word
        return f" {key} " in f" {label} " or f" {label} " in f" {key} "
    return bool(fuzz.partial_ratio(key, label, score_cutoff=MIN_OVERLAP))


def add(name: Name, candidates: Iterable[Candidate]) -> None:
    for candidate in candidates:
        new = all(candidate.entity != other.entity for other in name.candidates)
        if new and len(name.candidates) < MAX_CANDIDATES:
            name.candidates.append(candidate)
