import pytest

from codex.corpora.annotated import Annotation, Fact, Text
from codex.corpora.pubtator import MESH
from codex.evaluation.entities import score_texts
from codex.pipeline.options import Options


def test_counts_exact_spans_and_relations_between_concepts():
    annotations = [
        Annotation(0, 9, "chemical"),
        Annotation(22, 31, "chemical"),
        Annotation(39, 45, "disease"),
        Annotation(49, 55, "disease"),  # not found, while aspirin is found and not annotated
    ]
    facts = [Fact("induces", f"{MESH}D008687", f"{MESH}{tail}") for tail in ("D009325", "other")]
    text = Text(
        "1", "Metformin and aspirin\nMetformin caused nausea in adults.", annotations, [], facts
    )
    scores = score_texts([text], Options())
    assert scores["chemical"] == pytest.approx(
        {"count": 2, "precision": 2 / 3, "recall": 1, "f1": 0.8}
    )
    assert scores["all"] == {"count": 4, "precision": 0.75, "recall": 0.75, "f1": 0.75}
    assert scores["induces"] == pytest.approx(
        {"count": 2, "precision": 1, "recall": 0.5, "f1": 2 / 3}
    )
    assert scores["score ≥ 0.9"] == {"count": 4, "precision": 0.75}
