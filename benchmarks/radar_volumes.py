"""How well three Belgian radars agree where they overlap, and a sweep through the bright band with the lowest.

Usage: python benchmarks/radar_volumes.py [BINARY]
"""

import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import xarray as xr
from harness import binary, real_data

RADARS = {"behel": "Helchteren", "bejab": "Jabbeke", "bewid": "Wideumont"}
RANGE_EDGES_KM = [15, 25, 32, 38, 42, 49]


def apply(program: Path, volume: Path, out: Path, *options: str) -> Path:
    """Makes the rain of one volume, and returns its folder."""
    command = [str(program), "qpe", "apply", str(volume), "--report", "none", "--out", str(out), *options]
    subprocess.run(command, check=True, capture_output=True)
    return out


def rain_map(folder: Path) -> xr.DataArray:
    return xr.load_dataset(folder / "rain.nc")["rain_mm_h"].isel(time=0)


def print_pairs(folders: dict[str, Path]) -> None:
    """Compares each cell of the first radar's map with the nearest of the second's, where both have a value."""
    print("| Radars | Cells | First, mm/h | Second, mm/h | Ratio | Correlation |")
    for first, second in itertools.combinations(RADARS, 2):
        ours = rain_map(folders[first])
        theirs = rain_map(folders[second]).interp(lat=ours.lat, lon=ours.lon, method="nearest")
        is_shared = np.isfinite(ours.values) & np.isfinite(theirs.values)
        a, b = ours.values[is_shared], theirs.values[is_shared]
        figures = f"{a.mean():.2f} | {b.mean():.2f} | {a.mean() / b.mean():.3f} | {np.corrcoef(a, b)[0, 1]:.3f}"
        print(f"| {RADARS[first]}, {RADARS[second]} | {a.size} | {figures} |")


def gate_rates(folder: Path) -> xr.DataArray:
    return xr.load_dataset(next((folder / "sweeps").glob("*.nc")), decode_times=False)["RATE"]


def print_ranges(lowest: Path, higher: Path) -> None:
    """Compares the mean rain of two sweeps, ring by ring."""
    print("| Helchteren's range, km | Lowest sweep, mm/h | 3 degrees, mm/h | Ratio | Gates with a value |")
    low, high = gate_rates(lowest), gate_rates(higher)
    for near, far in itertools.pairwise(RANGE_EDGES_KM):
        ring = slice(1000 * near, 1000 * far)
        a, b = float(low.sel(range=ring).mean()), float(high.sel(range=ring).mean())
        seen = float(high.sel(range=ring).notnull().mean())
        print(f"| {near} to {far} | {a:.2f} | {b:.2f} | {b / a:.2f} | {seen:.0%} |")


def main() -> None:
    data = real_data()
    if data is None:
        sys.exit("Set HYETO_TEST_DATA to the folder of real data.")
    program = Path(sys.argv[1]) if len(sys.argv) > 1 else binary()
    volumes = {name: data / "radar" / "volumes-belgium" / f"{name}.pvol.hdf" for name in RADARS}
    with tempfile.TemporaryDirectory() as scratch:
        folders = {name: apply(program, volume, Path(scratch, name)) for name, volume in volumes.items()}
        print_pairs(folders)
        print()
        print_ranges(folders["behel"], apply(program, volumes["behel"], Path(scratch, "high"), "--elevation", "3"))


if __name__ == "__main__":
    main()
