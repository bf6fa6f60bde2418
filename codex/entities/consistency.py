"""The document pass: what one sentence shows of a name holds for the whole paper."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from codex.entities.abbreviations import Definition
from codex.entities.tagger import Mention
from codex.entities.tokens import TOKEN, Sentence
from codex.kg.names import is_acronym

Name = tuple[str, ...]
Verdict = tuple[str, float]
"""A name's type, and how sure that is."""

MIN_SCORE_TO_SPREAD = 0.7
MIN_LENGTH_TO_SPREAD = 3


@dataclass
class Tagged:
    """A sentence with its mentions, in order and not overlapping."""

    passage: int
    sentence: Sentence
    mentions: list[Mention]

    def name(self, mention: Mention) -> Name:
        return name_of(self.sentence.words[mention.first : mention.stop])


def name_of(words: Sequence[str]) -> Name:
    return tuple(
        word if word.islower() or len(word) == 1 or is_acronym(word) else word.lower()
        for word in words
    )


def reconcile(text: Sequence[Tagged], defined: Sequence[tuple[int, Definition]]) -> None:
    """Give each name one type, and mark the sure ones wherever they occur.

    An abbreviation is what its long form is: an entity of the same type, or no entity.
    """
    votes = _votes(text)
    short_forms = _short_forms(text, defined)
    sure = {
        name: verdict
        for name, verdict in votes.items()
        if verdict[1] >= MIN_SCORE_TO_SPREAD
        and len("".join(name)) >= MIN_LENGTH_TO_SPREAD
        and name not in short_forms
    }
    sure |= {name: verdict for name, verdict in short_forms.items() if verdict}
    by_first_word: defaultdict[str, list[Name]] = defaultdict(list)
    for name in sure:
        for spelling in {name[0], name[0].capitalize()}:
            by_first_word[spelling].append(name)

    for tagged in text:
        kept = [
            mention._replace(type=votes[name][0])
            for mention in tagged.mentions
            if (name := tagged.name(mention)) not in short_forms
        ]
        spread = [
            Mention(first, first + len(name), *sure[name])
            for first, name in _occurrences(tagged.sentence.words, by_first_word)
        ]
        tagged.mentions = without_overlaps([*kept, *spread])


def without_overlaps(mentions: Sequence[Mention]) -> list[Mention]:
    """Longer mentions win, then those listed first."""
    taken: set[int] = set()
    kept = []
    for mention in sorted(mentions, key=lambda mention: mention.first - mention.stop):
        tokens = range(mention.first, mention.stop)
        if taken.isdisjoint(tokens):
            taken.update(tokens)
            kept.append(mention)
    return sorted(kept)


def _votes(text: Sequence[Tagged]) -> dict[Name, Verdict]:
    scores: defaultdict[Name, defaultdict[str, list[float]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for tagged in text:
        for mention in tagged.mentions:
            scores[tagged.name(mention)][mention.type].append(mention.score)
    winners = {
        name: max(by_type.items(), key=lambda item: sum(item[1]))
        for name, by_type in scores.items()
    }
    return {name: (entity_type, max(found)) for name, (entity_type, found) in winners.items()}


def _short_forms(
    text: Sequence[Tagged], defined: Sequence[tuple[int, Definition]]
) -> dict[Name, Verdict | None]:
    ending_at = {
        (tagged.passage, tagged.sentence.ends[mention.stop - 1]): (mention.type, mention.score)
        for tagged in text
        for mention in tagged.mentions
    }
    verdicts: dict[Name, Verdict | None] = {}
    for passage, definition in defined:
        for short in {definition.short, definition.short.removesuffix("s")}:
            name = name_of(TOKEN.findall(short))
            verdicts[name] = verdicts.get(name) or ending_at.get((passage, definition.end))
    return verdicts


def _occurrences(
    words: list[str], by_first_word: dict[str, list[Name]]
) -> Iterator[tuple[int, Name]]:
    for first, word in enumerate(words):
        if word in by_first_word:
            for name in by_first_word[word]:
                if name_of(words[first : first + len(name)]) == name:
                    yield first, name
