from codex.corpora.annotated import Annotation
from codex.corpora.mentions import read_funding, read_measeval


def test_measeval_gives_its_quantities(tmp_path):
    (folder := tmp_path / "eval").mkdir()
    (folder / "a.txt").write_text("It is 5 m long.")
    (folder / "b.txt").write_text("None.")
    (folder / "a.tsv").write_text(
        "docId\tannotSet\tannotType\tstartOffset\tendOffset\n"
        "a\t1\tQuantity\t6\t9\n"
        "a\t1\tMeasuredProperty\t10\t14\n"
    )
    texts = read_measeval(tmp_path, "test")
    assert [text.annotations for text in texts] == [[Annotation(6, 9, "numeric_value")], []]


def test_each_funding_statement_is_in_one_split(tmp_path):
    (tmp_path / "corpus").mkdir()
    statements = "".join(f"<funding>{n} by <funder>NSF</funder>.</funding>" for n in range(10))
    (tmp_path / "corpus" / "a.xml").write_text(f"<all>{statements}</all>")
    train, [dev], [test] = (read_funding(tmp_path, split) for split in ("train", "dev", "test"))
    assert sorted(text.text[0] for text in (*train, dev, test)) == list("0123456789")
    assert test.annotations == [Annotation(5, 8, "funding")]
