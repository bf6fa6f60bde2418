import pytest

from codex.entities.gazetteer import Gazetteer, KeyLine
from codex.entities.run import Run
from codex.entities.tokens import sentences

NAMES = [
    "heart",
    "heart failure",
    "Crohn disease",
    "2,4-dinitrophenol",
    "ALL",
    "F2",
    "beta blocker",
]


@pytest.fixture(scope="module")
def gazetteer(tmp_path_factory):
    path = tmp_path_factory.mktemp("gazetteer") / "names.npz"
    Gazetteer.of_names([*((name, "thing") for name in NAMES), ("Hearts", "organ")]).save(path)
    return Gazetteer.load(path)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Heart failures harm the heart", ["Heart failures", "heart"]),
        ("the heart, failure and hearth", ["heart"]),
        ("Crohn’s disease or β-blockers", ["Crohn’s disease", "β-blockers"]),
        ("with 2,4-dinitrophenol.", ["2,4-dinitrophenol"]),
        ("all have ALL", ["ALL"]),
        ("F = 2 for F2", ["F2"]),
    ],
)
def test_finds_the_longest_names_in_their_usual_variants(gazetteer, text, expected):
    [sentence] = sentences(text)
    [matches] = gazetteer.matches(KeyLine(Run([sentence])))
    assert [sentence.text(first, stop) for first, stop, _ in matches] == expected


def test_no_name_runs_into_the_next_sentence(gazetteer):
    matches = gazetteer.matches(KeyLine(Run(list(sentences("A heart\nfailure of the heart")))))
    assert [[match[:2] for match in each] for each in matches] == [[(1, 2)], [(3, 4)]]


def test_variants_pool_their_classes(gazetteer):
    assert gazetteer.classes("heart") == {"thing", "organ"}
    assert gazetteer.classes("hear") == set()
