"""Arrays of xarray as the variables of a NetCDF file, so that the command's rules can understand them."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import xarray as xr

from hyeto._times import EncodedTimes, has_dates

# What NetCDF gives for an integer that was never written, in a variable without a `_FillValue`.
_UNWRITTEN = {"int16": -32767, "uint16": 65535, "int32": -2147483647}
# The attributes that xarray moves to the encoding when it opens a file.
_ENCODED = ("scale_factor", "add_offset", "bounds", "coordinates", "grid_mapping")


@dataclass
class Header:
    """A variable's name, dimensions and attributes, as its file would have them."""

    name: str
    sizes: list[tuple[str, int]]
    attributes: list[tuple[str, str | list[int] | list[float]]]
    holds_integers: bool


@dataclass
class RainVariable:
    """What an array says of its rain: its header, and the name and values of its times."""

    header: Header
    time_name: str
    times: EncodedTimes


def header_of(name: Hashable, variable: xr.Variable) -> Header:
    """Describes a variable. Attributes that are neither text nor numbers are left out."""
    all_attributes = {**{key: variable.encoding[key] for key in _ENCODED if key in variable.encoding}, **variable.attrs}
    if has_dates(variable):
        all_attributes["units"] = "seconds since 1970-01-01"
    attributes: list[tuple[str, str | list[int] | list[float]]] = []
    for key, value in all_attributes.items():
        if isinstance(value, str):
            attributes.append((str(key), value))
        elif (numbers := np.ravel(np.asarray(value, dtype=object))).size and all(map(_is_number, numbers)):
            attributes.append((str(key), np.ravel(value).tolist()))
    sizes = [(str(dimension), size) for dimension, size in variable.sizes.items()]
    return Header(str(name), sizes, attributes, _stored_type(variable).kind in "iu")


def _is_number(value: object) -> bool:
    """Tells whether a value is a real number of Python's or NumPy's."""
    return isinstance(value, int | float | np.integer | np.floating)


def decoded(array: xr.DataArray) -> xr.DataArray:
    """Unpacks an array, and puts NaN where it has a fill value or nothing was ever written."""
    dataset = xr.decode_cf(array.to_dataset(name="values"), decode_times=False, decode_timedelta=False)
    array = dataset["values"].rename(array.name)
    unwritten = _UNWRITTEN.get(_stored_type(array.variable).name)
    if unwritten is None or "_FillValue" in array.encoding:
        return array

    stored = (array - array.encoding.get("add_offset", 0)) / array.encoding.get("scale_factor", 1)
    written = array.where(stored.round() != unwritten)
    written.attrs = array.attrs
    written.encoding = array.encoding
    return written


def _stored_type(variable: xr.Variable) -> np.dtype[np.generic]:
    """Gives the type that the values have in their file."""
    stored: np.dtype[np.generic] = np.dtype(variable.encoding.get("dtype", variable.dtype))
    return stored
