"""Simulated inputs of any size."""

import shutil
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import xarray as xr


def records(count: int, years: int, step: str) -> pd.DataFrame:
    """Independent showers, with about 900 mm a year."""
    times = pd.date_range("1990-01-01", f"{1990 + years}-01-01", freq=step, inclusive="left", name="time", unit="s")
    random, share = np.random.default_rng(count), 0.3 if step == "D" else 0.04
    mean_mm = 900 * years / (share * len(times))
    depths = np.where(
        random.random((len(times), count)) < share, random.gamma(0.6, mean_mm / 0.6, (len(times), count)), 0
    )
    return pd.DataFrame(depths.round(1), times, [f"G{number:04}" for number in range(count)])


def stations(count: int) -> pd.DataFrame:
    lat, lon, height = np.random.default_rng(count).random((3, count))
    names = [f"G{number:04}" for number in range(count)]
    return pd.DataFrame({"id": names, "lat": 40 + 6 * lat, "lon": 5 + 8 * lon, "elev_m": 900 * height}).round(4)


def pairs(count: int) -> pd.DataFrame:
    random = np.random.default_rng(count)
    rain, size = random.lognormal(0.8, 1.2, count).clip(0.1, 200), random.lognormal(0, 0.15, count)
    diameter, noise = 1.1 * rain**0.17 * size, random.normal(size=(3, count))
    moments = {
        "zh_dbz": 10 * np.log10(170 * rain * diameter**2.4) + noise[0],
        "zdr_db": 3.6 * diameter**3 / (9 + diameter**3) + 0.2 * noise[1],
        "kdp_deg_km": 0.022 * rain * diameter**1.5 + 0.2 * noise[2],
    }
    return pd.DataFrame({**moments, "rain_mm_h": rain}).round(3)


def maxima_grid(side: int) -> xr.DataArray:
    """Fifty years from a GEV of shape 0.1."""
    variates = np.random.default_rng(side).standard_exponential((50, side, side), "f4").clip(1e-6)
    axes = {"year": np.arange(1971, 2021), "lat": 40 + np.arange(side) / 100, "lon": np.arange(side) / 100}
    return xr.DataArray(35 + 110 * (variates**-0.1 - 1), axes, name="Rx1day", attrs={"units": "mm"})


def save(table: pd.DataFrame, path: Path) -> Path:
    columns = pa.Table.from_pandas(table.reset_index() if table.index.name else table, preserve_index=False)
    pyarrow.csv.write_csv(columns, path, pyarrow.csv.WriteOptions(quoting_style="none"))
    return path


def scans(demo: Path, count: int, folder: Path) -> Path:
    """The demo's scans over and over, five minutes apart."""
    originals = sorted((demo / "input/storm/scans").iterdir())
    folder.mkdir()
    for number in range(count):
        with h5py.File(shutil.copy(originals[number % len(originals)], folder / f"{number:04}.nc"), "a") as file:
            file["time"][:] = 300 * len(originals) * (number // len(originals))
    return folder
