"""A radar file to its rain rate, beside the same steps in Py-ART and wradlib. Needs the real sweeps."""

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
import xradar
from harness import fastest, print_ratio, real_data
from harness import hyeto as command


def blend(zh: Any, kdp: Any, gate_km: float, per_degree: float) -> Any:
    zh = zh + per_degree * 2 * gate_km * np.nancumsum(kdp, axis=1)
    by_z = (10 ** (np.minimum(zh, 53) / 10) / 200) ** (1 / 1.6)
    return np.where((zh >= 38) & (kdp >= 0.3), 15.81 * abs(kdp) ** 0.7992, by_z)


def by_pyart(radar: Any, band: str, per_degree: float) -> Any:
    zh, phase, rhohv = (
        next(radar.fields[name] for name in names if name in radar.fields)
        for names in [
            ("reflectivity_horizontal", "reflectivity"),
            ("differential_phase",),
            ("cross_correlation_ratio",),
        ]
    )
    phase["data"] = np.ma.masked_where(rhohv["data"] < 0.8, phase["data"])
    kdp = pyart.retrieve.kdp_vulpiani(radar, band=band, windsize=10, n_iter=1)[0]["data"].filled(np.nan)
    return blend(zh["data"].filled(np.nan), kdp, np.diff(radar.range["data"])[0] / 1000, per_degree)


def by_wradlib(path: Path) -> Any:
    sweep = xradar.io.open_odim_datatree(path)["sweep_0"]
    kdp = wradlib.dp.phidp_kdp_vulpiani(sweep["PHIDP"].where(sweep["RHOHV"] >= 0.8).values, 0.1, winlen=31)[1]
    return blend(sweep["DBZH"].values, kdp, 0.1, 0.285)


def main(data: Path) -> None:
    nexrad, x_band = next(data.glob("sweep-s-lubbock/*")), next(data.glob("sweep-x-boxpol/*odim.h5"))
    peers = {
        nexrad: {"Py-ART": lambda: by_pyart(pyart.io.read_nexrad_archive(nexrad, scans=[0]), "S", 0.04)},
        x_band: {
            "Py-ART": lambda: by_pyart(pyart.aux_io.read_odim_h5(x_band), "X", 0.285),
            "wradlib": lambda: by_wradlib(x_band),
        },
    }
    for path, work, target in [(nexrad, "NEXRAD volume", 8), (x_band, "X-band sweep", 5)]:
        theirs, peer = min((fastest(chain, 3), name) for name, chain in peers[path].items())
        print_ratio(f"{work} to rain rate", fastest(lambda path=path: hyeto.qpe.rain(path), 10), peer, theirs, None)  # type: ignore[misc]
        with tempfile.TemporaryDirectory() as out:
            whole = fastest(lambda path=path: command("qpe", "apply", path, "--report", "none", "--out", out))  # type: ignore[misc]
        print_ratio("The same by the command, gridded and written", whole, "The same, in memory", theirs, target)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if folder := real_data():
        main(folder / "radar")
