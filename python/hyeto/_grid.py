"""Design rainfall for every cell of a grid."""

import contextlib
import filecmp
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd
import xarray as xr

from hyeto import _core
from hyeto._errors import FileError, tell
from hyeto._grid_arrays import design_of_dataset
from hyeto._keywords import GridKeywords
from hyeto._sources import netcdf_source
from hyeto._values import PathLike, plain


def grid(
    rain: xr.DataArray | xr.Dataset | PathLike | Iterable[PathLike] | None = None,
    *,
    out: PathLike | None = None,
    **options: Unpack[GridKeywords],
) -> xr.Dataset:
    """Finds design depths in millimetres for every cell, from a series or annual maxima over time and two dimensions.

    The Dataset is that of design.nc: `depth_mm`, `lower_mm` and `upper_mm` over `duration_min`, `return_period_yr`
    and space, with each cell's `status` and usable `years`. The unit comes from the attribute `units`, or else from
    the keyword. The other keywords are the options of `hyeto grid`.

    On a Dask array a sample of cells is checked at once. The result is lazy, and does not depend on the chunks. With
    paths or with `out`, the work is done at once, and `out` gets the folder of the command. An array is then saved
    under `input/` in that folder, so that its run.toml repeats the run.
    """
    keywords: dict[str, Any] = dict(options)
    if isinstance(rain, np.ndarray | pd.DataFrame):
        raise TypeError("rain must be paths, or a DataArray or Dataset, which gives its times and unit")
    if isinstance(rain, xr.DataArray):
        rain = rain.to_dataset(name=rain.name or "rain")

    if isinstance(rain, xr.Dataset):
        return design_of_dataset(rain, keywords) if out is None else _run_on_dataset(rain, out, keywords)
    if out is not None:
        return _run(rain, out, keywords)
    with tempfile.TemporaryDirectory(prefix="hyeto-grid-") as scratch:
        return _run(rain, scratch, {**keywords, "report": "none"})


def _run(files: Any, out: PathLike, keywords: dict[str, Any]) -> xr.Dataset:
    """Runs the command's workflow on paths or a source, and loads its design.nc."""
    return _load(out, _write_results(files, out, keywords))


def _run_on_dataset(dataset: xr.Dataset, out: PathLike, keywords: dict[str, Any]) -> xr.Dataset:
    """Runs the command's workflow on a Dataset. One with Dask arrays may not fit in memory, so it goes by a file."""
    if not any(variable.chunks for variable in dataset.variables.values()):
        return _run(netcdf_source("rain.nc", dataset), out, keywords)
    with _saved_input(dataset, Path(out)) as path:
        notices = _write_results(path, out, keywords)
    return _load(out, notices)


def _write_results(files: Any, out: PathLike, keywords: dict[str, Any]) -> list[_core.Notice]:
    """Writes the folder of results, and returns the run's notices."""
    return _core.grid(plain({**keywords, "files": files}), out)


def _load(out: PathLike, notices: list[_core.Notice]) -> xr.Dataset:
    """Raises a run's warnings, and loads its design.nc with all its notices as an attribute."""
    texts = tell(notices)
    return xr.load_dataset(Path(out) / "design.nc").assign_attrs(notices="\n".join(texts))


@contextlib.contextmanager
def _saved_input(dataset: xr.Dataset, out: Path) -> Iterator[Path]:
    """Streams a Dataset to `input/rain-TOKEN.nc` in the folder. If the run fails, what this added is removed."""
    from dask.base import tokenize

    folder = out / "input"
    with contextlib.ExitStack() as undo:
        _create_folder(folder, undo)
        # The file gets its name only when it is whole.
        with tempfile.TemporaryDirectory(prefix=".rain-", dir=folder) as scratch:
            written = Path(scratch) / "rain.nc"
            dataset.to_netcdf(written)
            path = _path_for(written, folder, f"rain-{tokenize(dataset)}")
            if not path.exists():
                written.rename(path)
                undo.callback(path.unlink, missing_ok=True)
        yield path
        undo.pop_all()


def _create_folder(folder: Path, undo: contextlib.ExitStack) -> None:
    """Creates a folder and its missing parents, and has `undo` remove those again if they are empty."""
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    for path in reversed(missing):
        undo.callback(_remove_if_empty, path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as cause:
        error = FileError(f"{folder}: cannot be written: {cause.strerror}. Choose another `out=`.")
        error.path = folder
        raise error from cause


def _remove_if_empty(folder: Path) -> None:
    """Removes a folder, unless something is in it."""
    with contextlib.suppress(OSError):
        folder.rmdir()


def _path_for(written: Path, folder: Path, stem: str) -> Path:
    """Finds a name in the folder that is free, or whose file has the same bytes as the one just written.

    Dask's token names how an array is made, so it stays the same if a store that it reads has changed.
    """
    path = folder / f"{stem}.nc"
    number = 1
    while path.exists() and not filecmp.cmp(path, written, shallow=False):
        number += 1
        path = folder / f"{stem}-{number}.nc"
    return path
