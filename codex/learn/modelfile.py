"""The file that every model is stored in: named NumPy arrays and JSON metadata, in a zip.

It holds no code, so loading a stranger's model is safe, and equal models give equal bytes.
"""

import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codex.errors import UsageError

FORMAT_VERSION = 1
HEADER = "model.json"


@dataclass(frozen=True)
class Model:
    """`kind` names what can run the model, with a version to raise when its features change."""

    kind: str  # such as "entities/1"
    arrays: Mapping[str, NDArray[Any]]
    metadata: Mapping[str, Any] = field(default_factory=dict)


def save_model(model: Model, path: Path, *, packed: bool = True) -> None:
    """Large arrays that hardly shrink load several times as fast if they are not `packed`."""
    header = {"format": FORMAT_VERSION, "kind": model.kind, "metadata": dict(model.metadata)}
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(_member(HEADER), json.dumps(header, sort_keys=True))
        for name in sorted(model.arrays):
            with archive.open(_member(f"{name}.npy", packed), "w") as file:
                np.save(file, model.arrays[name], allow_pickle=False)


def load_model(path: Path, kind: str) -> Model:
    try:
        with zipfile.ZipFile(path) as archive:
            header = json.loads(archive.read(HEADER))
            if (header["format"], header["kind"]) != (FORMAT_VERSION, kind):
                raise UsageError(
                    f"{path} is a model of kind {header['kind']} in format {header['format']}, "
                    f"not {kind} in format {FORMAT_VERSION}",
                    "choose another model, or train it again with this version",
                )
            arrays = {
                name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name))
                for name in archive.namelist()
                if name != HEADER
            }
            return Model(kind, arrays, header["metadata"])
    except (OSError, KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise UsageError(
            f"{path} cannot be read as a model", "give a file written by `codex train`"
        ) from error


def _member(name: str, packed: bool = True) -> zipfile.ZipInfo:
    """An entry that records neither the time nor the system of its writing."""
    member = zipfile.ZipInfo(name)
    member.create_system = 3
    member.compress_type = zipfile.ZIP_DEFLATED if packed else zipfile.ZIP_STORED
    return member
