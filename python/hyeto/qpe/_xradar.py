"""The sweeps of xarray's Datasets and DataTrees, in the layout of xradar."""

import functools
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from hyeto._errors import InputError
from hyeto.qpe._held import HeldField, HeldSweep, doubles, position, rays_in_position, text

_PLACE = ("latitude", "longitude", "altitude")


def sweeps_of_xarray(data: xr.Dataset | xr.DataTree, is_placed: bool) -> list[HeldSweep]:
    """Describes a sweep, or all those of a DataTree. They need no position of their own if they are placed."""
    datasets = _datasets(data) if isinstance(data, xr.DataTree) else [data]
    return [_described(dataset, is_placed) for dataset in datasets]


def _datasets(tree: xr.DataTree) -> list[xr.Dataset]:
    """Lists the sweeps of a DataTree, each with what the root says of the radar."""
    nodes = [node for node in tree.subtree if "range" in node.dims and "sweep_fixed_angle" in node.variables]
    if not nodes:
        raise InputError("the DataTree has no sweep. Give one that xradar has opened.")
    root = tree.root.variables
    of_radar = {name: doubles(root[name].values) for name in (*_PLACE, "frequency") if name in root}
    datasets = []
    for node in nodes:
        dataset = node.to_dataset().drop_vars(list(of_radar), errors="ignore")
        datasets.append(dataset.assign({name: (f"{name}_fix", values) for name, values in of_radar.items()}))
    return datasets


def _described(data: xr.Dataset, is_placed: bool) -> HeldSweep:
    """Describes one sweep."""
    needed = ["azimuth", "range", "time", "sweep_fixed_angle", *(() if is_placed else _PLACE)]
    if lacking := [name for name in needed if name not in data.variables]:
        raise InputError(f"the sweep lacks {', '.join(lacking)}. Give xradar's DataTree or its node, or assign them.")
    if "RATE_SOURCE" in data:
        raise InputError("the sweep is output of hyeto, and would be corrected twice. Give the radar's own.")
    if "antenna_transition" in data.variables and data["azimuth"].ndim == 1:
        is_kept = rays_in_position(data["antenna_transition"].values, data["azimuth"].size)
        data = data.isel({data["azimuth"].dims[0]: is_kept})
    dims = {*data["azimuth"].dims, "range"}
    fields = [str(name) for name, field in data.data_vars.items() if set(field.dims) == dims and name != "no_echo"]
    return HeldSweep(_geometry(data), data.attrs.get("band"), fields, functools.partial(_field, data))


def _geometry(data: xr.Dataset) -> dict[str, Any]:
    """Gathers all of a sweep but its values, with times in seconds since 1970."""

    def each_ray(values: Any) -> list[float]:
        return list(np.broadcast_to(values, data["azimuth"].shape).astype("float64").ravel())

    seconds = (data["time"].values - np.datetime64(0, "s")) / np.timedelta64(1, "s")
    return {
        **position(*(data[name].values if name in data.variables else np.nan for name in _PLACE)),
        "frequency": float(data["frequency"].values.flat[0]) if "frequency" in data.variables else None,
        "sweep_fixed_angle": float(data["sweep_fixed_angle"].values.flat[0]),
        "sweep_mode": text(data["sweep_mode"].values) if "sweep_mode" in data.variables else "",
        "azimuth": each_ray(data["azimuth"]),
        "elevation": each_ray(data.get("elevation", data["sweep_fixed_angle"])),
        "time": each_ray(seconds),
        "range": data["range"].values.astype("float64").tolist(),
    }


def _field(data: xr.Dataset, name: str) -> HeldField:
    """Reads one field. No echo is where `no_echo` marks a gate without a value, or else at the file's code for it."""
    order = (*data["azimuth"].dims, "range")
    field = data[name].transpose(*order)
    values = field.values
    if "no_echo" in data:
        no_echo = data["no_echo"].transpose(*order).values.astype(bool) & np.isnan(values)
        return HeldField.of(values, no_echo, field.attrs)
    return HeldField.of(values, _undetected(values, data[name]), field.attrs)


def _undetected(values: NDArray[Any], field: xr.DataArray) -> NDArray[np.bool_] | None:
    """Marks the gates that hold the file's code for no echo. None if it has no code apart from that for no data."""
    code = field.attrs.get("_Undetect")
    packing = field.encoding
    if code is None or code == packing.get("_FillValue"):
        return None
    unpacked = code * packing.get("scale_factor", 1) + packing.get("add_offset", 0)
    return np.asarray(abs(values - unpacked) <= 1e-6 * (1 + abs(unpacked)))
