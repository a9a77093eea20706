"""Python's inputs as sources, which the command's own readers take without any temporary file."""

import os
from collections.abc import Mapping
from typing import Any

import netCDF4
import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import NDArray

from hyeto import _core
from hyeto._cf import RainVariable, decoded, header_of
from hyeto._columns import columns_source, with_index_as_columns
from hyeto._errors import InputError, tell
from hyeto._times import encoded
from hyeto._values import plain

# The coordinates of a DataArray that say where its stations are.
_PLACES = ["lat", "latitude", "lon", "longitude", "x_km", "y_km", "elev_m", "elevation", "altitude"]
# The keywords that bear on what the values of a DataArray are.
_OF_MEANING = ["units", "true_units", "input_duration", "trust"]
# So many times are enough to show the step of a DataArray.
_TIMES_SHOWN = 1000


def filled(values: Any) -> NDArray[np.float64]:
    """Makes an array of floats, with NaN for what is masked."""
    return np.asarray(np.ma.filled(np.ma.asarray(values, dtype="float64"), np.nan))


def as_pandas(value: Any) -> Any:
    """Turns a table of polars or pyarrow into a pandas DataFrame. Anything else stays as it is."""
    library = type(value).__module__.partition(".")[0]
    if library == "pyarrow" and hasattr(value, "column_names"):
        return value.to_pandas(date_as_object=False, integer_object_nulls=True)
    if library == "polars" and hasattr(value, "get_columns"):
        return pd.DataFrame({column.name: _polars_column(column) for column in value.get_columns()}, copy=False)
    return value


def _polars_column(column: Any) -> Any:
    """Converts a column of polars through NumPy, since its own `to_pandas` needs pyarrow."""
    if column.dtype.is_integer() and column.null_count() > 0:
        return pd.array(column.to_list(), dtype="Int64")
    zone = getattr(column.dtype, "time_zone", None)
    # NumPy has no zones, so polars gives it such times in UTC.
    return pd.DatetimeIndex(column.to_numpy(), tz="UTC").tz_convert(zone) if zone else column.to_numpy()


def table_source(name: str, table: Any) -> _core.Source | None:
    """Takes a path or a table in memory, which messages then call `name`. None stays None."""
    table = as_pandas(table)
    if table is None:
        return None
    if isinstance(table, str | os.PathLike):
        return _core.Source.of_path(table)
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"{name} must be a path or a DataFrame, not {type(table).__name__}")
    return columns_source(name, with_index_as_columns(table))


def netcdf_source(name: str, dataset: xr.Dataset) -> _core.Source:
    """Takes a Dataset as the NetCDF file that it would make, in memory."""
    file = netCDF4.Dataset(name, "w", memory=dataset.nbytes)
    dataset.compute().dump_to_store(xr.backends.NetCDF4DataStore(file))
    return _core.Source.of_bytes(name, bytes(file.close()))


def with_records(keywords: Mapping[str, Any], records: Any, *, under: str = "files") -> dict[str, Any]:
    """Adds gauges' records to the keywords, with what they say of themselves and the station table as sources."""
    keywords = dict(keywords)
    name = "records" if under == "files" else under
    records = as_pandas(records)
    if isinstance(records, xr.DataArray):
        records = _table_of_array(records, keywords)
    if isinstance(records, pd.Series):
        records = records.to_frame("rain" if records.name is None else records.name)
    if isinstance(records, np.ndarray | xr.Dataset | Mapping):
        raise TypeError(f"{name} must be paths, or a DataFrame, Series or DataArray with times or years")
    if isinstance(records, pd.DataFrame) and isinstance(records.index, pd.PeriodIndex):
        keywords.setdefault("stamp", "start")

    keywords["stations"] = table_source("stations", keywords.get("stations"))
    if records is None or isinstance(records, str | os.PathLike | pd.DataFrame):
        keywords[under] = table_source(name, records)
    else:
        keywords[under] = [table_source(f"{name}-{number}", part) for number, part in enumerate(records, 1)]
    return keywords


def _table_of_array(array: xr.DataArray, keywords: dict[str, Any]) -> pd.DataFrame:
    """Makes a column for each station, and adds the array's duration, unit and places to the keywords."""
    array = decoded(array)
    time_axes = [axis for axis in array.dims if axis in ("time", "year") or array[axis].dtype.kind == "M"]
    station_axes = [axis for axis in array.dims if axis not in time_axes]
    if len(station_axes) > 1:
        # A point that was selected from a grid keeps its dimensions of one value.
        array = array.squeeze([axis for axis in station_axes if array.sizes[axis] == 1])
        station_axes = [axis for axis in station_axes if axis in array.dims]
    if len(time_axes) != 1 or len(station_axes) > 1:
        raise InputError("a DataArray must run over time, or over time and station. Give a grid to hyeto.grid.")
    times = array.indexes[time_axes[0]]
    if isinstance(times, xr.CFTimeIndex):
        raise InputError("a gauge needs the standard calendar. Use convert_calendar, or hyeto.grid.")

    ids = [str(label) for label in array[station_axes[0]].values] if station_axes else [str(array.name or "rain")]
    places = {name: np.broadcast_to(np.ravel(array[name]), len(ids)) for name in _PLACES if name in array.coords}
    if len(places) > 1 and keywords.get("stations") is None:
        keywords["stations"] = pd.DataFrame({"id": ids, **places})
    series = _understood(array.transpose(*time_axes, *station_axes), keywords)
    if series["duration"] is not None:
        keywords.setdefault("input_duration", series["duration"])
    if "units" in array.attrs:
        keywords.setdefault("units", series["units"])
    if len(ids) == 1 and len(places) > 1 and times.dtype.kind == "M":
        # A heading such as `pr` names no station, so a column must tie the series to its place.
        return pd.DataFrame({"station": ids[0], "rain": series["values"]}, index=times)
    return pd.DataFrame(series["values"].reshape(-1, len(times)).T, index=times, columns=ids)


def _understood(array: xr.DataArray, keywords: dict[str, Any]) -> Mapping[str, Any]:
    """Applies the CF conventions to an array whose first dimension is time. Without a unit it is in millimetres."""
    time = array[array.dims[0]]
    shown = time[time.notnull()][:_TIMES_SHOWN]
    rain = RainVariable(header_of(array.name or "rain", array.variable), str(time.name), encoded(shown, xr.Dataset()))
    given = {name: keywords[name] for name in _OF_MEANING if keywords.get(name) is not None}
    if "units" not in array.attrs:
        given.setdefault("units", "mm")
    elif "units" in given:
        given.setdefault("true_units", given["units"])
    series = _core.understand_series(rain, np.ravel(array.values.T).astype("float64"), plain(given))
    tell(series["notices"])
    return series
