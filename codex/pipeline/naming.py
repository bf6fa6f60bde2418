"""A different output name for each input."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import count, takewhile
from pathlib import Path

from codex.pipeline.inputs import Found


def output_stems(inputs: Sequence[Found]) -> list[Path]:
    """Each input's path under the output folder, without an ending.

    Inputs that would share one are told apart by what differs, their folder or their ending,
    so that a name does not depend on the order in which they were given.
    """
    stems = [found.relative.parent / found.relative.stem for found in inputs]
    sharing = defaultdict(list)
    for position, stem in enumerate(stems):
        sharing[as_disks_compare(stem)].append(position)
    taken = set(sharing)
    for group in sharing.values():
        if len(group) == 1:
            continue
        paths = [Path(os.path.abspath(inputs[position].path)) for position in group]
        for position, name in zip(group, telling_names(paths), strict=True):
            stems[position] = first_free(stems[position].with_name(name), taken)
            taken.add(as_disks_compare(stems[position]))
    return stems


def telling_names(paths: list[Path]) -> list[str]:
    """`2023-paper` and `2024-paper`, or `paper.pdf` and `paper.txt`."""
    folders = [path.parent.parts[1:] for path in paths]
    levels = map(set, zip(*folders, strict=False))
    shared = len(list(takewhile(lambda names: len(names) == 1, levels)))
    same_ending = len({path.suffix.lower() for path in paths}) == 1
    return [
        "-".join([*folder[shared : shared + 1], path.stem if same_ending else path.name])
        for folder, path in zip(folders, paths, strict=True)
    ]


def first_free(stem: Path, taken: set[str]) -> Path:
    numbered = (stem.with_name(f"{stem.name}-{n}") if n > 1 else stem for n in count(1))
    return next(path for path in numbered if as_disks_compare(path) not in taken)


def as_disks_compare(path: Path) -> str:
    """Most disks of Macs and Windows ignore case, and Macs' ignore how an accent is encoded."""
    return unicodedata.normalize("NFC", str(path)).casefold()
