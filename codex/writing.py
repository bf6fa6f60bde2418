"""Writing files so that nobody ever sees half of one."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from codex.errors import OutputError


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write each beside its place, and move them in, in order, once all are whole."""
    with ExitStack() as stack:
        for path in reversed(list(files)):
            stack.enter_context(draft_of(path)).write_bytes(files[path])


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A file to write, which takes the path's place if nothing goes wrong."""
    draft = path.with_name(f".codex-{os.urandom(6).hex()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(path)
    except OSError as error:
        raise OutputError(
            f"{path} cannot be written ({error.strerror})", "make room, or choose another place"
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
