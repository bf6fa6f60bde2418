"""A user's own tagger, from the command that trains it to the options that use it."""

import json
from itertools import permutations, product

import pytest
from typer.testing import CliRunner

import codex
from codex.cli import app
from codex.corpora.pubtator import BC5CDR_FILES
from codex.errors import UsageError

TOOLS = ["Zorbit", "Quillo", "Mapix", "Tensa", "Plotty", "Gridon"]


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "CDR_TestSet.PubTator.txt"
    path.write_text(
        "".join(
            f"{i}|t|We used {tool} software.\n{i}|a|Nothing else was needed.\n"
            f"{i}\t8\t{8 + len(tool)}\t{tool}\tSoftware\n\n"
            for i, tool in enumerate(TOOLS * 3)
        )
    )
    return path


@pytest.fixture(scope="module")
def model(corpus):
    run("train", "entities", corpus, "-o", corpus.with_name("tools.npz"))
    return corpus.with_name("tools.npz")


def test_a_model_replaces_the_built_in_one_or_joins_it(model, tmp_path):
    text = tmp_path / "paper.txt"
    text.write_text("We used Blorp software.\nAspirin caused asthma.")

    def found(models):
        return [(e.text, e.type) for e in codex.extract(text, models=models).entities]

    assert found(model) == [("Blorp", "software")]
    assert found([model, "builtin"]) == [
        ("Blorp", "software"),
        ("Aspirin", "chemical"),
        ("asthma", "disease"),
    ]


def test_a_benchmark_trains_its_own_model(corpus, tmp_path):
    for name in BC5CDR_FILES.values():
        (tmp_path / name).write_text(corpus.read_text().replace("Software", "Chemical"))
    scores = json.loads(run("eval", "bc5cdr", tmp_path, "--train", "--json").stdout)
    assert scores["chemical"] == {"count": 18, "precision": 1, "recall": 1, "f1": 1}


def test_relations_are_learned_and_scored_on_held_out_texts(tmp_path):
    records = [
        {
            "text": f"We saw {a} {verb} {b} today.",
            "entities": [[7, 7 + len(a), "tool"], [(at := 14 + len(a)), at + len(b), "tool"]],
            "relations": [{"type": "calls", "head": 0, "tail": 1}] * (verb == "calls"),
        }
        for a, b in permutations(TOOLS, 2)
        for verb in ("calls", "beats")
    ]
    data, model, text = tmp_path / "a.jsonl", tmp_path / "a.npz", tmp_path / "a.txt"
    data.write_text("\n".join(map(json.dumps, records)))
    scores = json.loads(run("train", "entities", data, "-o", model, "--json").stdout)
    assert (scores["tool"]["count"], scores["tool"]["f1"], scores["calls"]["f1"]) == (12, 1, 1)
    text.write_text("We saw Blorp beats Tensa today. We saw Mapix calls Blorp today.")
    [relation] = codex.extract(text, models=model).relations
    assert (relation.head, relation.type, relation.tail) == ("e2", "calls", "e3")
    assert relation.evidence == "We saw Mapix calls Blorp today."


def test_the_rel_benchmark_finds_the_parts_of_given_proteins(tmp_path):
    for split, (number, name) in product(("train", "devel"), enumerate(TOOLS * 4)):
        stem, end = tmp_path / split / f"PMID-{number}", 4 + len(name)
        stem.parent.mkdir(exist_ok=True)
        stem.with_suffix(".txt").write_text(f"The {name} promoter is far from Other.")
        stem.with_suffix(".a1").write_text(
            f"T1\tProtein 4 {end}\t{name}\nT2\tProtein {end + 22} {end + 27}\tOther\n"
        )
        stem.with_suffix(".rel").write_text(
            f"T3\tEntity {end + 1} {end + 9}\tpromoter\nR1\tProtein-Component Arg1:T1 Arg2:T3\n"
        )
    scores = json.loads(run("eval", "bionlp-rel", tmp_path, "--json").stdout)
    assert scores["protein_component"] == {"count": 24, "precision": 1, "recall": 1, "f1": 1}


def test_training_never_overwrites_its_data(corpus):
    with pytest.raises(UsageError, match="also an input"):
        run("train", "entities", corpus, "-o", corpus)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"models": "absent.npz"}, "no model absent"),
        ({"graphs": "absent"}, "no graph named 'absent'"),
    ],
)
def test_an_unknown_model_or_graph_is_a_usage_error(corpus, options, message):
    with pytest.raises(UsageError, match=message):
        codex.extract(corpus, **options)
