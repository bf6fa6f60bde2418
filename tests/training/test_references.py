import gzip
import json

from typer.testing import CliRunner

from codex.article.references import parse_references
from codex.article.references.features import KIND, TEMPLATES
from codex.cli.train import app
from codex.corpora.references import read_reference_corpora
from codex.document import Person, Reference
from codex.learn.crf import Crf
from codex.learn.modelfile import load_model
from codex.training.references.printed import label_printed
from codex.training.references.styles import restyled

BIBL = (
    "<bibl><author>{} AB, Lee C</author>. <title level='a'>Growth of {} in slow rivers</title>. "
    "<title level='j'>Water Res</title>. <date>20{}</date>;"
    "<biblScope unit='volume'>{}</biblScope>:<biblScope unit='page'>45-67</biblScope>.</bibl>"
)
SEQUENCES = (
    "<dataset><sequence><citation-number>1.</citation-number><author>Auster, Paul.</author>"
    "<title>Hunger.</title><journal>Granta</journal><volume>12(3),</volume></sequence>"
    "<sequence><author>Ek, B.</author><volume>12(3):45-67.</volume></sequence></dataset>"
)


def corpus(folder):
    names, things = ["Okafor", "Diaz", "Fox", "Abbott"], ["algae", "moss", "trout"]
    xml = "".join(BIBL.format(names[i % 4], things[i % 3], 10 + i, 3 * i + 1) for i in range(12))
    line = json.dumps({"xml": f"<list>{xml}{xml}</list>"})
    (folder / "grobid-citation.jsonl.gz").write_bytes(gzip.compress(line.encode()))
    (folder / "anystyle-core.xml.gz").write_bytes(gzip.compress(SEQUENCES.encode()))
    return folder


def fields(reference):
    return {field: text.strip() for text, field in reference.pieces if field}


def test_the_corpora_are_read_without_repeats_or_fused_fields(tmp_path):
    references = read_reference_corpora(corpus(tmp_path))
    assert len(references) == 13
    assert fields(references[0])["journal"] == "Water Res"
    assert references[-1].text == "Auster, Paul. Hunger. Granta 12(3), "
    assert (fields(references[-1])["volume"], fields(references[-1])["issue"]) == ("12", "(3),")


def test_restyled_references_reuse_real_fields_and_repeat(tmp_path):
    references = read_reference_corpora(corpus(tmp_path))
    made = restyled(references, 120)
    assert made == restyled(references, 120)
    assert len({reference.text for reference in made}) == 120
    assert not any(set(reference.text) & set("{}<>‹›|") for reference in made)
    titles = [fields(reference).get("title", "Growth") for reference in made]
    assert all(title.startswith(("Growth", "Hunger")) for title in titles)


def test_printed_entries_are_labelled_only_when_the_jats_explains_them():
    known = {"authors": [Person(family="Lee")], "journal": "Water Res", "volume": "7"}
    printed = ["Lee C. Moss of 2011. Water Res. 2011;7:45-6.", "Lee C. Silt. Water Res. 2012;7:e9."]
    truths = [
        Reference(raw=printed[0], title="Moss of 2011", year=2011, first_page="45", **known),
        Reference(raw=printed[1], title="Silt", year=2012, **known),
    ]
    [labelled] = label_printed(printed, truths)
    assert labelled.text == printed[0]
    assert fields(labelled) == {
        "author": "Lee C.",
        "title": "Moss of 2011",
        "journal": "Water Res",
        "date": "2011",
        "volume": "7",
        "pages": "45-6",
    }


def test_the_command_trains_a_model_that_parses(tmp_path):
    model = tmp_path / "model.npz"
    result = CliRunner().invoke(app, ["references", str(corpus(tmp_path)), "-o", str(model)])
    assert result.exit_code == 0
    entry = "Gil EF, Ray D. Growth of reeds in slow rivers. Water Res. 2019;88:12-19."
    [found] = parse_references([entry], Crf(load_model(model, KIND), TEMPLATES))
    assert (found.title, found.year, found.volume) == ("Growth of reeds in slow rivers", 2019, "88")
