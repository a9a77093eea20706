"""From radar files or sweeps to pairs and rain."""

import functools
import os
import shutil
import tempfile
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Unpack

import pandas as pd
import xarray as xr

from hyeto import _core
from hyeto._errors import tell
from hyeto._keywords import ApplyKeywords, MatchKeywords, RainKeywords
from hyeto._printed import printed_table
from hyeto._result import LazyTable, Result
from hyeto._sources import with_records
from hyeto._values import PathLike, Records, Table, plain
from hyeto.qpe._model import Model, model_source
from hyeto.qpe._sweeps import GATES, Sweep, from_xarray, to_dataset


class RainResult(Result):
    """The result of `apply`. Each table is a DataFrame with the columns of the CSV file of its name, or None."""

    scans = LazyTable[pd.DataFrame]()
    basin = LazyTable[pd.DataFrame | None]()
    gauges = LazyTable[pd.DataFrame | None]()
    folder: Path
    """Where the files are. Without `out` it is temporary, and goes with this result."""

    def __init__(self, out: PathLike | None) -> None:
        self._is_temporary = out is None
        if out is None:
            # The maps of a long series of scans would not fit in memory.
            self.folder = Path(tempfile.mkdtemp(prefix="hyeto-rain-"))
            weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)
        else:
            self.folder = Path(out).absolute()

    @functools.cached_property
    def rain(self) -> xr.Dataset:
        """`rain_mm_h` over time, lat and lon and, from two scans on, `total_mm`. NaN is not seen, and is not dry."""
        path = self.folder / "rain.nc"
        return xr.load_dataset(path) if self._is_temporary else xr.open_dataset(path)

    def write(self, folder: PathLike) -> None:
        """Writes the folder of `hyeto qpe apply`."""
        tell(_core.copy_results(self.folder, folder))

    def _csv(self, name: str) -> bytes | None:
        return (self.folder / name).read_bytes() if (self.folder / name).exists() else None

    def _overview(self) -> tuple[str, pd.DataFrame]:
        return "Rain from radar, scan by scan", self.scans.set_index("time").iloc[:, :7].round(2)


def _listed(radar: Any) -> list[Any]:
    """Makes a list of one path or sweep, or of several."""
    return [radar] if isinstance(radar, str | os.PathLike | Sweep) else list(radar)


def match(
    radar: PathLike | Iterable[PathLike],
    gauges: Records,
    stations: Table | None = None,
    **options: Unpack[MatchKeywords],
) -> pd.DataFrame:
    """Pairs corrected moments with each gauge's rain_mm_h, ready for `train`, as `hyeto qpe match` does.

    `gauges` are as for `hyeto.idf`. Their times need a zone, of their own or from `timezone`.
    """
    keywords = with_records({**options, "stations": stations, "files": _listed(radar)}, gauges, under="gauges")
    return printed_table(_core.match_gauges(plain(keywords)))


def apply(
    radar: PathLike | Sweep | Iterable[PathLike] | Iterable[Sweep] | None = None,
    model: Model | PathLike | None = None,
    *,
    out: PathLike | None = None,
    **options: Unpack[ApplyKeywords],
) -> RainResult:
    """Maps rain rates in mm/h and their total in mm, from one radar's files or from sweeps that xradar opened.

    Without a model it uses `law`, by default a blend of published ones. Heights and `cell` are in kilometres, and
    offsets in decibels. The other keywords are the options of `hyeto qpe apply`.
    """
    keywords = with_records({**options, "model": model_source(model)}, options.get("gauges"), under="gauges")
    inputs = [] if radar is None else _listed(radar)
    sweeps = []
    if inputs and all(isinstance(own, Sweep) for own in inputs):
        sweeps = [from_xarray(own, keywords) for own in inputs]
    elif radar is not None:
        keywords["files"] = inputs
    result = RainResult(out)
    result.notices = tell(_core.apply(plain(keywords), sweeps, result.folder))
    return result


def rain(sweep: PathLike | Sweep, model: Model | PathLike | None = None, **options: Unpack[RainKeywords]) -> xr.Dataset:
    """Corrects one sweep, or a file's lowest, and gives its DBZH, ZDR and PHIDP with KDP and RATE at each gate.

    RATE is in mm/h: 0 where it is dry, and NaN where the radar cannot tell. RATE_SOURCE says which law gave it. The
    keywords are as for `apply`.
    """
    keywords = dict[str, Any](options)
    reading = {"column": keywords.pop("column", None), "threads": keywords.get("threads")}
    if isinstance(sweep, Sweep):
        measured = from_xarray(sweep, reading)
    else:
        measured = _core.Sweep.read(sweep, None, plain(reading))
    if model is not None and not isinstance(model, Model):
        model = Model.load(model)
    found = measured.rain(None if model is None else model._core, plain(keywords))

    result = to_dataset(found.corrected).drop_vars("no_echo")
    shape = result["DBZH"].shape
    flags = {
        "flag_values": list(range(len(found.source_names))),
        "flag_meanings": " ".join(name.replace(" ", "_") for name in found.source_names),
    }
    result["RATE"] = (GATES, found.rates.reshape(shape), {"units": "mm/h"})
    result["RATE_SOURCE"] = (GATES, found.sources.reshape(shape), flags)
    return result.assign_attrs(notices="\n".join(tell(found.notices)))
