from pathlib import Path

import pytest

from codex.corpora.annotated import Annotation, Text
from codex.entities.reading import read
from codex.entities.tagger import load_tagger
from codex.errors import UsageError
from codex.learn.modelfile import save_model
from codex.training.entities import Settings, train_model

NAMES = ["blip", "wug", "dax", "fep", "toma", "kiki"]
TEXTS = [
    Text(name, f"We ran {name} today.\nWe ate {other} today.", [Annotation(7, 7 + len(name), "x")])
    for name in NAMES
    for other in NAMES
]


def chances(groups: tuple[str, ...], folder: Path) -> list[float]:
    save_model(train_model(TEXTS, Settings(groups=groups)), folder / "model.npz")
    tagger = load_tagger(folder / "model.npz")
    assert tagger.groups == groups
    paper, _ = read(["We ran blip today.", "We ate blip today."])
    return [max(m.score for m in found if m.first == 2) for found in tagger.tag(paper, 0.001)]


def test_a_tagger_sees_the_words_around_only_if_told_to(tmp_path: Path) -> None:
    ran, ate = chances(("word", "neighbours"), tmp_path)
    assert ran > 0.8 > 0.2 > ate
    ran, ate = chances(("word",), tmp_path)
    assert ran == pytest.approx(ate, abs=0.01)


def test_an_unknown_group_is_refused() -> None:
    with pytest.raises(UsageError, match="no features colour"):
        train_model(TEXTS, Settings(groups=("colour",)))
