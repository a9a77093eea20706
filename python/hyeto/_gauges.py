"""Design rainfall from gauges."""

import os
from typing import Unpack

import pandas as pd
import xarray as xr
from numpy.typing import ArrayLike

from hyeto import _core
from hyeto._columns import columns_source
from hyeto._errors import tell
from hyeto._keywords import FitKeywords, IdfKeywords, InspectKeywords, MaximaKeywords, ValidateKeywords
from hyeto._printed import printed_table, printed_text
from hyeto._result import LazyTable, Result
from hyeto._sources import as_pandas, filled, table_source, with_records
from hyeto._values import PathLike, Records, Table, plain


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

    def __init__(self, run: _core.IdfRun) -> None:
        self._run = run
        self.notices = tell(run.notices)

    def write(self, folder: PathLike) -> None:
        """Writes the folder of `hyeto idf`. Input that was in memory goes to `input/` there."""
        tell(self._run.write(folder))

    def _csv(self, name: str) -> bytes | None:
        return self._run.table(name)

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
    """Finds design rainfall tables with 95% intervals, from records or annual maxima.

    `records` are files or folders, a DataFrame laid out as such a file is (its index may hold the times or years), a
    Series, or a DataArray over time and station. Values are millimetres unless their names, their attributes or
    `units` say otherwise, and NaN is missing. `stations` has id, lat and lon in degrees, and optionally elev_m. With
    `out`, the folder is written at once.

    The other keywords are the options of `hyeto idf`, such as `method="gev:lmom"`, `durations=["1h", "24h"]`,
    `return_periods=[10, 100]`, `subdaily="power:0.4"` and `at=(lat, lon)`.
    """
    keywords = with_records({**options, "stations": stations}, records)
    result = IdfResult(_core.idf(plain(keywords)))
    if out is not None:
        result.write(out)
    return result


def annual_maxima(records: Records, stations: Table | None = None, **options: Unpack[MaximaKeywords]) -> pd.DataFrame:
    """Finds each year's largest depth in millimetres, as `hyeto maxima` does. The input is as for `idf`."""
    keywords = with_records({**options, "stations": stations}, records)
    return printed_table(_core.maxima(plain(keywords)))


def validate(
    records: Records | None = None, stations: Table | None = None, **options: Unpack[ValidateKeywords]
) -> pd.DataFrame:
    """Scores each method on years that it has not seen, as `hyeto validate` does. The input is as for `idf`."""
    keywords = with_records({**options, "stations": stations}, records)
    return printed_table(_core.validate(plain(keywords)))


def inspect(records: Records, stations: Table | None = None, **options: Unpack[InspectKeywords]) -> str:
    """Says what is understood of gauge records or radar files, in the words of `hyeto inspect`."""
    keywords = with_records({**options, "stations": stations}, records)
    return printed_text(_core.inspect(plain(keywords)))


def fit(samples: Table | ArrayLike, **options: Unpack[FitKeywords]) -> pd.DataFrame:
    """Fits and ranks distributions on each column but the year, as `hyeto fit` does. The best comes first.

    NaN is missing. Location and scale are in the samples' unit, and the shape of the GEV and GP is xi, which is
    positive for a heavy tail. With `threshold`, the excesses over it are fitted.
    """
    return printed_table(_core.fit(plain({**options, "file": _samples_source(samples)})))


def _samples_source(samples: Table | ArrayLike) -> _core.Source | None:
    """Takes a path, a table, or an array with a sample in each column."""
    table = as_pandas(samples)
    if isinstance(table, xr.DataArray):
        table = table.to_pandas()
    if isinstance(table, pd.Series):
        table = table.to_frame("value" if table.name is None else table.name)
    if not isinstance(table, str | os.PathLike | pd.DataFrame):
        values = filled(table)
        table = pd.DataFrame(values).add_prefix("sample_") if values.ndim > 1 else pd.DataFrame({"value": values})
    # An index of one level only labels the rows. One of several may say which station each row is of.
    if isinstance(table, pd.DataFrame) and table.index.nlevels == 1:
        return columns_source("samples", table)
    return table_source("samples", table)
