"""Kdp beside the Vulpiani method of wradlib and Py-ART, and the rain of the real sweeps beside Marshall-Palmer's.

Usage: python benchmarks/radar_accuracy.py
"""

import os
import tempfile
import warnings
from pathlib import Path
from typing import Any

os.environ["PYART_QUIET"] = "1"

import hyeto
import numpy as np
import pyart
import wradlib
import xarray as xr
from harness import real_data

Array = np.typing.NDArray[np.float64]
RAYS, REACH_KM, WINDOWS_KM = 180, 60, [1, 2, 3, 4, 6]


def simulated(gate_km: float, noise_deg: float, period: float) -> tuple[xr.Dataset, Array, Array]:
    """An X-band sweep of showers in drizzle, whose phase folds; its true Kdp; and its true Zh."""
    random = np.random.default_rng(1)
    ranges = (np.arange(round(REACH_KM / gate_km)) + 0.5) * gate_km
    centre, width, peak = (random.uniform(*span, (3, RAYS, 1)) for span in [(10, 55), (1, 4), (0.3, 3)])
    kdp = 0.02 + (peak * np.exp(-0.5 * ((ranges - centre) / width) ** 2)).sum(axis=0)
    phase = 2 * gate_km * (kdp.cumsum(axis=1) - kdp / 2)
    zh = 10 * np.log10(kdp / 4.2e-4) / 0.79
    moments = {
        "DBZH": zh - 0.285 * phase + random.normal(0, 1, kdp.shape),
        "PHIDP": (period - 30 + phase + random.normal(0, noise_deg, kdp.shape)) % period,
        "RHOHV": np.full(kdp.shape, 0.98),
    }
    axes: dict[str, Any] = {"azimuth": np.arange(RAYS) * 2.0, "range": 1000 * ranges, "latitude": 9.7, "longitude": 1.7}
    axes |= {"altitude": 0.0, "sweep_fixed_angle": 0.5, "time": np.datetime64("2020-01-01")}
    return xr.Dataset({name: (("azimuth", "range"), values) for name, values in moments.items()}, axes), kdp, zh


def peers(unfolded: Array, gate_km: float, gates: int) -> tuple[Array, Array]:
    radar = pyart.testing.make_empty_ppi_radar(unfolded.shape[1], RAYS, 1)
    radar.range["data"] = (np.arange(unfolded.shape[1]) + 0.5) * gate_km * 1000
    radar.add_field("differential_phase", {"data": np.ma.masked_invalid(unfolded)})
    by_pyart = pyart.retrieve.kdp_vulpiani(radar, band="X", windsize=gates, n_iter=2)[0]["data"].filled(np.nan)
    return wradlib.dp.phidp_kdp_vulpiani(unfolded.copy(), gate_km, winlen=gates + 1)[1], by_pyart


def known_rays() -> None:
    print("| Gates | Noise | Period | Kdp: hyeto | wradlib | Py-ART | Zh: hyeto | wradlib | Py-ART |")
    for gate_km, noise, period in [(0.1, 3, 360), (0.25, 2, 360), (0.25, 5, 180), (0.5, 3, 360)]:
        sweep, kdp, zh = simulated(gate_km, noise, period)
        ours = hyeto.qpe.rain(sweep, band="X")

        def rmse(found: Any, true: Array) -> float:
            return float(np.sqrt(np.nanmean((np.asarray(found) - true) ** 2)))

        # The peers are given the phase unfolded, and whichever window suits them best.
        unfolded = np.unwrap(sweep.PHIDP.values, period=period) - (period - 30)
        tries = [peers(unfolded, gate_km, max(4, 2 * round(km / gate_km / 2))) for km in WINDOWS_KM]
        errors = [rmse(ours.KDP, kdp), *(min(rmse(own[peer], kdp) for own in tries) for peer in (0, 1))]
        errors.append(rmse(ours.DBZH, zh))
        for peer in (0, 1):
            paths = [2 * gate_km * (np.nancumsum(own[peer], axis=1) - own[peer] / 2) for own in tries]
            errors.append(min(rmse(sweep.DBZH + 0.285 * path, zh) for path in paths))
        print(f"| {1000 * gate_km:.0f} m | {noise} | {period} |", " | ".join(f"{error:.3f}" for error in errors), "|")


def applied(files: Path, **options: Any) -> xr.Dataset:
    with tempfile.TemporaryDirectory() as folder:
        hyeto.qpe.apply(files, out=folder, report="none", **options)
        return xr.load_dataset(next(Path(folder, "sweeps").iterdir()))


def real_sweeps(data: Path) -> None:
    agency = [hyeto.qpe.read_sweep(next(data.glob(f"*okinawa/*PR{name}*"))) for name in ("ref", "kdp")]
    theirs, ours = agency[1].KDP.values, applied(data / "sweep-c-okinawa").KDP.values
    both = (agency[0].DBZH.values > 30) & np.isfinite(theirs + ours)
    print(
        f"Okinawa, {both.sum()} gates: r {np.corrcoef(ours[both], theirs[both])[0, 1]:.3f},",
        f"mean {ours[both].mean() / theirs[both].mean():.3f} of the agency's",
    )
    print("| Radar | Blend | Darwin model | Model over blend | Model under 25 dBZ (mm/h) |")
    tables: dict[Any, Path] = {band: data / f"dsd-computed/darwin_{band}band_computed.csv.gz" for band in "xcs"}
    models = {band: hyeto.qpe.train(table, band=band).model for band, table in tables.items()}
    for pattern in ["boxpol/*.mvol", "campinas/*.HDF5", "kingcity/*", "monte-lema/*", "okinawa/*PRref*", "lubbock/*"]:
        path = next(data.glob(f"sweep-*{pattern}"))
        source, model = path.parent if "okinawa" in pattern else path, models[path.parent.name[6]]
        zh = hyeto.qpe.read_sweep(path).DBZH.values
        blend, learned = applied(source).RATE.values, applied(source, model=model).RATE.values
        rain = (zh >= 20) & (zh <= 50) & np.isfinite(blend)
        usual = ((10 ** (zh[rain] / 10) / 200) ** (1 / 1.6)).sum()
        ratios = [blend[rain].sum() / usual, learned[rain].sum() / usual, np.nansum(learned) / np.nansum(blend)]
        light = np.nanmean(learned[(zh < 25) & (learned > 0)])
        print(f"| {path.parent.name[8:]} |", " | ".join(f"{value:.2f}" for value in [*ratios, light]), "|")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    known_rays()
    if data := real_data():
        real_sweeps(data / "radar")
