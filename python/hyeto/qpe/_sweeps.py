"""Sweeps as xarray holds them, in the layout of xradar."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import xarray as xr

from hyeto import _core
from hyeto._errors import InputError
from hyeto._keywords import PathLike, as_json

Sweep = xr.Dataset | xr.DataTree
GATES = ("azimuth", "range")
_UNITS = {"DBZH": "dBZ", "ZDR": "dB", "PHIDP": "degrees", "RHOHV": "1", "KDP": "degrees/km"}


def read_sweep(
    path: PathLike, sweep: int | None = None, *, column: Mapping[str, str] | None = None, threads: int | None = None
) -> xr.Dataset:
    """One sweep of a radar file as measured: the lowest, or the one of that number in `hyeto inspect`.

    It has DBZH (dBZ), ZDR (dB), PHIDP (degrees), RHOHV and KDP (deg/km) as far as the file does. They are NaN where
    there is no value, and `no_echo` marks where the radar looked and saw nothing. Lengths are in metres.
    """
    return to_dataset(_core.Sweep.read(path, sweep, as_json({"column": column, "threads": threads})))


def to_dataset(sweep: _core.Sweep) -> xr.Dataset:
    geometry, (fields, no_echo), (ground, height) = sweep.geometry(), sweep.fields(), sweep.beam()
    shape = len(geometry["azimuth"]), len(geometry["range"])
    coords = {name: value for name, value in geometry.items() if value is not None} | {
        "elevation": ("azimuth", geometry["elevation"]),
        "time": ("azimuth", (np.array(geometry["time"]) * 1e6).round().astype("M8[us]")),
        "ground_range": ("range", ground),
        "height": ("range", height),
    }
    variables: dict[str, Any] = {
        name: (GATES, own.reshape(shape), {"units": _UNITS[name]}) for name, own in fields.items()
    }
    variables |= {} if no_echo is None else {"no_echo": (GATES, no_echo.reshape(shape))}
    return xr.Dataset(variables, coords, {"band": sweep.band} if sweep.band else {})


def _no_echo(sweep: xr.Dataset, zh: xr.DataArray) -> xr.DataArray | None:
    """None where one code stands for no echo and for no data."""
    if "no_echo" in sweep:
        return sweep["no_echo"]
    code, packing = zh.attrs.get("_Undetect"), zh.encoding
    if code is None or code == packing.get("_FillValue"):
        return None
    value = code * packing.get("scale_factor", 1) + packing.get("add_offset", 0)
    return xr.DataArray(abs(zh - value) <= 1e-6 * (1 + abs(value)))


def _without_undetect(moment: xr.DataArray) -> xr.DataArray:
    marks = _no_echo(xr.Dataset(), moment)
    moment = np.rad2deg(moment) if moment.attrs.get("units", "").startswith("rad") else moment  # type: ignore[assignment]
    return moment if marks is None else moment.where(~marks)


def _chosen(tree: xr.DataTree, elevation: float | None) -> xr.Dataset:
    """The node's own sweep, or its lowest, with what the root says of the radar."""
    nodes = [node for node in tree.subtree if "range" in node.dims and "sweep_fixed_angle" in node.variables]
    if not nodes:
        raise InputError("the DataTree has no sweep. Give one that xradar has opened.")
    node = min(nodes, key=lambda node: abs(round(float(node["sweep_fixed_angle"]), 1) - (elevation or -90)))
    root = tree.root.variables
    return node.to_dataset().assign(
        {name: root[name] for name in ("latitude", "longitude", "altitude", "frequency") if name in root}
    )


def from_xarray(sweep: Sweep, keywords: Mapping[str, Any]) -> _core.Sweep:
    data = _chosen(sweep, keywords.get("elevation")) if isinstance(sweep, xr.DataTree) else sweep
    needed = ["azimuth", "range", "time", "sweep_fixed_angle", "latitude", "longitude", "altitude"]
    if lacking := [name for name in needed if name not in data.variables]:
        raise InputError(f"the sweep lacks {', '.join(lacking)}. Give xradar's DataTree or its node, or assign them.")
    if "RATE_SOURCE" in data:
        raise InputError("the sweep is output of hyeto, and would be corrected twice. Give the radar's own.")
    order = (*data["azimuth"].dims, "range")

    def each_ray(values: Any) -> list[float]:
        return list(np.broadcast_to(values, data["azimuth"].shape).astype("f8"))

    geometry = {name: float(data[name].values.flat[0]) for name in needed[3:]} | {
        "frequency": float(data["frequency"].values.flat[0]) if "frequency" in data.variables else None,
        "sweep_mode": str(data["sweep_mode"].values) if "sweep_mode" in data.variables else "",
        "azimuth": each_ray(data["azimuth"]),
        "elevation": each_ray(data.get("elevation", data["sweep_fixed_angle"])),
        "time": each_ray((data["time"].values - np.datetime64(0, "s")) / np.timedelta64(1, "s")),
        "range": data["range"].values.astype("f8").tolist(),
    }
    fields = [str(name) for name, own in data.data_vars.items() if set(own.dims) == set(order)]
    names = _core.moment_names(fields, as_json({"column": keywords.get("column")}))
    moments = [
        None if name is None else _without_undetect(data[name]).transpose(*order).values.astype("f4").ravel()
        for name in names
    ]
    marks = None if names[0] is None else _no_echo(data, data[names[0]])
    return _core.Sweep(
        geometry,
        data.attrs.get("band"),
        moments,
        None if marks is None else marks.transpose(*order).values.astype(bool).ravel(),
    )
