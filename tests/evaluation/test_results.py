import json

import pytest

from codex.corpora.leaderboards import read_leaderboards
from codex.evaluation.results import is_same, score_results


@pytest.mark.parametrize(
    ("printed", "listed", "same"),
    [
        ("NER", "named_entity_recognition", True),
        ("PTB test set", "Penn Treebank", True),
        ("Acc.", "Accuracy", True),
        ("R-L", "ROUGE-L", True),
        ("R-2", "ROUGE-L", False),
        ("CoNLL 2012", "CoNLL 2003 (English)", False),
        ("the test set", "Story Cloze Test", False),
        ("speech recognition", "machine_translation", False),
    ],
)
def test_names_match_loosely(printed, listed, same):
    assert is_same(printed, listed) is same


def test_a_corpus_is_read_and_scored(tmp_path):
    def cell(number, column):
        return {"number": number, "associatedRows": ["Bi - LSTM"], "associatedColumns": column}

    tuples = "#SQuAD#F1#81.5", "#SQuAD#EM#70.0", "#NewsQA#F1#63.2", "#SQuAD#Number of params#2"
    cells = [cell("81.5", ["F", "1"]), cell("63.2", ["F1"])]
    files = {
        "resultsAnnotation.tsv": "a.pdf\t" + "$".join(f"question_answering{t}" for t in tuples),
        "pdfFile_txt/a.txt": "section: title\nA neural network\nsection: Method\nWe train BERT.\n",
        "pdfFile_table/a.json": json.dumps(
            [{"caption": "Table 1: Question answering on SQuAD.", "numberCells": cells}]
        ),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert read_leaderboards(tmp_path, "dev") == []
    rows = score_results(read_leaderboards(tmp_path, "test"), lambda: None)
    assert rows["value"]["recall"] == rows["metric"]["recall"] == 2 / 3
    assert rows["whole result"] == {"count": 3, "precision": 0.5, "recall": 1 / 3}
