import io
import json
import lzma
import tarfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.corpora.annotated import joined
from codex.corpora.labelled import read_labelled
from codex.errors import InputError

TEXT = "Zorb Pro (v2) runs."
BRAT = "T1\tTool 0 8\tZorb Pro\nT2\tVersion 10 12\tv2\nR1\tHasVersion Arg1:T1 Arg2:T2\n"
TOKENS = ["Zorb", "Pro", "(", "v2", ")", "runs", "."]
SPANS = [
    {"id": 7, "start_offset": 0, "end_offset": 8, "label": "Tool"},
    {"id": 9, "start_offset": 10, "end_offset": 12, "label": "Version"},
]
RELATED = {
    "brat": {"a.txt": TEXT, "a.ann": BRAT.replace("\n", "\r\n"), "annotation.conf": ""},
    "offsets": {
        "a.jsonl": {
            "text": TEXT,
            "entities": [[0, 8, "tool"], [10, 12, "version"]],
            "relations": [{"type": "has_version", "head": 0, "tail": 1}],
        }
    },
    "doccano": {
        "a.jsonl": {
            "text": TEXT,
            "entities": SPANS,
            "relations": [{"type": "has version", "from_id": 7, "to_id": 9}],
        }
    },
    "scierc": {
        "a.json": {
            "sentences": [[{"(": "-LRB-"}.get(token, token) for token in TOKENS]],
            "ner": [[[0, 1, "Tool"], [3, 3, "Version"]]],
            "relations": [[[0, 1, 3, 3, "HAS-VERSION"]]],
        }
    },
}


def conll(tags, row="{token} NN {tag}"):
    named = [f"{tag}-{kind}" for tag, kind in zip(tags, ["Tool", "Tool", "Version"], strict=True)]
    pairs = zip(TOKENS, [*named[:2], "O", named[2], *"OOO"], strict=True)
    return "\n".join(row.format(n=n, token=a, tag=b) for n, (a, b) in enumerate(pairs, 1))


UNRELATED = {
    "iob2": {"a.conll": "-DOCSTART- -X- O\n\n" + conll("BIB"), "README": "Our data."},
    "iob1": {"a.txt": conll("III")},
    "bioes": {"a.tsv": "\ufeff" + conll("BES", "{token}\t{tag}\r")},
    "numbered": {"a.iob2": "# sent_id = 1\n" + conll("BIB", "{n}\t{token}\t{tag}\t-\t-")},
    "pubtator": {"a.txt": f"1|t|{TEXT}\n1\t0\t8\tZorb Pro\tTool\n1\t10\t12\tv2\tVersion\n"},
}


def written(folder, files):
    for name, content in files.items():
        text = content if isinstance(content, str) else json.dumps(content) + "\n"
        (folder / name).write_bytes(text.encode())
    return folder


@pytest.mark.parametrize("name", RELATED | UNRELATED)
def test_every_format_gives_the_same_text(tmp_path, name):
    [text] = read_labelled(written(tmp_path, (RELATED | UNRELATED)[name]))
    assert text.text == TEXT
    assert text.annotations == [(0, 8, "tool", ()), (10, 12, "version", ())]
    assert text.statements == [("has_version", *text.annotations)] * (name in RELATED)


def test_an_archive_is_read_like_a_folder(tmp_path):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        archive.add(written(tmp_path, RELATED["brat"]), "corpus")
    (tmp_path / "a.tar.xz").write_bytes(lzma.compress(packed.getvalue()))
    assert read_labelled(tmp_path / "a.tar.xz") == read_labelled(tmp_path / "a.ann")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.txt": TEXT, "a.ann": BRAT.replace("10 12", "9 11")}, r"a.ann, line 2: .*'\(v'"),
        ({"a.txt": TEXT, "a.ann": BRAT.replace(":T2", ":T5")}, "line 3: there is no mention 'T5'"),
        ({"a.ann": BRAT}, "a.txt is missing"),
        ({"a.jsonl": {"text": "ab", "entities": [[1, 9, "x"]]}}, "line 1: 1-9 is no span"),
        ({"a.jsonl": '{"text": "a"}\n{"text": 3, "spans": [[0, 1, "x"]]}'}, "line 2: this is no"),
        ({"a.jsonl": {"text": "Zorb runs", "entities": [[1, 5, "x"]]}}, "line 1: .*cuts a word"),
        ({"a.conll": "Zorb B-tool\nruns"}, "line 2: there is no tag"),
        ({"a.txt": TEXT}, "holds no labelled text"),
        ({"a.zip": TEXT}, "cannot be unpacked"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        read_labelled(written(tmp_path, files))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.lists(st.sampled_from([*TOKENS, "-", "'s", "😀"]), min_size=1)))
def test_joined_tokens_are_at_their_offsets(sentences):
    text, spans = joined(sentences)
    assert [text[start:end] for start, end in spans] == [t for each in sentences for t in each]
