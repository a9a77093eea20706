"""Every command with its default options, as a whole process, and its Python twin, on small and large simulated input.

Usage: python benchmarks/scaling.py [gauges] [pairs] [scans] [grids]
"""

import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import hyeto
import simulated_inputs as inputs
from harness import binary, fastest, timed_process
from harness import hyeto as command

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "maxima": hyeto.annual_maxima,
    "qpe train": hyeto.qpe.train,
    "qpe predict": lambda table, model: hyeto.qpe.predict(model, table),
    "qpe match": hyeto.qpe.match,
    "qpe apply": hyeto.qpe.apply,
}


def measure(name: str, size: str, *files: Path, in_memory: Any = None, **options: Any) -> None:
    words = [word for key, value in options.items() for word in (f"--{key.replace('_', '-')}", value)]
    function = FUNCTIONS.get(name) or getattr(hyeto, name)
    whole = timed_process(binary(), *name.split(), *files, *words)
    repeats = 3 if whole.seconds < 3 else 1
    whole = min([whole, *(timed_process(binary(), *name.split(), *files, *words) for _ in range(repeats - 1))])
    twins = [f"{fastest(lambda: function(*files, **options), repeats):.2f}", ""]
    if in_memory is not None:
        twins[1] = f"{fastest(lambda: function(*files[:-1], in_memory, **options), repeats):.2f}"
    print(f"| `{name}` | {size} | {whole.seconds:.2f} | {whole.megabytes:.0f} | {twins[0]} | {twins[1]} |", flush=True)


def gauges(folder: Path) -> None:
    for count, step in [(1, "D"), (10, "D"), (300, "D"), (3000, "D"), (300, "h"), (10, "5min"), (1, "min")]:
        table, out = inputs.records(count, 30, step), folder / "out"
        rain, stations = inputs.save(table, folder / "rain.csv"), inputs.save(inputs.stations(count), folder / "at.csv")
        size = f"{count} x 30 years, {'daily' if step == 'D' else 'hourly' if step == 'h' else step}"
        measure("idf", size, rain, stations=stations, out=out)
        if count * len(table) > 3e6:
            measure("maxima", size, rain, in_memory=table, stations=stations)
        if count == 3000:
            measure("inspect", size, rain)
            measure("validate", size, rain, stations=stations)
            measure("rarity", size, out / "idf.csv", rain)
            measure("storm", size, out / "idf.csv", station="G0000", duration="3d", return_period=10, step="1d")
            measure("fit", "3000 samples of 30", inputs.save(table.resample("YS").max().reset_index(drop=True), rain))


def pairs(folder: Path) -> None:
    for count in [1000, 100_000, 2_000_000]:
        table = inputs.pairs(count)
        path = inputs.save(table, folder / "pairs.csv")
        measure("qpe train", f"{count:,} pairs", path, band="X", out=folder / "model")
    measure("qpe predict", f"{count:,} rows", path, in_memory=table, model=folder / "model")


def scans(folder: Path) -> None:
    command("demo", "--report", "none", "--out", folder / "demo")
    storm = folder / "demo/input/storm"
    for count in [1, 10, 1000]:
        files = inputs.scans(folder / "demo", count, folder / f"scans-{count}")
        measure("qpe apply", f"{count} scans of 240 x 180", files, out=folder / "rain")
    measure("qpe match", "1000 scans, 60 gauges", files, gauges=storm / "gauges.csv", stations=storm / "stations.csv")
    measure("rarity", "1000 scans", folder / "demo/idf/idf.csv", folder / "rain/rain.nc")


def grids(folder: Path) -> None:
    for side in [100, 1000]:
        maxima = inputs.maxima_grid(side)
        maxima.to_netcdf(folder / "maxima.nc")
        measure("grid", f"{side**2:,} cells, 50 maxima", folder / "maxima.nc", out=folder / "grid")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print("| Command | Input | Seconds | MB | From Python | From a DataFrame |\n|---|---|---|---|---|---|")
    for part in [gauges, pairs, scans, grids]:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory() as name:
                part(Path(name))
