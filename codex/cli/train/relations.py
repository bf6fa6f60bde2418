"""`codex train relations`."""

from pathlib import Path
from typing import Annotated

import typer


def relations(
    corpora: Annotated[
        Path,
        typer.Argument(exists=True, file_okay=False, help="Has a folder for each public corpus."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", file_okay=False, help="The folder to write to.")
    ],
) -> None:
    """Train the two shipped models of relations."""
    from codex.learn.modelfile import save_model
    from codex.relations import EFFECTS_FILE, SENTENCES_FILE
    from codex.training.effects import train_effects
    from codex.training.relations import train_relations
    from codex.training.shipped_relations import other_texts, relation_texts, side_effect_texts

    save_model(train_relations(relation_texts(corpora)), output / SENTENCES_FILE)
    effects = train_effects(side_effect_texts(corpora), other_texts(corpora))
    save_model(effects, output / EFFECTS_FILE)
