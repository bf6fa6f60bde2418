"""A folder of papers, or a single one. Sub-folders are its collections."""

import os
from collections.abc import Iterator

from codex.errors import InputError
from codex.library.sources import Complain, Source
from codex.library.sources.entry import Entry, tidy_all
from codex.pipeline.inputs import name_of, search


def read(source: Source, complain: Complain) -> Iterator[Entry]:
    if not os.path.isdir(source.path):
        yield Entry(name_of(source.path), [source.path])
        return
    if next(search(source.path, None), None) is None:
        # Not an empty list: a drive that is not mounted looks like this, and its papers stay.
        raise InputError("the folder holds no PDF or .txt file", "check the path")
    depth = len(source.path.parts)
    for path in search(source.path, None):
        key = os.fsencode("/".join(path.parts[depth:])).decode(errors="replace")
        yield Entry(key, [path], collections=tidy_all([key.rpartition("/")[0]]))
