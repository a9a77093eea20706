"""The keywords that functions share, and their way to Rust."""

import datetime
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

import numpy as np

from hyeto._errors import SettingsError

PathLike = str | os.PathLike[str]
Duration = str | datetime.timedelta
Durations = Duration | Iterable[Duration]
Numbers = float | str | Iterable[float]
Band = Literal["S", "C", "X", "s", "c", "x"]


class TableKeywords(TypedDict, total=False):
    column: Mapping[str, str]
    missing: Numbers
    threads: int


class ValueKeywords(TableKeywords, total=False):
    units: str
    stamp: Literal["end", "start"]
    input_duration: str


class GaugeKeywords(ValueKeywords, total=False):
    timezone: str
    values: Literal["depths", "tips", "running-total"]
    tip: float
    step: Duration
    wet_only: bool
    date_order: Literal["dmy", "mdy"]


class RunKeywords(TypedDict, total=False):
    config: PathLike
    report: Literal["html", "none"]
    title: str
    simulated: bool
    seed: int


class YearKeywords(TypedDict, total=False):
    durations: Durations
    year_start: int | str


class AnalysisKeywords(YearKeywords, total=False):
    method: str
    return_periods: Numbers
    subdaily: str
    interval_factor: float | str
    bootstrap: int
    min_years: int
    basin: PathLike


class RadarKeywords(TypedDict, total=False):
    band: Band
    freezing_level: float
    max_height: float
    blocked: str | Sequence[str]
    zh_offset: float
    zdr_offset: float
    attenuation: tuple[float, float]
    min_rhohv: float
    max_texture: float


_WORD_LISTS = {"durations", "duration", "family", "blocked"}
_NUMBER_LISTS = {"return_periods", "return_period", "missing", "noise", "attenuation"}


def _plain(value: Any) -> Any:
    if isinstance(value, np.timedelta64 | datetime.timedelta):
        return f"{round(np.timedelta64(value) / np.timedelta64(1, 's'))}s"
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {str(name).replace("_", "-"): _plain(inner) for name, inner in value.items() if inner is not None}
    if hasattr(value, "tolist"):
        value = value.tolist()
    return [_plain(inner) for inner in value] if isinstance(value, Iterable) and not isinstance(value, str) else value


def _as_settings_have_it(name: str, value: Any) -> Any:
    value = _plain(value)
    if name in _WORD_LISTS | _NUMBER_LISTS:
        items = value.split(",") if isinstance(value, str) else value if isinstance(value, list) else [value]
        return [float(item) if name in _NUMBER_LISTS else str(item).strip() for item in items]
    if name == "at":
        places = [value] if isinstance(value, str) or value and isinstance(value[0], int | float) else value
        return [place if isinstance(place, str) else ",".join(map(str, place)) for place in places]
    return value == "on" if name in ("ml_check", "sweeps") and value in ("on", "off") else value


def as_json(keywords: Mapping[str, Any]) -> str:
    """None stands for the default."""
    if not isinstance(keywords.get("input_duration"), str | None):
        raise SettingsError('`input_duration` must be text, since "1d" is a calendar day and "24h" a sliding window')
    entries = []
    for name, value in keywords.items():
        try:
            if value is not None:
                text = json.dumps(_as_settings_have_it(name, value), allow_nan=False)
                entries.append(f"{json.dumps(name.replace('_', '-'))}: {text}")
        except (TypeError, ValueError):
            raise SettingsError(f"`{name}` cannot be {value!r:.100}") from None
    return "{" + ", ".join(entries) + "}"
