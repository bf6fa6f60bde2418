import pytest

from codex.corpora.pubtator import MESH, Abstract, Annotation
from codex.evaluation.bc5cdr import score_abstracts
from codex.pipeline.options import Options

METFORMIN = (f"{MESH}D008687",)


def test_counts_exact_spans_and_scores_links_on_the_annotated_mentions():
    text = "Metformin and aspirin\nMetformin caused nausea in adults."
    annotations = [
        Annotation(0, 9, "chemical", METFORMIN),
        Annotation(22, 31, "chemical", (f"{MESH}withdrawn",)),
        Annotation(39, 45, "disease", METFORMIN),  # found, but linked to another concept
        Annotation(49, 55, "disease", METFORMIN),  # neither found nor linked
    ]
    scores = score_abstracts([Abstract("1", text, annotations)], Options())
    assert scores["chemical"] == pytest.approx(
        {"mentions": 2, "precision": 2 / 3, "recall": 1, "f1": 0.8}
    )
    assert scores["all"] == {"mentions": 4, "precision": 0.75, "recall": 0.75, "f1": 0.75}
    assert scores["links of all"] == pytest.approx(
        {"mentions": 3, "precision": 0.5, "accuracy": 1 / 3}
    )
