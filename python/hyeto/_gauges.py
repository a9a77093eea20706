"""Design rainfall from gauges."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

import pandas as pd
import xarray as xr
from numpy.typing import ArrayLike

from hyeto import _core
from hyeto._keywords import (
    AnalysisKeywords,
    GaugeKeywords,
    Numbers,
    PathLike,
    RunKeywords,
    TableKeywords,
    YearKeywords,
)
from hyeto._result import LazyTable, Result
from hyeto._tables import Held, Records, Table, filled


class MaximaKeywords(GaugeKeywords, YearKeywords, total=False):
    quality: Mapping[str, Any]
    inches: bool


class IdfKeywords(MaximaKeywords, AnalysisKeywords, RunKeywords, total=False):
    infill: str
    ml_check: bool | str
    at: str | Sequence[float] | Sequence[Sequence[float]]
    gp_parameters: int
    donors: Mapping[str, Any]


class ValidateKeywords(MaximaKeywords, total=False):
    return_periods: Numbers
    min_years: int
    splits: int
    max_stations: int
    config: PathLike
    seed: int


class IdfResult(Result):
    """The result of `idf`. Each table is a DataFrame with the columns of the CSV file of its name, or None if the
    run has none. `idf` is the design table: a row for each station, duration and return period."""

    idf = LazyTable[pd.DataFrame]()
    maxima = LazyTable[pd.DataFrame]()
    fits = LazyTable[pd.DataFrame]()
    parameters = LazyTable[pd.DataFrame]()
    station_summary = LazyTable[pd.DataFrame]()
    equations = LazyTable[pd.DataFrame | None]()
    infill = LazyTable[pd.DataFrame | None]()
    flags = LazyTable[pd.DataFrame | None]()
    trends = LazyTable[pd.DataFrame | None]()
    sites = LazyTable[pd.DataFrame | None]()
    distances = LazyTable[pd.DataFrame | None]()
    ranges = LazyTable[pd.DataFrame | None]()
    regions = LazyTable[pd.DataFrame | None]()
    discordancy = LazyTable[pd.DataFrame | None]()
    ml_check = LazyTable[pd.DataFrame | None]()
    ml_cells = LazyTable[pd.DataFrame | None]()
    ml_values = LazyTable[pd.DataFrame | None]()

    def __init__(self, outcome: _core.Outcome, notices: list[str], held: Held) -> None:
        self._outcome, self.notices, self._held = outcome, notices, held

    def write(self, folder: PathLike) -> None:
        """Writes the folder of `hyeto idf`. Input that was in memory goes to `input/` there."""
        self._outcome.write(folder)

    def _csv(self, name: str) -> bytes | None:
        return self._outcome.table(name)

    def _overview(self) -> tuple[str, pd.DataFrame]:
        depths = self.idf.pivot(
            index=["station", "duration_min", "basis"], columns="return_period_yr", values="depth_mm"
        )
        return f"Design depths in mm, by the method {self.idf.method[0]}", depths.round(1)


def idf(
    records: Records | None = None,
    stations: Table | None = None,
    *,
    out: PathLike | None = None,
    **options: Unpack[IdfKeywords],
) -> IdfResult:
    """Design rainfall tables with 95% intervals, from records or annual maxima.

    `records` are files or folders, a DataFrame laid out as such a file is (its index may hold the times or years), a
    Series, or a DataArray over time and station. Values are millimetres unless their names, their attributes or
    `units` say otherwise, and NaN is missing. `stations` has id, lat and lon in degrees, and optionally elev_m. With
    `out`, the folder is written at once.

    The other keywords are the options of `hyeto idf`, such as `method="gev:lmom"`, `durations=["1h", "24h"]`,
    `return_periods=[10, 100]`, `subdaily="power:0.4"` and `at=(lat, lon)`.
    """
    held, keywords = Held(), {**options, "stations": stations}
    keywords["files"] = held.records("records", records, keywords)
    result = IdfResult(*held.run("idf", keywords), held)
    if out is not None:
        result.write(out)
    return result


def _printed(workflow: str, records: Records | None, keywords: dict[str, Any]) -> pd.DataFrame:
    held = Held()
    keywords["files"] = held.records("records", records, keywords)
    return held.printed(workflow, keywords)


def annual_maxima(records: Records, stations: Table | None = None, **options: Unpack[MaximaKeywords]) -> pd.DataFrame:
    """Each year's largest depth in millimetres, as measured: the table of `hyeto maxima`. The input is as for `idf`."""
    return _printed("maxima", records, {**options, "stations": stations})


def validate(
    records: Records | None = None, stations: Table | None = None, **options: Unpack[ValidateKeywords]
) -> pd.DataFrame:
    """Each method's skill on years that it has not seen: the table of `hyeto validate`. The input is as for `idf`."""
    return _printed("validate", records, {**options, "stations": stations})


def inspect(records: Records, stations: Table | None = None, **options: Unpack[GaugeKeywords]) -> str:
    """What is understood of gauge records or radar files, in the words of `hyeto inspect`."""
    held, keywords = Held(), {**options, "stations": stations}
    keywords["files"] = held.records("records", records, keywords)
    text = (held.run("inspect", keywords)[0].table() or b"").decode()
    return text.replace(str(held.folder / "records.csv"), "records") if held.folder else text


def fit(
    samples: Table | ArrayLike,
    *,
    family: str | Iterable[str] | None = None,
    estimator: str | None = None,
    threshold: float | None = None,
    **options: Unpack[TableKeywords],
) -> pd.DataFrame:
    """Fits and ranks distributions on each column but the year: the table of `hyeto fit`, best first.

    NaN is missing. Location and scale are in the samples' unit, and the shape of the GEV and GP is xi, which is
    positive for a heavy tail. With `threshold`, the excesses over it are fitted.
    """
    held = Held()
    if isinstance(samples, xr.DataArray):
        samples = samples.to_pandas()
    if isinstance(samples, pd.Series):
        samples = samples.to_frame("value" if samples.name is None else samples.name)
    if not isinstance(samples, str | os.PathLike | pd.DataFrame):
        values = filled(samples)
        samples = pd.DataFrame(values).add_prefix("sample_") if values.ndim > 1 else pd.DataFrame({"value": values})
    if isinstance(samples, pd.DataFrame) and samples.index.nlevels == 1:
        samples = held.columns("samples", samples)
    file = held.table("samples", samples)
    return held.printed(
        "fit", {**options, "file": file, "family": family, "estimator": estimator, "threshold": threshold}
    )
