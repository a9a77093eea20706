"""A grid's coordinate of time, turned back into the numbers that a NetCDF file would hold."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import NDArray

# NumPy's kinds of type for its own dates, and for objects. The dates of a model's calendar are objects.
_NUMPY_DATES = "M"
_MODEL_DATES = "O"


@dataclass
class EncodedTimes:
    """Times as numbers, with the two bounds of each if they are known."""

    values: NDArray[np.float64]
    units: str
    calendar: str
    bounds: NDArray[np.float64] | None
    units_of_bounds: str


def has_dates(variable: xr.Variable) -> bool:
    """Tells whether a variable holds dates, of NumPy or of a model's calendar."""
    is_model_index = isinstance(variable, xr.IndexVariable) and isinstance(variable.to_index(), xr.CFTimeIndex)
    return variable.dtype.kind == _NUMPY_DATES or is_model_index


def encoded(time: xr.DataArray, dataset: xr.Dataset) -> EncodedTimes:
    """Encodes the times, with their bounds if the Dataset has them."""
    times = _as_numbers(_without_zone(time), time.attrs)
    bounds = dataset.variables.get(_name_of_bounds(time))
    if bounds is None or bounds.ndim != 2 or bounds.sizes.get(time.name) != time.size:
        return times
    ends = _as_numbers(bounds.transpose(time.name, ...).values.ravel(), {**time.attrs, **bounds.attrs})
    return replace(times, bounds=ends.values, units_of_bounds=ends.units)


def _as_numbers(values: NDArray[Any], attributes: Mapping[Any, Any]) -> EncodedTimes:
    """Encodes dates. Numbers stay as they are, with the units and the calendar of their attributes."""
    if values.dtype.kind == _NUMPY_DATES:
        seconds = values.astype("datetime64[s]").view(np.int64).astype(np.float64)
        return EncodedTimes(seconds, "seconds since 1970-01-01", "proleptic_gregorian", None, "")
    if values.dtype.kind == _MODEL_DATES:
        first = values[0]
        seconds = np.array([(value - first) / datetime.timedelta(seconds=1) for value in values], "float64")
        return EncodedTimes(seconds, f"seconds since {first.strftime('%Y-%m-%d %H:%M:%S')}", first.calendar, None, "")
    units = attributes.get("units", "")
    return EncodedTimes(values.astype("float64"), units, attributes.get("calendar", ""), None, "")


def needs_lost_bounds(time: xr.DataArray, dataset: xr.Dataset) -> bool:
    """Tells whether the times name bounds that the Dataset lacks, and have a stamp at midnight.

    Without bounds, a stamp at midnight may start a step or end one. At the turn of the year, that decides in which
    year the step counts.
    """
    name = _name_of_bounds(time)
    if name is None or name in dataset.variables or time.dtype.kind not in (_NUMPY_DATES, _MODEL_DATES):
        return False
    is_midnight = (time.dt.hour == 0) & (time.dt.minute == 0)
    return bool(is_midnight.any())


def _name_of_bounds(time: xr.DataArray) -> Any:
    """Gives the name of the variable that holds the bounds of the times, or None."""
    return time.attrs.get("bounds", time.encoding.get("bounds"))


def _without_zone(time: xr.DataArray) -> NDArray[Any]:
    """Gives the times as a local clock shows them.

    Unless all are at midnight, the clock keeps its first offset from UTC, so that summer time breaks no step.
    """
    index = time.to_index()
    if not isinstance(index, pd.DatetimeIndex) or index.tz is None:
        return np.asarray(index)
    local = index.tz_localize(None)
    if (local == index.normalize().tz_localize(None)).all():
        # Daily values stay at local midnight, so that each keeps its date.
        return np.asarray(local)
    utc = index.tz_convert(None)
    first_offset = local[0] - utc[0]
    return np.asarray(utc + first_offset)
