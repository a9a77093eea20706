"""From radar files or sweeps to pairs and rain."""

import functools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Unpack

import pandas as pd
import xarray as xr

from hyeto import _core
from hyeto._errors import tell
from hyeto._keywords import Duration, GaugeKeywords, PathLike, RadarKeywords, RunKeywords, as_json
from hyeto._result import LazyTable, Result
from hyeto._tables import Held, Records, Table
from hyeto.qpe._model import Model
from hyeto.qpe._sweeps import GATES, Sweep, from_xarray, to_dataset


class MatchKeywords(RadarKeywords, GaugeKeywords, total=False):
    elevation: float
    window: Duration
    tolerance: Duration
    lag: Duration


class ApplyKeywords(RadarKeywords, GaugeKeywords, RunKeywords, total=False):
    elevation: float
    law: str
    basin: PathLike
    gauges: Records
    stations: Table
    cell: float
    max_gap: Duration
    sweeps: bool | str


class RainResult(Result):
    """The result of `apply`. Each table is a DataFrame with the columns of the CSV file of its name, or None."""

    scans = LazyTable[pd.DataFrame]()
    basin = LazyTable[pd.DataFrame | None]()
    gauges = LazyTable[pd.DataFrame | None]()
    folder: Path
    """Where the files are. Without `out` it is temporary, and goes with this result."""

    def __init__(self, folder: Path, notices: list[str], held: Held) -> None:
        self.folder, self.notices, self._held = folder, notices, held

    @functools.cached_property
    def rain(self) -> xr.Dataset:
        """`rain_mm_h` over time, lat and lon and, from two scans on, `total_mm`. NaN is not seen, and is not dry."""
        path = self.folder / "rain.nc"
        return xr.open_dataset(path) if self._held.folder is None else xr.load_dataset(path)

    def write(self, folder: PathLike) -> None:
        """Writes the folder of `hyeto qpe apply`."""
        _core.copy_results(self.folder, folder)

    def _csv(self, name: str) -> bytes | None:
        return (self.folder / name).read_bytes() if (self.folder / name).exists() else None

    def _overview(self) -> tuple[str, pd.DataFrame]:
        return "Rain from radar, scan by scan", self.scans.set_index("time").iloc[:, :7].round(2)


def _listed(radar: Any) -> list[Any]:
    return [radar] if isinstance(radar, str | os.PathLike | Sweep) else list(radar)


def match(
    radar: PathLike | Iterable[PathLike],
    gauges: Records,
    stations: Table | None = None,
    **options: Unpack[MatchKeywords],
) -> pd.DataFrame:
    """Pairs of corrected moments and a gauge's rain_mm_h, ready for `train`: the table of `hyeto qpe match`.

    `gauges` are as for `hyeto.idf`. Their times need a zone, of their own or from `timezone`.
    """
    held, keywords = Held(), {**options, "stations": stations, "files": _listed(radar)}
    keywords["gauges"] = held.records("gauges", gauges, keywords)
    return held.printed("match", keywords)


def apply(
    radar: PathLike | Sweep | Iterable[PathLike] | Iterable[Sweep] | None = None,
    model: Model | PathLike | None = None,
    *,
    out: PathLike | None = None,
    **options: Unpack[ApplyKeywords],
) -> RainResult:
    """Rain rates in mm/h on a map, and their total in mm, from one radar's files or from sweeps that xradar opened.

    Without a model it uses `law`, by default a blend of published ones. Heights and `cell` are in kilometres, and
    offsets in decibels. The other keywords are the options of `hyeto qpe apply`.
    """
    held, scratch, keywords = Held(), Held(), dict[str, Any](options)
    if isinstance(model, Model):
        model.save(held.path("model.json"))
        model = held.path("model.json")
    folder = scratch.path("rain") if out is None else Path(out).absolute()
    keywords |= {"model": model, "out": folder, "gauges": held.records("gauges", options.get("gauges"), keywords)}
    given = None if radar is None else _listed(radar)
    if given and all(isinstance(own, Sweep) for own in given):
        sweeps = [from_xarray(own, keywords) for own in given]
        notices = tell(_core.apply_to_sweeps(sweeps, as_json({**keywords, "held": held.folder})).notices)
    else:
        notices = held.run("apply", {**keywords, "files": given})[1]
    return RainResult(folder, notices, scratch)


def rain(
    sweep: PathLike | Sweep,
    model: Model | PathLike | None = None,
    *,
    law: str | None = None,
    column: Mapping[str, str] | None = None,
    threads: int | None = None,
    **options: Unpack[RadarKeywords],
) -> xr.Dataset:
    """One sweep, or a file's lowest, with the corrected DBZH, ZDR and PHIDP, and KDP and RATE at each gate.

    RATE is in mm/h: 0 where it is dry, and NaN where the radar cannot tell. RATE_SOURCE says which law gave it. The
    keywords are as for `apply`.
    """
    reading = {"column": column, "threads": threads}
    measured = (
        from_xarray(sweep, reading) if isinstance(sweep, Sweep) else _core.Sweep.read(sweep, None, as_json(reading))
    )
    trained = None if model is None else (model if isinstance(model, Model) else Model.load(model))._core
    corrected, rates, sources, names, notices = measured.rain(
        trained, as_json({**options, "law": law, "threads": threads})
    )
    result = to_dataset(corrected).drop_vars("no_echo")
    shape, meanings = result["DBZH"].shape, " ".join(name.replace(" ", "_") for name in names)
    result["RATE"] = (GATES, rates.reshape(shape), {"units": "mm/h"})
    result["RATE_SOURCE"] = (
        GATES,
        sources.reshape(shape),
        {"flag_values": list(range(len(names))), "flag_meanings": meanings},
    )
    return result.assign_attrs(notices="\n".join(tell(notices)))
