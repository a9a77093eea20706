"""From radar files or sweeps to pairs and rain."""

import functools
import os
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Unpack

import pandas as pd
import xarray as xr

from hyeto import _core
from hyeto._errors import InputError, tell
from hyeto._keywords import ApplyKeywords, MatchKeywords, RainKeywords
from hyeto._printed import printed_table
from hyeto._result import LazyTable, Result
from hyeto._sources import with_records
from hyeto._values import PathLike, Records, Table, plain
from hyeto.qpe._held import HeldVolume
from hyeto.qpe._model import Model, model_source
from hyeto.qpe._pyart import Radar, sweeps_of_radar
from hyeto.qpe._sweeps import GATES, to_dataset
from hyeto.qpe._xradar import sweeps_of_xarray

Volume = xr.Dataset | xr.DataTree | Radar


class RainResult(Result):
    """The result of `apply`. Each table is a DataFrame with the columns of the CSV file of its name, or None."""

    scans = LazyTable[pd.DataFrame]()
    basin = LazyTable[pd.DataFrame | None]()
    basins = LazyTable[pd.DataFrame | None]()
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
    """Makes a list of one path or volume, or of several."""
    return [radar] if isinstance(radar, str | os.PathLike | Volume) else list(radar)


def _held(name: str, volume: Volume, keywords: Mapping[str, Any]) -> HeldVolume:
    """Describes the sweeps of an object of xradar or Py-ART."""
    if isinstance(volume, xr.Dataset | xr.DataTree):
        return HeldVolume(name, sweeps_of_xarray(volume, is_placed=keywords.get("position") is not None))
    return HeldVolume(name, sweeps_of_radar(volume))


def _flags(names: list[str]) -> dict[str, Any]:
    """Makes the attributes that give the meaning of a variable's codes."""
    meanings = " ".join(name.replace(" ", "_") for name in names)
    return {"flag_values": list(range(len(names))), "flag_meanings": meanings}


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
    radar: PathLike | Volume | Iterable[PathLike] | Iterable[Volume] | None = None,
    model: Model | PathLike | None = None,
    *,
    out: PathLike | None = None,
    **options: Unpack[ApplyKeywords],
) -> RainResult:
    """Maps rain rates in mm/h and their total in mm, from one radar's files or objects of xradar or Py-ART.

    Without a model it uses `law`, by default a blend of published ones. Heights and `cell` are in kilometres, and
    offsets in decibels. The other keywords are the options of `hyeto qpe apply`.
    """
    keywords = with_records({**options, "model": model_source(model)}, options.get("gauges"), under="gauges")
    inputs = [] if radar is None else _listed(radar)
    volumes = [_held(f"volume {index}", own, keywords) for index, own in enumerate(inputs) if isinstance(own, Volume)]
    if volumes and len(volumes) < len(inputs):
        raise InputError("files and objects in memory cannot be mixed. Give only the one or the other.")
    if radar is not None and not volumes:
        keywords["files"] = inputs
    result = RainResult(out)
    result.notices = tell(_core.apply(plain(keywords), volumes, result.folder))
    return result


def rain(
    sweep: PathLike | Volume, model: Model | PathLike | None = None, **options: Unpack[RainKeywords]
) -> xr.Dataset:
    """Corrects the lowest sweep of a file or an object, and gives its DBZH, ZDR and PHIDP with KDP and RATE.

    RATE is in mm/h: 0 where it is dry, and NaN where the radar cannot tell. RATE_SOURCE says which law gave it, QUALITY
    how far it can be trusted, and ECHO what the sweep itself shows. The other sweeps are used, and the keywords are,
    as for `apply`.
    """
    keywords = dict[str, Any](options)
    reading = {"column": keywords.pop("column", None)}
    radar = _held("the sweep", sweep, keywords) if isinstance(sweep, Volume) else sweep
    if model is not None and not isinstance(model, Model):
        model = Model.load(model)
    found = _core.rain(radar, None if model is None else model._core, plain(reading), plain(keywords))

    result = to_dataset(found.corrected).drop_vars("no_echo")
    shape = result["DBZH"].shape
    result["RATE"] = (GATES, found.rates.reshape(shape), {"units": "mm/h"})
    result["RATE_SOURCE"] = (GATES, found.sources.reshape(shape), _flags(found.source_names))
    result["QUALITY"] = (GATES, found.qualities.reshape(shape), {"units": "1"})
    result["ECHO"] = (GATES, found.echoes.reshape(shape), _flags(found.echo_names))
    return result.assign_attrs(notices="\n".join(tell(found.notices)))
