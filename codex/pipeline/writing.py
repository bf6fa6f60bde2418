"""Writing files so that nobody ever sees half of one."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from codex.errors import OutputError


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write each beside its place, and move them in, in order, once all are whole."""
    drafts = {path: path.with_name(f".codex-{os.urandom(6).hex()}.part") for path in files}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(files[path])
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise OutputError(
            f"{path} cannot be written ({error.strerror})", "make room, or choose another place"
        ) from error
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
