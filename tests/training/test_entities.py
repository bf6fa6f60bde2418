"""A user's own tagger, from the command that trains it to the options that use it."""

import json

import pytest
from typer.testing import CliRunner

import codex
from codex.cli import app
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


def test_the_benchmark_scores_the_chosen_model(model, corpus):
    scores = json.loads(run("eval", "bc5cdr", corpus.parent, "--model", model, "--json").stdout)
    assert scores["software"] == {"mentions": 18, "precision": 1, "recall": 1, "f1": 1}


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
