"""Trying a model on a paper that it has never seen. Workers run this."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from codex.document import Entity, Relation
from codex.pipeline.api import extract_input
from codex.pipeline.inputs import Content
from codex.pipeline.options import Options


@dataclass
class Tagged:
    text: str
    entities: list[Entity]
    relations: list[Relation]


def try_model(model: bytes, content: Content, options: Options) -> list[Tagged]:
    """The passages in which `codex extract --model` finds something."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "model.npz")
        file.write_bytes(model)
        alone = replace(options, structure_only=False, models=[file], gazetteers=(), graphs=())
        document = extract_input(content, alone)
    entities, relations = defaultdict(list), defaultdict(list)
    passages = {entity.id: entity.passage for entity in document.entities}
    for entity in document.entities:
        entities[entity.passage].append(entity)
    for relation in document.relations:
        relations[passages[relation.head]].append(relation)
    return [
        Tagged(passage.text, entities[passage.id], relations[passage.id])
        for passage in document.passages()
        if passage.id in entities
    ]
