import pytest

from codex.document import Cell, Document, Source, Table
from codex.pipeline.options import Options
from codex.pipeline.stages import add_knowledge, extract
from codex.tables.quantities import add_quantities


def fields(result):
    return result.method, result.task, result.dataset, result.metric, result.value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("BERT achieves an F1 of 91.2 on SQuAD.", [("BERT", None, "SQuAD", "F1", 91.2)]),
        (
            "On ImageNet, ResNet-50 reaches 76.1% top-1 accuracy for image classification.",
            [("ResNet-50", "image classification", "ImageNet", "top-1 accuracy", 76.1)],
        ),
        (
            "The random forest had an AUC of 0.91, while XGBoost had an AUC of 0.93.",
            [("random forest", None, None, "AUC", 0.91), ("XGBoost", None, None, "AUC", 0.93)],
        ),
        (
            "Our model outperforms BERT with 93 F1 on SQuAD.",
            [("Our model", None, "SQuAD", "F1", 93)],
        ),
        (
            "The SDT-LSTM has 88.1% joint goal accuracy.",
            [("SDT-LSTM", None, None, "accuracy", 88.1)],
        ),
        (
            "BERT improves accuracy from 35.9% to 59.4% on SQuAD.",
            [("BERT", None, "SQuAD", "accuracy", 59.4)],
        ),
        ("BERT surpasses the LSTM by 0.9 ROUGE-1 and 0.6 ROUGE-L on SQuAD.", []),
        ("BERT has 3.1% higher accuracy on SQuAD.", []),
        ("The LSTM improves results on WMT14 by 2.1 BLEU.", []),
        ("BERT has an F1 of 9.1 on SQuAD, " * 40, []),
        ("The LSTM is 2.1 BLEU higher on WMT14.", []),
        (
            "BERT and RoBERTa reach an F1 of 88.5 and 91.2, respectively.",
            [("BERT", None, None, "F1", 88.5), ("RoBERTa", None, None, "F1", 91.2)],
        ),
        (
            "The SVM had a sensitivity and specificity of 91% and 84%, respectively.",
            [("SVM", None, None, "sensitivity", 91), ("SVM", None, None, "specificity", 84)],
        ),
        ("BERT and RoBERTa reach an F1 of 88 and 91 on SQuAD and MNLI, respectively.", []),
        ("In logistic regression the AUC was 35 ng/mL.", []),
    ],
)
def test_results_in_sentences(text, expected):
    results = extract(text.encode(), "a.txt", Options()).results
    assert list(map(fields, results)) == expected
    assert all(float(text[r.start : r.end].rstrip("%")) == r.value for r in results)


def table_results(caption, *rows, header_rows=1, abstract=None):
    """A cell `<` continues the one to its left."""
    cells = []
    for row, line in enumerate(rows):
        for col, text in enumerate(line.split("|")):
            if text == "<":
                cells[-1].col_span += 1
            else:
                place = {"id": f"t0.r{row}.c{col}", "row": row, "col": col}
                cells.append(Cell(**place, text=text, header=row < header_rows))
    add_quantities(cells)
    table = Table(id="t0", caption=caption, cells=cells)
    document = Document(source=Source(name="a", sha256=""), tables=[table])
    document.metadata.abstract = abstract
    add_knowledge(document, Options(domain="computing"))
    return document.results


def in_table(*args, **options):
    return [(*fields(result), result.passage) for result in table_results(*args, **options)]


def test_measures_in_columns_under_their_data_sets():
    rows = "Model|SQuAD|<|Zorbs|", "|EM|F1|F1|Params", "Ours [3]|80.1|88.5 ± 0.2|70|110"
    assert in_table("Question answering results.", *rows, header_rows=2) == [
        ("Ours", "Question answering", "SQuAD", "EM", 80.1, "t0.r2.c1"),
        ("Ours", "Question answering", "SQuAD", "F1", 88.5, "t0.r2.c2"),
        ("Ours", "Question answering", "Zorbs", "F1", 70, "t0.r2.c3"),
    ]


def test_the_caption_names_the_measure_and_methods_head_the_columns():
    assert in_table("Accuracy of each method.", "Dataset|Size|SVM|Zorb", "Wine|178|97|98") == [
        ("SVM", None, "Wine", "Accuracy", 97, "t0.r1.c2"),
        ("Zorb", None, "Wine", "Accuracy", 98, "t0.r1.c3"),
    ]


def test_a_header_is_a_data_set_only_if_it_is_a_name():
    rows = "|Spanish|Labeled", "|F1|F1", "Clause detection|70|60"
    assert in_table("Scores.", *rows, header_rows=2) == [
        ("Clause detection", None, "Spanish", "F1", 70, "t0.r2.c1"),
        ("Clause detection", None, None, "F1", 60, "t0.r2.c2"),
    ]


def test_initials_are_measures_only_together():
    assert [r[3] for r in in_table("On MNIST.", "|P|R|F", "CNN|1|2|3")] == ["P", "R", "F"]
    assert in_table("Baseline traits.", "Trait|F|P", "Age|3.2|0.04") == []


def test_a_header_or_the_caption_names_the_split():
    by_header = table_results("On SQuAD.", "Model|Dev Acc|Test Acc", "Zorb|80|79")
    assert [(r.split, r.value) for r in by_header] == [("dev", 80), ("test", 79)]
    captions = "F1 on the test set.", "F1 on the dev and test sets.", "F1 by training set size."
    splits = [table_results(caption, "Model|A", "Zorb|80")[0].split for caption in captions]
    assert splits == ["test", None, None]


@pytest.mark.parametrize(
    ("abstract", "task"),
    [
        ("We study machine translation. " * 3, "machine translation"),
        ("We study machine translation, question answering and speech recognition. " * 3, None),
    ],
)
def test_a_paper_on_one_task_lends_it_to_its_tables(abstract, task):
    assert [r.task for r in table_results("", "Model|BLEU", "Zorb|30", abstract=abstract)] == [task]


def test_counts_do_not_take_the_captions_measure():
    assert in_table("Errors in the worst parses by F1.", "Problem|Freq.", "Coordination|19") == []
