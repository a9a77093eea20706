"""The cores that screening loses and the clutter that it keeps, beside Gabella's filter in wradlib.

Usage: python benchmarks/radar_screening.py
"""

import tempfile
import warnings
from pathlib import Path
from typing import Any

import hyeto
import numpy as np
import wradlib
import xarray as xr
from harness import real_data
from scipy.ndimage import minimum_filter1d

Array = np.typing.NDArray[np.float64]
Mask = np.typing.NDArray[np.bool_]
CORE_DBZ, HEAVY_MM_H, HIGHEST_KM = 40, 30, 3
POLARIMETRIC = {
    "BoXPol": "sweep-x-boxpol/*.mvol",
    "Campinas": "sweep-x-campinas/*.HDF5",
    "King City": "sweep-c-kingcity/*",
    "Monte Lema": "sweep-c-monte-lema/*",
    "Okinawa": "sweep-c-okinawa/*",
    "Corozal": "sweep-c-corozal/*",
    "Lubbock": "sweep-s-lubbock/*",
}


def marshall_palmer(zh: Array) -> Array:
    """The rain of Z = 200 R^1.6, capped at 53 dBZ. A gate without a value is dry."""
    return np.asarray(np.nan_to_num((10 ** (np.minimum(zh, 53) / 10) / 200) ** (1 / 1.6)))


def after_gabella(zh: Array) -> Array:
    """That rain, with none at the gates that Gabella's filter flags."""
    filled = np.nan_to_num(zh, nan=-32.5)
    is_clutter = wradlib.classify.filter_gabella(filled, wsize=5, thrsnorain=0, tr1=12, n_p=6, tr2=1.1)
    return np.where(is_clutter, 0, marshall_palmer(zh))


def applied(source: Path) -> Array:
    """hyeto's rain at the gates of each scan."""
    with tempfile.TemporaryDirectory() as folder:
        hyeto.qpe.apply(source, out=folder, report="none")
        return np.array([xr.load_dataset(path).RATE.values for path in sorted(Path(folder, "sweeps").iterdir())])


def is_low(sweep: xr.Dataset) -> Mask:
    """Whether each gate along a ray is within 3 km of the antenna's height."""
    height_m = wradlib.georef.bin_altitude(sweep["range"].values, float(sweep.sweep_fixed_angle), 0)
    return np.asarray(height_m <= 1000 * HIGHEST_KM)


def storms(data: Path) -> None:
    print("| Radar | Gates over 40 dBZ | Lost by hyeto, as a series | As single scans | By Gabella's filter |")
    for name in ["feldberg", "tuerkheim"]:
        folder = data / "series-feldberg-tuerkheim" / name
        files = sorted(folder.iterdir())
        zh = np.array([hyeto.qpe.read_sweep(path).DBZH.values for path in files])
        alone = np.array([hyeto.qpe.rain(path).RATE.values for path in files])
        rates = [applied(folder), alone, np.array([after_gabella(scan) for scan in zh])]
        cores = zh > CORE_DBZ
        lost = [1 - (rate >= marshall_palmer(zh) / 2)[cores].mean() for rate in rates]
        print(f"| {name.title()} | {cores.sum():,} |", " | ".join(f"{share:.1%}" for share in lost), "|")


def mountains(data: Path) -> None:
    print("| Radar | Gates over 30 mm/h, unscreened | hyeto | hyeto, from the lowest sweep alone | Gabella's filter |")
    for name, pattern in [("Jastrebac", "*LYBM*.hdf"), ("Kubinska hola", "*LZIB*.hdf")]:
        path = next((data / "clutter").glob(pattern))
        sweep = hyeto.qpe.read_sweep(path)
        zh, low = sweep.DBZH.values, is_low(sweep)
        rates = [marshall_palmer(zh) * low, applied(path), hyeto.qpe.rain(sweep).RATE.values, after_gabella(zh) * low]
        print(f"| {name} |", " | ".join(f"{(rate > HEAVY_MM_H).sum():,}" for rate in rates), "|")


def blocks(values: np.typing.NDArray[Any], joined: int) -> Array:
    """The mean of each `joined` gates along the rays."""
    whole = values[..., : values.shape[-1] // joined * joined]
    return np.asarray(whole.reshape(*values.shape[:-1], -1, joined).mean(axis=-1))


def zh_alone(sweep: xr.Dataset, joined: int) -> xr.Dataset:
    """A sweep of Zh alone, each of whose gates has the mean Z of `joined` gates."""
    z = blocks(np.nan_to_num(10 ** (sweep.DBZH.values / 10)), joined)
    bare = sweep.drop_dims("range").assign_coords(range=blocks(sweep["range"].values, joined))
    axes = sweep.DBZH.dims
    return bare.assign(DBZH=(axes, 10 * np.log10(np.where(z > 0, z, np.nan))), no_echo=(axes, z == 0))


def cores_kept(sweep: xr.Dataset, is_rain: Mask) -> str:
    """The share of the cores that keep all but 4.8 dB of their Zh, which is half of their rain, and their number."""
    zh = sweep.DBZH.values
    cores = (zh > CORE_DBZ) & is_rain & is_low(sweep)
    kept = hyeto.qpe.rain(sweep).DBZH.values >= zh - 4.8
    return f"{kept[cores].mean():.1%} of {cores.sum():,}"


def stripped_sweeps(data: Path) -> None:
    print("| Radar | Cores kept: all moments | Zh alone | Zh alone, in gates of 1 km |")
    for name, pattern in POLARIMETRIC.items():
        sweep, *others = (hyeto.qpe.read_sweep(path) for path in sorted(data.glob(pattern), key=lacks_zh))
        for other in others:
            sweep = sweep.assign({key: other[key].variable for key in other.data_vars if key not in sweep})
        # Clutter seldom has a high correlation in five gates in a row.
        is_rain = minimum_filter1d(np.nan_to_num(sweep.RHOHV.values), 5) > 0.95
        joined = round(1000 / float(sweep["range"][1] - sweep["range"][0]))
        full = cores_kept(sweep, is_rain)
        stripped = cores_kept(zh_alone(sweep, 1), is_rain)
        coarse = cores_kept(zh_alone(sweep, joined), blocks(is_rain, joined) > 0.5)
        print(f"| {name} | {full} | {stripped} | {coarse} |")


def lacks_zh(path: Path) -> bool:
    """Whether this is one of Okinawa's files of another moment than Zh."""
    return "_PR" in path.name and "_PRref" not in path.name


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if data := real_data():
        storms(data / "radar")
        mountains(data / "radar")
        stripped_sweeps(data / "radar")
