"""The two steps of a grid, on one array or on Dask's blocks."""

import functools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyeto import _core

_BLOCK_BYTES = 32 << 20


@dataclass
class Plan:
    """Goes to Dask's workers as the arguments from which each makes its own."""

    arguments: tuple[Any, ...]
    threads: int | None

    @functools.cached_property
    def core(self) -> _core.GridPlan:
        return _core.GridPlan(*self.arguments)

    def __getstate__(self) -> dict[str, Any]:
        return {"arguments": self.arguments, "threads": self.threads}

    def tally(self, values: NDArray[Any], first: int, end: int) -> NDArray[np.float32]:
        """From time, row and column to row, column and the tally of the years from `first` to before `end`."""
        flat = np.ascontiguousarray(values, "f4" if values.dtype == "f4" else "f8").ravel()
        return self.core.tally(flat, first, end, self.threads).reshape(*values.shape[1:], -1)

    def design(self, tally: NDArray[np.float32]) -> NDArray[np.float32]:
        rows, columns = tally.shape[:2]
        return self.core.design(tally.ravel(), rows, columns, self.threads).reshape(rows, columns, -1)

    def _groups(self, length: int) -> Iterator[tuple[int, int]]:
        """Runs of whole years that are at least so long, but for the last."""
        first = 0
        for end in range(1, self.core.years + 1):
            start, stop = self.core.inputs(first, end)
            if stop - start >= length or end == self.core.years:
                yield first, end
                first = end

    def lazy_design(self, values: Any) -> Any:
        """Years are tallied apart, so a grid that is stored time after time is never shuffled as a whole."""
        import dask.array as da

        core, (rows, columns) = self.core, values.shape[1:]
        groups = [(first, end, slice(*core.inputs(first, end))) for first, end in self._groups(values.chunksize[0])]
        cells = _BLOCK_BYTES // (values.itemsize * max(times.stop - times.start for *_, times in groups))
        width = min(values.chunksize[2], max(cells, 1))
        across = (min(values.chunksize[1], max(cells // width, 1)), width)
        tallies = []
        for first, end, times in groups:
            part = values[times].rechunk((-1, *across), method="tasks")
            tally = functools.partial(self.tally, first=first, end=end)
            size = {"k": (end - first) * core.tally_width}
            meta = np.empty((0, 0, 0), "f4")
            tallies.append(
                da.blockwise(tally, "yxk", part, "tyx", new_axes=size, concatenate=True, meta=meta, token="tally")
            )

        side = math.isqrt(_BLOCK_BYTES // (4 * max(core.years * core.tally_width, core.design_width)))
        block = tuple(
            min(size, max(min(own, side), 8 * core.halo, 1))
            for size, own in zip((rows, columns), values.chunksize[1:], strict=True)
        )
        depth = {0: min(core.halo, rows), 1: min(core.halo, columns), 2: 0}
        padded = da.overlap.overlap(
            da.concatenate(tallies, axis=2).rechunk((*block, -1), method="tasks"), depth, "none"
        )
        design = padded.map_blocks(
            self.design, chunks=(*padded.chunks[:2], (core.design_width,)), meta=meta, token="design"
        )
        return da.overlap.trim_internal(design, depth, "none").rechunk((*block, -1), method="tasks")
