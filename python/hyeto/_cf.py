"""The rules of NetCDF that xarray leaves to its user."""

import numpy as np
import xarray as xr

_UNWRITTEN = {"int16": -32767, "uint16": 65535, "int32": -2147483647}


def decoded(array: xr.DataArray) -> xr.DataArray:
    """Unpacked, with NaN outside the valid range and where nothing was ever written."""
    alone = array.to_dataset(name="values")
    array = xr.decode_cf(alone, decode_times=False, decode_timedelta=False)["values"].rename(array.name)
    packing, attributes = array.encoding, array.attrs
    stored = np.dtype(packing.get("dtype", array.dtype))
    low, high = attributes.get("valid_range", [attributes.get("valid_min"), attributes.get("valid_max")])
    unwritten = None if "_FillValue" in packing else _UNWRITTEN.get(stored.name)
    if low is None and high is None and unwritten is None:
        return array
    raw = (array - packing.get("add_offset", 0)) / packing.get("scale_factor", 1)
    raw = raw.round() if stored.kind in "iu" else raw
    is_valid = (raw >= (-np.inf if low is None else low)) & (raw <= (np.inf if high is None else high))
    valid = array.where(is_valid if unwritten is None else is_valid & (raw != unwritten))
    valid.attrs, valid.encoding = attributes, packing
    return valid
