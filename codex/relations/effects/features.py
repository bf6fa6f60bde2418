"""What is seen of a chemical and a disease. A change here needs a new `KIND` and a new model."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from codex.relations.effects.abstract import (
    CHEMICAL,
    DISEASE,
    Abstract,
    Candidate,
    Concept,
    broader,
    short,
)
from codex.relations.features import link_of, wording
from codex.relations.pairs import Pair, word_keys
from codex.relations.stated import INDUCES, is_asserted

# For each type, the words before a mention and the words after it.
HARMFUL = {
    CHEMICAL: (
        re.compile(r"(?:(?:induced|caused|produced) by(?: \S+)?|due to)$"),
        re.compile(r"(?:- )?(?:induced|associated|related)"),
    ),
    DISEASE: (
        re.compile(r"(?:induced?|associated|related|developed|caused?)(?: \S+)?$"),
        re.compile(r"induced|caused|due|after|following|associated|occurred"),
    ),
}
REMEDY = (
    r"(?:prevent|protect|attenuat|reduc|ameliorat|revers|block|inhibit|antagoni|abolish|suppres)"
)
CURATIVE = {
    CHEMICAL: (
        re.compile(rf"(?:pretreat\w+ with|effect of|{REMEDY}\w*ed by)$"),
        re.compile(rf"(?:\S+ ){{0,8}}(?:{REMEDY}|improv)"),
    ),
    DISEASE: (
        re.compile(
            r"\b(?:(?:patient|wom[ae]n|m[ae]n|children|subject) with|(?:treatment|history) of"
            r"|for|treat)(?: \S+){0,2}$"
        ),
        re.compile(r"patient"),
    ),
}
TIGHT = re.compile(
    r"(?:- )?(?:induced|associated|related)(?: \S+){0,2}|(?:induced|caused) by|due to"
)
# A linear model must be told which measures matter together.
CROSSED = (
    ("chemical title", "chemical rank", "chemical harmful", "chemical rivals", "chemical curative"),
    ("disease title", "disease rank", "disease harmful", "disease rivals", "disease curative"),
)


def features(abstract: Abstract) -> Iterator[list[str]]:
    """Of each of its candidates."""
    measures = {c[:2]: _measures(c, abstract) for c in abstract.concepts}
    words = {c[:2]: list(_words(c)) for c in abstract.concepts}
    partners = Counter(c.id for each in abstract.candidates if each.pairs for c in each[:2])
    for candidate in abstract.candidates:
        chemical, disease, pairs = candidate
        measured = {
            **measures[chemical[:2]],
            **measures[disease[:2]],
            **_nearness(candidate),
            "chemical partners": partners[chemical.id],
            "disease partners": partners[disease.id],
            "sentences": len(abstract.sentences),
        }
        named = {name: f"{name} {band(value)}" for name, value in measured.items()}
        yield [
            *named.values(),
            *(f"{'near' if pairs else 'far'} {each}" for each in named.values()),
            *(f"{named[a]}, {named[b]}" for a, b in product(*CROSSED)),
            *words[chemical[:2]],
            *words[disease[:2]],
            *_wordings(candidate, abstract),
        ]


def topic_features(texts: Iterable[str]) -> list[str]:
    """What tells a report of side effects from other abstracts."""
    return [word for text in texts for word in word_keys(text) if word.isalpha()]


def is_tight(pair: Pair) -> bool:
    """As in `cocaine-induced seizures`."""
    return bool(TIGHT.fullmatch(" ".join(pair.between)))


def is_indication(disease: Concept) -> bool:
    """Whether it is named as what the patients have or are treated for, more than as a harm."""
    return _uses_amid(disease, *CURATIVE[DISEASE]) > _uses_amid(disease, *HARMFUL[DISEASE])


def band(count: int) -> int:
    """Small numbers as they are, and larger ones by their order of magnitude."""
    return count if count < 4 else count.bit_length() + 1


def _measures(concept: Concept, abstract: Abstract) -> Mapping[str, int]:
    """How prominent it is among those of its type, and in what part it is named."""
    uses, name = concept.uses, concept.uses[0].text.lower()
    rivals = [c for c in abstract.concepts if c.type == concept.type and c is not concept]
    measures = {
        "uses": len(uses),
        "title": uses[0].sentence == 0,
        "first": uses[0].sentence,
        "place": 4 * uses[0].sentence // len(abstract.sentences),
        "last": len(abstract.sentences) - 1 - uses[-1].sentence,
        "rivals": len(rivals),
        "rank": sum(len(rival.uses) > len(uses) for rival in rivals),
        "share": 3 * len(uses) // max(len(each.uses) for each in (concept, *rivals)),
        "order": sum(rival.uses[0].position < uses[0].position for rival in rivals),
        "titled rivals": sum(rival.uses[0].sentence == 0 for rival in rivals),
        "narrower": sum(concept.id in broader(rival.id) for rival in rivals),
        "broader": sum(rival.id in broader(concept.id) for rival in rivals),
        "within": any(name in rival.uses[0].text.lower() for rival in rivals),
        "depth": len(broader(concept.id)),
        "harmful": _uses_amid(concept, *HARMFUL[concept.type]),
        "curative": round(3 * _uses_amid(concept, *CURATIVE[concept.type]) / len(uses)),
    }
    return {f"{concept.type} {name}": int(value) for name, value in measures.items()}


def _uses_amid(concept: Concept, before: re.Pattern[str], after: re.Pattern[str]) -> int:
    return sum(
        bool(before.search(" ".join(use.before[-5:])) or after.match(" ".join(use.after)))
        for use in concept.uses
    )


def _words(concept: Concept) -> Iterator[str]:
    kind = concept.type
    yield from (f"{kind} {short(each)}" for each in (concept.id, *sorted(broader(concept.id))))
    for _, _, text, before, after in concept.uses:
        yield f"{kind} suffix {text[-4:]}"
        yield from (f"{kind} has {word}" for word in text.lower().split())
        yield from (f"{kind} before {word}" for word in before[-4:])
        yield from (f"{kind} after {word}" for word in after[:3])
        yield from (f"{kind} follows {' '.join(before[-n:])}" for n in (1, 2))
        yield from (f"{kind} precedes {' '.join(after[:n])}" for n in (1, 2))


def _nearness(candidate: Candidate) -> Mapping[str, int]:
    chemical, disease, pairs = candidate
    steps = [abs(a.sentence - b.sentence) for a in chemical.uses for b in disease.uses]
    return {
        "distance": min(steps),
        "adjacent": steps.count(1),
        "together": len(pairs),
        "together share": min(4, round(3 * len(pairs) / len(disease.uses))),
        "gap": min((len(pair.between) for pair in pairs), default=100),
        "asserted": sum(is_asserted(INDUCES, pair) for pair in pairs),
        "tight": sum(map(is_tight, pairs)),
    }


def _wordings(candidate: Candidate, abstract: Abstract) -> Iterator[str]:
    for pair in candidate.pairs:
        head, tail = abstract.arguments[pair.head], abstract.arguments[pair.tail]
        order = ">" if head < tail else "<"
        yield from (order + each for each in wording(pair, link_of(pair, head, tail)))
