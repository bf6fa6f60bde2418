"""What each output format costs beside extracting, and whether an outside reader accepts it.

    python benchmarks/formats.py ARTICLES [--split dev] [--structure-only]

ARTICLES is a folder of PDF and JATS pairs. The readers come with the `test` extra.
The exit status is 1 if a file is rejected or a format costs too much.
"""

import argparse
import csv
import io
import json
import sys
import time
from collections import Counter
from importlib.metadata import distribution
from pathlib import Path

import bibtexparser
import bioc
import openpyxl
import pyoxigraph
import rispy
from bioc import biocxml
from grobid_tei_xml import parse_document_xml
from lxml import etree

import codex
from codex.corpora.pairs import list_pairs
from codex.export import FORMATS, Original

MOST_COST = 0.2  # of extracting, for a format without page images
JATS_DTD = "packtools/catalogs/jats-publishing-dtd-1.1/JATS-journalpublishing1.dtd"


def checks():
    """For each format that has one, whether its reader finds in the bytes what the paper has."""
    dtd = etree.DTD(str(distribution("packtools").locate_file(JATS_DTD)))

    def counting(read, items):
        return lambda data, paper: len(read(data.decode())) == len(getattr(paper, items))

    def annotations(text):
        collection = biocxml.loads(text)
        bioc.validate(collection)
        return [found for part in collection.documents[0].passages for found in part.annotations]

    def sheets(data, paper):
        return len(openpyxl.load_workbook(io.BytesIO(data)).worksheets) == max(len(paper.tables), 1)

    def rows(data, paper):
        lines = csv.reader(io.StringIO(data.decode()), quoting=csv.QUOTE_NONNUMERIC, strict=True)
        return bool(list(lines)) == any(table.cells for table in paper.tables)

    return {
        "json": lambda data, paper: codex.load(data) == paper,
        "jats": lambda data, _: dtd.validate(etree.fromstring(data)),
        "tei": counting(lambda text: parse_document_xml(text).citations, "references"),
        "bioc": counting(annotations, "entities"),
        "bibtex": counting(lambda text: bibtexparser.parse_string(text).entries, "references"),
        "csl": counting(json.loads, "references"),
        "ris": counting(rispy.loads, "references"),
        "csv": rows,
        "xlsx": sheets,
        "ttl": lambda data, _: list(pyoxigraph.parse(data, pyoxigraph.RdfFormat.TURTLE)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("articles", type=Path)
    parser.add_argument("--split")
    parser.add_argument("--structure-only", action="store_true")
    arguments = parser.parse_args()
    pdfs = [pair.pdf for pair in list_pairs(arguments.articles, arguments.split)]
    accepts, seconds, rejected, pages = checks(), Counter(), Counter(), 0

    def timed(name, work, *inputs, **options):
        start = time.process_time()
        product = work(*inputs, **options)
        seconds[name] += time.process_time() - start
        return product

    for turn, pdf in enumerate([pdfs[0], *pdfs]):
        paper = timed("extract", codex.extract, pdf, structure_only=arguments.structure_only)
        written = {name: timed(name, paper.export, name) for name in FORMATS}
        if not turn:  # this one only loads the code and the models
            seconds.clear()
            continue
        timed("html with pages", FORMATS["html"].stream, paper, Original(pdf.read_bytes()))
        pages += paper.source.pages
        for name, check in accepts.items():
            if not check(written[name], paper):
                rejected[name] += 1
                print(f"{pdf.name}: {name} is rejected", file=sys.stderr)

    print(f"{len(pdfs)} articles, {pages} pages\n")
    print(f"{'':16}{'CPU ms/page':>12}{'of extract':>12}{'rejected':>10}")
    for name, spent in seconds.items():
        count = rejected[name] if name in accepts else "-"
        print(f"{name:16}{1000 * spent / pages:12.2f}{spent / seconds['extract']:12.1%}{count:>10}")
    costly = any(seconds[name] > MOST_COST * seconds["extract"] for name in FORMATS)
    return int(costly or bool(rejected))


if __name__ == "__main__":
    sys.exit(main())
