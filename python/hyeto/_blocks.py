"""The two steps of a grid, on one array or on Dask's blocks.

The first step makes a tally: each cell's largest depths, year by year. The second turns that into a design: each
cell's status, usable years and design depths. Both run over row, column and a cell's numbers.
"""

import functools
import math
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hyeto import _core
from hyeto._cf import RainVariable

# Dask is optional, so its type cannot be named.
DaskArray: TypeAlias = Any

# A block should hold about so many bytes at most.
_BLOCK_BYTES = 32 << 20
# The bytes of one number of a tally or a design.
_NUMBER_BYTES = 4
# A block is at least so many halos wide, since the cells of its halo are estimated twice.
_HALOS_IN_BLOCK = 8
# This tells Dask the type and the dimensions of a tally or a design.
_EMPTY_BLOCK = np.empty((0, 0, 0), "float32")


@dataclass
class _YearGroup:
    """The years from `first` to before `end`, which are tallied together, and the times that they need."""

    first: int
    end: int
    times: slice

    @property
    def length(self) -> int:
        """Counts the times."""
        return int(self.times.stop - self.times.start)


@dataclass
class Plan:
    """What all the cells of one grid share, in a form that can be sent to Dask's workers."""

    rain: RainVariable
    keywords: dict[str, Any]
    conversion: dict[str, Any]
    threads: int | None

    @functools.cached_property
    def core(self) -> _core.GridPlan:
        """Makes the compiled plan, once in each process."""
        return _core.GridPlan(self.rain, self.keywords, self.conversion)

    def __getstate__(self) -> dict[str, Any]:
        """Leaves the compiled plan out of a pickle, so that each worker makes its own."""
        return {"rain": self.rain, "keywords": self.keywords, "conversion": self.conversion, "threads": self.threads}

    def tally(self, values: NDArray[Any], first: int, end: int) -> NDArray[np.float32]:
        """Tallies the years from `first` to before `end`, from values over time, row and column."""
        precision = "float32" if values.dtype == "float32" else "float64"
        flat = np.ascontiguousarray(values, precision).ravel()
        _, rows, columns = values.shape
        return self.core.tally(flat, first, end, self.threads).reshape(rows, columns, -1)

    def design(self, tally: NDArray[np.float32]) -> NDArray[np.float32]:
        """Designs a block of cells from its tally of all years."""
        rows, columns, _ = tally.shape
        return self.core.design(tally.ravel(), rows, columns, self.threads).reshape(rows, columns, -1)

    def design_now(self, values: NDArray[Any]) -> NDArray[np.float32]:
        """Takes values over time, row and column through both steps."""
        return self.design(self.tally(values, 0, self.core.years))

    def design_lazily(self, values: DaskArray) -> DaskArray:
        """Lays both steps out as Dask's tasks. Each block is designed with a halo, which is then cut off."""
        import dask.array as da

        _, rows, columns = values.shape
        chunks = self._design_chunks(values)
        tally = self._lazy_tally(values).rechunk(chunks, method="tasks")
        halo_by_axis = {0: min(self.core.halo, rows), 1: min(self.core.halo, columns), 2: 0}
        with_halo = da.overlap.overlap(tally, halo_by_axis, "none")
        row_chunks, column_chunks, _ = with_halo.chunks
        design = with_halo.map_blocks(
            self.design,
            chunks=(row_chunks, column_chunks, (self.core.design_width,)),
            meta=_EMPTY_BLOCK,
            token="design",
        )
        return da.overlap.trim_internal(design, halo_by_axis, "none").rechunk(chunks, method="tasks")

    def _lazy_tally(self, values: DaskArray) -> DaskArray:
        """Tallies each group of years apart, so that a grid stored time after time is never shuffled as a whole."""
        import dask.array as da

        times_in_chunk, _, _ = values.chunksize
        groups = self._year_groups(times_in_chunk)
        chunks = _tally_chunks(values, max(group.length for group in groups))
        tallies = []
        for group in groups:
            # The letters name the axes: time, row and column go in, and row, column and number come out.
            tally = da.blockwise(
                functools.partial(self.tally, first=group.first, end=group.end),
                "yxk",
                values[group.times].rechunk(chunks, method="tasks"),
                "tyx",
                new_axes={"k": (group.end - group.first) * self.core.tally_width},
                concatenate=True,
                meta=_EMPTY_BLOCK,
                token="tally",
            )
            tallies.append(tally)
        return da.concatenate(tallies, axis=2)

    def _year_groups(self, least_times: int) -> list[_YearGroup]:
        """Splits the years into runs that each have at least so many times, except perhaps the last."""
        groups = []
        first = 0
        for end in range(1, self.core.years + 1):
            group = _YearGroup(first, end, slice(*self.core.inputs(first, end)))
            if group.length >= least_times or end == self.core.years:
                groups.append(group)
                first = end
        return groups

    def _design_chunks(self, values: DaskArray) -> tuple[int, int, int]:
        """Chooses the rows, columns and numbers of a block to design. -1 stands for all the numbers."""
        numbers_per_cell = max(self.core.years * self.core.tally_width, self.core.design_width)
        longest_side = math.isqrt(_BLOCK_BYTES // (_NUMBER_BYTES * numbers_per_cell))
        shortest_side = max(_HALOS_IN_BLOCK * self.core.halo, 1)
        _, rows, columns = values.shape
        _, rows_in_chunk, columns_in_chunk = values.chunksize
        height = max(min(rows_in_chunk, longest_side), shortest_side)
        width = max(min(columns_in_chunk, longest_side), shortest_side)
        return min(rows, height), min(columns, width), -1


def _tally_chunks(values: DaskArray, times: int) -> tuple[int, int, int]:
    """Chooses the times, rows and columns of a block to tally. -1 stands for all of so many times."""
    cells = _BLOCK_BYTES // (values.itemsize * times)
    _, rows_in_chunk, columns_in_chunk = values.chunksize
    width = min(columns_in_chunk, max(cells, 1))
    height = min(rows_in_chunk, max(cells // width, 1))
    return -1, height, width
