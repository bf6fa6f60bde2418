"""Train the CRF that finds the fields of a reference."""

from collections.abc import Sequence

from codex.article.references.features import KIND, TEMPLATES, tokenize
from codex.corpora.references import LabelledReference
from codex.learn.crf import Columns
from codex.learn.modelfile import Model
from codex.training.crf import train_crf
from codex.training.references.styles import restyled

# Where these begin is worth a tag of its own; each further tag slows training and decoding.
WITH_BEGINNING = frozenset({"title", "journal", "book", "editor"})
RESTYLED_SHARE = 0.4  # generated entries for each real one
L1, L2 = 0.2, 0.3


def train_references(references: Sequence[LabelledReference], iterations: int = 120) -> Model:
    generated = restyled(references, round(RESTYLED_SHARE * len(references)))
    examples = [example for example in map(_example, [*references, *generated]) if example[1]]
    columns, tags = zip(*examples, strict=True)
    return train_crf(KIND, TEMPLATES, columns, tags, l1=L1, l2=L2, iterations=iterations)


def _example(reference: LabelledReference) -> tuple[Columns, list[str]]:
    tokens, columns = tokenize(reference.text)
    fields = [field or "other" for text, field in reference.pieces for _ in text]
    tags, previous = [], ""
    for _, end in tokens:
        field = fields[end - 1]
        tags.append(f"B-{field}" if field != previous and field in WITH_BEGINNING else field)
        previous = field
    return columns, tags
