"""The public corpora of entities and relations, each from its folder as it is distributed."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

from lxml import etree

from codex.corpora.annotated import Annotation, Statement, Text, retyped
from codex.corpora.archives import File, files_named
from codex.corpora.brat import parse_brat
from codex.corpora.conll import parse_conll
from codex.corpora.jsonl import parse_jsonl
from codex.corpora.pubtator import Split, parse_pubtator, read_bc5cdr
from codex.entities.custom import type_name

CONLL_TYPES = {"per": "person", "org": "organisation", "loc": "location", "misc": "misc"}
BC5CDR_TYPES = {"chemical": "chemical", "disease": "disease", "cid": "induces"}
NCBI_CLASSES = ("specific_disease", "disease_class", "modifier", "composite_mention")
FUNDING_TYPES = {"funder": "funding", "grant_number": "grant_number", "individual": "person"} | {
    "institution": "organisation",
    "affiliation": "organisation",
}
SOMESCI_TYPES = {
    f"{kind}_{use}": "software"
    for kind in ("application", "plug_in", "operating_system", "programming_environment")
    for use in ("usage", "mention", "creation", "deposition")
} | {
    "version": "version",
    "release": "version",
    "url": "website",
    "license": "license",
    "developer": "organisation",
    "version_of": "has_version",
    "release_of": "has_version",
    "url_of": "has_url",
    "license_of": "has_license",
    "developer_of": "has_developer",
}


def read_genia(folder: Path, split: Split) -> list[Text]:
    """JNLPBA in stand-off form. It has no development set, so that is every tenth training text."""
    texts = parse_brat(files_named(folder, "test/*" if split == "test" else "train/*"))
    return _held_out(texts, split)


def read_side_effects(folder: Path, split: Split) -> list[Text]:
    """BC5CDR."""
    return retyped(read_bc5cdr(folder, split), BC5CDR_TYPES)


def read_ncbi(folder: Path, split: Split) -> list[Text]:
    name = f"NCBI{'develop' if split == 'dev' else split}set_corpus.txt"
    return retyped(parsed(parse_pubtator, folder, name), dict.fromkeys(NCBI_CLASSES, "disease"))


def read_conll2003(folder: Path, split: Split) -> list[Text]:
    name = {"train": "eng.train", "dev": "eng.testa", "test": "eng.testb"}[split]
    return retyped(parsed(parse_conll, folder, name), CONLL_TYPES)


def read_tdmsci(folder: Path, split: Split) -> list[Text]:
    """Every tenth training sentence is the development set."""
    name = "test_500_v2.conll" if split == "test" else "train_1500_v2.conll"
    types = {"task": "task", "dataset": "corpus", "metric": "performance"}
    return _held_out(retyped(parsed(parse_conll, folder, name), types), split)


def read_scierc(folder: Path, split: Split) -> list[Text]:
    return parsed(parse_jsonl, folder, f"{split}.json")


def read_somesci(folder: Path, split: Split) -> list[Text]:
    listing, *files = files_named(folder, "train_devel_test_split.json", "PMC*")
    wanted = set(json.loads(listing.text())["devel" if split == "dev" else split])
    texts = retyped([text for text in parse_brat(files) if text.id in wanted], SOMESCI_TYPES)
    for text in texts:  # the corpus has `version_of`, from the version to the software
        text.statements = [
            Statement(k, b, a) for k, a, b in text.statements if b.type == "software"
        ]
    return texts


def read_bionlp_rel(folder: Path, split: Split) -> list[Text]:
    """The test set's relations are not public, so `test` is the corpus's development set, and
    `dev` is every tenth training text."""
    texts = parse_brat(files_named(folder, "devel/PMID*" if split == "test" else "train/PMID*"))
    return _held_out(texts, split)


def read_funding(folder: Path, split: Split) -> list[Text]:
    """GROBID's acknowledgements and funding statements, which have their mentions as elements.

    One tenth is the test set and another the development set.
    """
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True)
    texts = []
    for file in files_named(folder, "corpus/*.xml"):
        for statement in etree.fromstring(file.data, parser).iter(
            "{*}funding", "{*}acknowledgment"
        ):
            text = Text(file.name, statement.text or "")
            for child in statement:
                start = len(text.text)
                text.text += "".join(map(str, child.itertext()))
                kind = type_name(etree.QName(child).localname)
                text.annotations.append(Annotation(start, len(text.text), kind))
                text.text += child.tail or ""
            texts.append(text)
    splits = {4: "dev", 9: "test"}
    chosen = [text for at, text in enumerate(texts) if splits.get(at % 10, "train") == split]
    return retyped(chosen, FUNDING_TYPES)


def read_measeval(folder: Path, split: Split) -> list[Text]:
    """Its quantities. The trial set is the development set."""
    part = {"train": "train", "dev": "trial", "test": "eval"}[split]
    files = files_named(folder, f"{part}/*.txt", f"{part}/*.tsv")
    texts: dict[str, Text] = {}
    for file in files:
        name = Path(file.name).stem
        if file.name.endswith(".txt"):
            texts[name] = Text(name, file.text())
            continue
        for row in (line.split("\t") for _, line in file.lines()):
            if row[2:3] == ["Quantity"]:
                texts[name].annotations.append(
                    Annotation(int(row[3]), int(row[4]), "numeric_value")
                )
    return list(texts.values())


def parsed(parse: Callable[[File], Iterable[Text]], folder: Path, *patterns: str) -> list[Text]:
    return [text for file in files_named(folder, *patterns) for text in parse(file)]


def _held_out(texts: list[Text], split: Split) -> list[Text]:
    if split == "test":
        return texts
    return [text for number, text in enumerate(texts) if (number % 10 == 9) == (split == "dev")]


READERS = {
    "genia": read_genia,
    "bc5cdr": read_side_effects,
    "ncbi": read_ncbi,
    "conll": read_conll2003,
    "tdmsci": read_tdmsci,
    "scierc": read_scierc,
    "somesci": read_somesci,
    "funding": read_funding,
    "measeval": read_measeval,
}
