"""Sweeps that another library holds, described so that hyeto reads only the fields that it needs."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyeto._errors import InputError

NO_ECHO = -np.inf
# A radar whose latitude or longitude changes by more degrees than this in a sweep is moving. It is about 200 m.
_MOST_DRIFT = 0.002
# The libraries that load a field when it is first used cannot all do so on two threads at once.
_ONE_AT_A_TIME = threading.Lock()


@dataclass
class HeldField:
    """One field's values, ray after ray: `NO_ECHO` where the radar saw nothing, and NaN where it has no data."""

    values: NDArray[np.float32]
    has_one_code: bool
    """Whether NaN stands for no echo as well."""
    unit: str
    history: str

    @classmethod
    def of(cls, values: NDArray[Any], no_echo: NDArray[np.bool_] | None, attrs: Mapping[str, Any]) -> "HeldField":
        """Takes an array of rays and gates, with the marks of no echo if those are known. Angles become degrees."""
        singles = np.array(values, "float32", order="C")
        unit = text(attrs.get("units"))
        if unit.startswith("rad"):
            singles, unit = np.rad2deg(singles), "degrees"
        if no_echo is not None:
            singles[no_echo] = NO_ECHO
        return cls(singles.ravel(), no_echo is None, unit, text(attrs.get("long_name")))


@dataclass
class HeldSweep:
    """One sweep without its values. `geometry` has xradar's names, with times in seconds since 1970."""

    geometry: dict[str, Any]
    band: str | None
    fields: list[str]
    load: Callable[[str], HeldField]

    def read(self, name: str) -> HeldField:
        """Gives one field. hyeto calls this from any of its threads."""
        with _ONE_AT_A_TIME:
            return self.load(name)


@dataclass
class HeldVolume:
    """The sweeps of one object, with what messages call it."""

    name: str
    sweeps: list[HeldSweep]


def text(value: Any) -> str:
    """Gives the text of a string, of bytes or of an array of characters, and an empty one for None."""
    parts: list[Any] = np.ma.compressed(np.ma.asarray("" if value is None else value)).tolist()
    words = [part.decode(errors="replace") if isinstance(part, bytes) else str(part) for part in parts]
    return "".join(words).strip("\0 ")


def doubles(values: Any) -> NDArray[np.float64]:
    """Gives numbers in one dimension, with NaN for those that are masked."""
    return np.ma.filled(np.ma.asarray(values, "float64"), np.nan).ravel()


def position(latitude: Any, longitude: Any, altitude: Any) -> dict[str, float]:
    """Gives the radar's place from one value of each, or one for each ray. It is NaN as far as it is not known."""
    place = {}
    for name, values in {"latitude": latitude, "longitude": longitude, "altitude": altitude}.items():
        track = doubles(values)
        track = track[np.isfinite(track)]
        low, middle, high = np.quantile(track, [0.1, 0.5, 0.9]) if track.size else [np.nan] * 3
        if name != "altitude" and high - low > _MOST_DRIFT:
            raise InputError("the radar moves while it scans. Give a sweep of a radar that stands still.")
        place[name] = float(middle)
    return place


def rays_in_position(transition: Any, rays: int) -> NDArray[np.bool_]:
    """Marks the rays that are not between two sweeps by `antenna_transition`. A flag on every ray says nothing."""
    flags = np.zeros(rays) if transition is None else doubles(transition)
    return np.asarray(flags != 1) if flags.size == rays and (flags == 0).any() else np.ones(rays, bool)
