"""A row for each paper: CSV and Parquet."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, BinaryIO

from codex.errors import UsageError
from codex.export.delimited import inert
from codex.library.catalogue import cites, labels_of
from codex.library.search import Hit
from codex.library.store import Store

ROWS_PER_GROUP = 5000
COLUMNS = {
    "id": "int64",
    **dict.fromkeys(("citation_key", "title"), "string"),
    "authors": "list of string",
    "year": "int64",
    **dict.fromkeys(("journal", "volume", "issue", "first_page", "last_page", "doi"), "string"),
    "abstract": "string",
    **dict.fromkeys(("collections", "tags", "entities"), "list of string"),
    "cites": "list of int64",
    **dict.fromkeys(("path", "sha256", "status", "error"), "string"),
    "score": "double",
    "page": "int64",
    **dict.fromkeys(("section", "snippet"), "string"),
}


def rows(store: Store, hits: Iterable[Hit]) -> Iterator[dict[str, Any]]:
    for hit in hits:
        paper = hit.paper.id
        entities = store.execute(
            "SELECT label FROM mentions WHERE paper = ? GROUP BY 1 ORDER BY sum(count) DESC, 1",
            (paper,),
        )
        row = {
            **store.execute("SELECT * FROM papers WHERE id = ?", (paper,)).fetchone(),
            **hit.as_dict(),
            "collections": labels_of(store, paper, "collection"),
            "tags": labels_of(store, paper, "tag"),
            "entities": [label for (label,) in entities],
            "cites": cites(store, paper),
        }
        yield {name: row[name] for name in COLUMNS}


def write_csv(store: Store, hits: Iterable[Hit], output: BinaryIO) -> None:
    text = io.TextIOWrapper(output, "utf-8", newline="")
    try:
        writer = csv.writer(text)
        writer.writerow(COLUMNS)
        writer.writerows(map(field, row.values()) for row in rows(store, hits))
    finally:
        text.detach()


def field(value: object) -> object:
    if isinstance(value, list):
        value = "; ".join(map(str, value))
    return inert(value) if isinstance(value, str) else value


def write_parquet(store: Store, hits: Iterable[Hit], output: BinaryIO) -> None:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetWriter
    except ImportError as error:
        raise UsageError(
            "Parquet needs pyarrow", "install the extra: codex-sci[parquet]"
        ) from error

    def arrow_type(name: str) -> Any:
        is_list, _, item = name.rpartition(" ")
        return pyarrow.list_(arrow_type(item)) if is_list else pyarrow.type_for_alias(item)

    schema = pyarrow.schema([(name, arrow_type(kind)) for name, kind in COLUMNS.items()])
    remaining = rows(store, hits)
    with ParquetWriter(output, schema) as writer:
        while group := list(islice(remaining, ROWS_PER_GROUP)):
            writer.write_table(pyarrow.Table.from_pylist(group, schema))
