"""Sweeps as xarray holds them, in the layout of xradar."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import xarray as xr

from hyeto import _core
from hyeto._values import PathLike, plain

GATES = ("azimuth", "range")
_UNITS = {"DBZH": "dBZ", "ZDR": "dB", "PHIDP": "degrees", "RHOHV": "1", "KDP": "degrees/km", "TH": "dBZ"}


def read_sweep(
    path: PathLike, sweep: int | None = None, *, column: Mapping[str, str] | None = None, threads: int | None = None
) -> xr.Dataset:
    """Reads one sweep of a radar file as measured: the lowest, or the one of that number in `hyeto inspect`.

    It has DBZH (dBZ), ZDR (dB), PHIDP (degrees), RHOHV, KDP (deg/km) and the unfiltered TH (dBZ) as far as the file
    does. They are NaN where there is no value, and `no_echo` marks where the radar looked and saw nothing. Lengths are
    in metres.
    """
    return to_dataset(_core.Sweep.read(path, sweep, plain({"column": column, "threads": threads})))


def to_dataset(sweep: _core.Sweep) -> xr.Dataset:
    """Lays a sweep out as xradar does, with each gate's distance along the ground and height added."""
    geometry = sweep.geometry()
    shape = len(geometry["azimuth"]), len(geometry["range"])
    microseconds = (np.array(geometry["time"]) * 1e6).round()
    coords = {name: value for name, value in geometry.items() if value is not None}
    coords["elevation"] = ("azimuth", geometry["elevation"])
    coords["time"] = ("azimuth", microseconds.astype("datetime64[us]"))
    coords["ground_range"] = ("range", sweep.ground_ranges())
    coords["height"] = ("range", sweep.heights())

    variables: dict[str, Any] = {}
    for name, values in sweep.moments().items():
        variables[name] = (GATES, values.reshape(shape), {"units": _UNITS[name]})
    if (no_echo := sweep.no_echo()) is not None:
        variables["no_echo"] = (GATES, no_echo.reshape(shape))
    return xr.Dataset(variables, coords, {"band": sweep.band} if sweep.band else {})
