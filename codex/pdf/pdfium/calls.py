"""PDFium's functions applied to many items at once, with the loop in C.

pypdfium2's own prototypes convert every argument and release the interpreter lock, which costs
more than the calls themselves. These take their arguments as they are.
"""

import ctypes
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import cycle, islice
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import DTypeLike, NDArray

Handle = Any
"""An address as ctypes passes it on. It would cut one held in a plain int down to 32 bits."""


BATCH = 128  # calls; the pointers of so few stay in the processor's cache


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def handle(pointer: Any) -> Handle:
    return ctypes.c_void_p.from_param(pointer if isinstance(pointer, int) else address(pointer))


def numbers(values: NDArray[np.integer]) -> Sequence[int]:
    """Unlike a list, this makes each Python integer only for as long as its call takes."""
    return values.data


def each_handle(addresses: NDArray[np.integer]) -> Iterator[Handle]:
    return map(ctypes.c_void_p.from_param, numbers(addresses))


def handles(addresses: NDArray[np.integer]) -> list[Handle]:
    return list(each_handle(addresses))


@cache
def bare(name: str, returns: Any = ctypes.c_int) -> Callable[..., Any]:
    return ctypes.PYFUNCTYPE(returns)(address(getattr(raw, name)))


def results(name: str, *arguments: Iterable[Any], returns: Any = ctypes.c_int) -> NDArray[np.int64]:
    """What a function returns for each row of arguments."""
    return np.fromiter(map(bare(name, returns), *arguments), np.int64)


def addresses(name: str, *arguments: Iterable[Any]) -> NDArray[np.int64]:
    """The pointer that a function returns for each row of arguments; 0 for none."""
    return results(name, *arguments, returns=ctypes.c_ssize_t)


class Outputs:
    """Room for what a function writes through pointers: a row for each call, reused."""

    def __init__(self, dtype: DTypeLike, width: int, *, pointers: int) -> None:
        self._rows = np.zeros((BATCH, width), dtype)
        step, field = self._rows.strides
        starts = self._rows.ctypes.data + step * np.arange(BATCH)
        self._pointers = [handles(starts + field * column) for column in range(pointers)]

    def of(self, name: str, *arguments: Iterable[Any], rows: Sequence[Any]) -> NDArray[Any]:
        """Call `name(*arguments, row, *pointers)` for each row. A failed call leaves zeros."""
        written = np.empty((len(rows), self._rows.shape[1]), self._rows.dtype)
        calls = map(bare(name), *arguments, rows, *map(cycle, self._pointers))
        for start in range(0, len(rows), BATCH):
            batch = self._rows[: len(rows) - start]
            batch[:] = 0
            sum(islice(calls, BATCH))
            written[start : start + BATCH] = batch
        return written


RECTANGLES = Outputs(np.float32, 4, pointers=1)
BOUNDS = Outputs(np.float32, 4, pointers=4)
MATRICES = Outputs(np.float32, 6, pointers=1)
INKS = Outputs(np.float64, 4, pointers=4)
ORIGINS = Outputs(np.float64, 2, pointers=2)
POINTS = Outputs(np.float32, 2, pointers=2)
NUMBERS = Outputs(np.float32, 1, pointers=1)
COLOURS = Outputs(np.int32, 4, pointers=4)
MODES = Outputs(np.int32, 2, pointers=2)


def string(function: Callable[..., int], *arguments: Any) -> bytes:
    """The bytes from a function that first has to be asked how many there are."""
    buffer = ctypes.create_string_buffer(function(*arguments, None, 0))
    function(*arguments, buffer, len(buffer))
    return buffer.raw
