"""The sweeps of Py-ART's Radar objects. Py-ART itself is never imported."""

import functools
from typing import Any, Protocol, runtime_checkable

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from hyeto._errors import InputError
from hyeto.qpe._held import HeldField, HeldSweep, doubles, position, rays_in_position, text

# The two sweeps of a split cut, one for the rain and one for the wind, are within this many degrees of each other.
_SPLIT_CUT_DEG = 0.3
# Under its mask, Py-ART keeps this Zh for the gates of NEXRAD that a farther echo overlays.
_RANGE_FOLDED_DBZ = -32.5


@runtime_checkable
class Radar(Protocol):
    """Py-ART's Radar. Each attribute is a dictionary whose values are under "data", with all sweeps end to end."""

    time: Any
    range: Any
    fields: Any
    metadata: Any
    latitude: Any
    longitude: Any
    altitude: Any
    azimuth: Any
    elevation: Any
    fixed_angle: Any
    sweep_mode: Any
    sweep_start_ray_index: Any
    sweep_end_ray_index: Any


def sweeps_of_radar(radar: Radar) -> list[HeldSweep]:
    """Describes every sweep of a Radar."""
    if "RATE_SOURCE" in radar.fields:
        raise InputError("the Radar is output of hyeto, and would be corrected twice. Give the radar's own.")
    seconds = _seconds(radar)
    angles = doubles(radar.fixed_angle["data"])
    rays_of_sweeps = _rays_of_sweeps(radar)
    sweeps = []
    for index, rays in enumerate(rays_of_sweeps):
        geometry = {
            **position(*(_of_rays(own, rays) for own in (radar.latitude, radar.longitude, radar.altitude))),
            "frequency": _frequency(radar),
            "sweep_fixed_angle": angles[index],
            "sweep_mode": text(radar.sweep_mode["data"][index]),
            "azimuth": _of_rays(radar.azimuth, rays).tolist(),
            "elevation": _of_rays(radar.elevation, rays).tolist(),
            "time": seconds[rays].tolist(),
            "range": doubles(radar.range["data"]).tolist(),
        }
        is_near = abs(angles - angles[index]) <= _SPLIT_CUT_DEG
        split_cut = [own for own, near in zip(rays_of_sweeps, is_near, strict=True) if near]
        fields = [name for name in radar.fields if _was_measured(radar.fields[name], rays, split_cut)]
        # Py-ART gives no frequency for NEXRAD, all of whose radars are of the S band.
        band = "S" if _is_nexrad(radar) else None
        sweeps.append(HeldSweep(geometry, band, fields, functools.partial(_field, radar, rays)))
    return sweeps


def _rays_of_sweeps(radar: Radar) -> list[NDArray[np.intp]]:
    """Lists the indices of each sweep's rays, without those on the way from one sweep to the next."""
    transition = getattr(radar, "antenna_transition", None)
    rays_of_sweeps = []
    for first, last in zip(radar.sweep_start_ray_index["data"], radar.sweep_end_ray_index["data"], strict=True):
        rays = np.arange(int(first), int(last) + 1)
        flags = None if transition is None else transition["data"][rays]
        rays_of_sweeps.append(rays[rays_in_position(flags, rays.size)])
    return rays_of_sweeps


def _of_rays(variable: Any, rays: NDArray[np.intp]) -> NDArray[np.float64]:
    """Gives a variable at some rays. It may have only one value, for all of them."""
    values = doubles(variable["data"])
    return values[rays] if values.size > 1 else np.resize(values, rays.size)


def _seconds(radar: Radar) -> NDArray[np.float64]:
    """Gives each ray's time in seconds since 1970."""
    units = text(radar.time.get("units"))
    try:
        times = xr.decode_cf(xr.Dataset({"ray": ("rays", doubles(radar.time["data"]), {"units": units})}))["ray"]
        return np.asarray((times.values - np.datetime64(0, "s")) / np.timedelta64(1, "s"))
    except (TypeError, ValueError):
        remedy = 'Set its time["units"], as in "seconds since 2020-06-01T12:00:00Z".'
        raise InputError(f'the Radar\'s times are in "{units}", which is not understood. {remedy}') from None


def _frequency(radar: Radar) -> float | None:
    """Gives the frequency in hertz, if the Radar has it."""
    parameters = getattr(radar, "instrument_parameters", None) or {}
    hertz = doubles(parameters["frequency"]["data"]) if "frequency" in parameters else np.empty(0)
    return float(hertz[0]) if hertz.size and hertz[0] > 0 else None


def _is_nexrad(radar: Radar) -> bool:
    """Tells whether Py-ART read the Radar from a NEXRAD Level II file."""
    return text(radar.metadata.get("original_container")) == "NEXRAD Level II"


def _was_measured(field: Any, rays: NDArray[np.intp], split_cut: list[NDArray[np.intp]]) -> bool:
    """Tells whether a sweep has a field. Py-ART gives every sweep all fields, and masks those that it lacks.

    A field that is masked throughout may also have seen nothing. It is absent only if another sweep of the same
    elevation has values.
    """
    if len(split_cut) < 2:
        return True

    def has_values(own: NDArray[np.intp]) -> bool:
        return own.size > 0 and not np.ma.getmaskarray(field["data"][own[0] : own[-1] + 1]).all()

    return has_values(rays) or not any(map(has_values, split_cut))


def _field(radar: Radar, rays: NDArray[np.intp], name: str) -> HeldField:
    """Reads one sweep's part of a field. A mask stands for both no echo and no data, except in NEXRAD's files."""
    field = radar.fields[name]
    values: np.ma.MaskedArray[Any, Any] = np.ma.asarray(field["data"][rays], "float32")
    no_echo = None
    if _is_nexrad(radar):
        no_echo = np.ma.getmaskarray(values) & (values.data != _RANGE_FOLDED_DBZ)
    return HeldField.of(values.filled(np.nan), no_echo, field)
