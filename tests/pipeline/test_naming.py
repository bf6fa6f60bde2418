from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.pipeline.inputs import Found
from codex.pipeline.naming import as_disks_compare, output_stems


def stems(*paths):
    found = [Found(Path(path), Path(Path(path).name)) for path in paths]
    return [stem.as_posix() for stem in output_stems(found)]


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (["a.pdf", "2401.01234v2.pdf"], ["a", "2401.01234v2"]),
        (["x/2023/paper.pdf", "x/2024/paper.pdf"], ["2023-paper", "2024-paper"]),
        (["x/2024/paper.pdf", "x/2023/paper.pdf"], ["2024-paper", "2023-paper"]),
        (["paper.pdf", "paper.txt"], ["paper.pdf", "paper.txt"]),
        (["a/p.pdf", "b/p.pdf", "a-p.pdf"], ["a-p-2", "b-p", "a-p"]),
    ],
)
def test_inputs_with_one_name_are_told_apart(paths, expected):
    assert stems(*paths) == expected


def test_sub_folders_are_mirrored():
    assert output_stems([Found(Path("in/2023/a.pdf"), Path("2023/a.pdf"))]) == [Path("2023/a")]


FOLDERS = st.sampled_from(["", "a/", "A/", "a/b/", "b/"])
NAMES = st.sampled_from(["p", "P", "a-p", "p-2", "p.pdf", "\u00e9", "e\u0301"])
PATHS = st.tuples(FOLDERS, NAMES, st.sampled_from([".pdf", ".PDF", ".txt"])).map("".join)


@settings(derandomize=True, deadline=None)
@given(st.lists(PATHS, unique=True, max_size=12))
def test_no_two_outputs_share_a_name_on_any_disk(paths):
    assert len({as_disks_compare(Path(stem)) for stem in stems(*paths)}) == len(paths)
