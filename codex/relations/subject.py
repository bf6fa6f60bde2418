"""The task and the data set that a paper is about, which its tables and sentences leave unsaid."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from codex.document import Entity, Label
from codex.kg.names import name_key
from codex.relations.metrics import ROLES

# Of the mentions of a type, the share that one name needs. Any less, and the paper has several.
MIN_SHARES = {"task": 0.4, "dataset": 0.7}
MIN_MENTIONS = 3


class Subject:
    def __init__(self, entities: Iterable[Entity]) -> None:
        named: defaultdict[str, list[Entity]] = defaultdict(list)
        for entity in entities:
            if entity.type in ROLES:
                named[ROLES[entity.type]].append(entity)
        self.fields = {role: name for role in MIN_SHARES if (name := _main(named[role], role))}
        self._roles = {name_key(e.text): role for role in MIN_SHARES for e in named[role]}

    def role_of(self, name: str) -> str | None:
        """Whether the paper has a task or a data set of this name."""
        return self._roles.get(name_key(name))


def thing(mention: Entity) -> str:
    """Equal for a name and its abbreviation."""
    return name_key(mention.long_form or mention.text)


def _main(mentions: Sequence[Entity], role: str) -> str | None:
    """The name that the title or abstract announces, if the rest of the paper keeps to it."""
    things = [f" {thing(mention)} " for mention in mentions]
    announced = {
        name: mention.long_form or mention.text
        for name, mention in zip(things, mentions, strict=True)
        if mention.passage in (Label.TITLE, Label.ABSTRACT)
    }
    counts = Counter(things)
    # `Parsing` and `dependency parsing` are mostly one thing.
    support = {
        name: sum(n for other, n in counts.items() if name in other or other in name)
        for name in announced
    }
    enough = max(MIN_MENTIONS, MIN_SHARES[role] * len(things))
    likely = [name for name in announced if support[name] >= enough]
    return announced[max(likely, key=counts.__getitem__)] if likely else None
