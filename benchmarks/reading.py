"""Times a one-minute CSV record to annual maxima for ten durations, beside pyarrow with NumPy.

Usage: python benchmarks/reading.py [YEARS...]
"""

import io
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from harness import binary, print_ratio, timed_process

MINUTES = [5, 10, 15, 30, 60, 120, 180, 360, 720, 1440]

PEER = f"""
import sys, time
import numpy as np, pyarrow as pa, pyarrow.csv
start = time.perf_counter()
types = dict(time=pa.timestamp("s"), rain_mm=pa.float64())
table = pyarrow.csv.read_csv(sys.argv[1], convert_options=pyarrow.csv.ConvertOptions(column_types=types))
times, rain = table["time"].to_numpy(), table["rain_mm"].to_numpy()
totals = np.concatenate([np.zeros(1440), np.cumsum(np.nan_to_num(rain, copy=False))])
years = np.arange(times[0].astype("M8[Y]"), times[-1].astype("M8[Y]") + 1).astype("M8[s]")
edges = np.searchsorted(times, years, side="right") + 1440
maxima = [(totals[a:b] - totals[a - m : b - m]).max() for m in {MINUTES} for a, b in zip(edges, edges[1:])]
print(time.perf_counter() - start, *maxima)
"""


def write_record(path: Path, years: int) -> None:
    """Simulated: 3% of the minutes are wet."""
    random = np.random.default_rng(1)
    options = pyarrow.csv.WriteOptions(include_header=False, quoting_style="none")
    with path.open("wb") as file:
        file.write(b"time,rain_mm\n")
        for year in range(1700, 1700 + years):
            times = np.arange(f"{year}-01-01", f"{year + 1}-01-01", dtype="M8[m]") + 1
            tenths = np.where(random.random(times.size) < 0.03, random.geometric(0.4, times.size), 0)
            depths = pa.array([f"{tenth / 10:.1f}" for tenth in range(100)]).take(tenths)
            pyarrow.csv.write_csv(pa.table([times.astype("M8[s]"), depths], ["time", "rain_mm"]), file, options)


def main() -> None:
    for years in map(int, sys.argv[1:] or ["30"]):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "minutes.csv"
            write_record(path, years)
            ours = min(timed_process(binary(), "maxima", path) for _ in range(3))
            theirs = [timed_process(sys.executable, "-c", PEER, path) for _ in range(3)]
            # The peer's own clock leaves out starting Python and importing.
            seconds, *maxima = min([float(word) for word in run.output.split()] for run in theirs)
            np.testing.assert_allclose(pd.read_csv(io.StringIO(ours.output)).depth_mm, maxima, atol=1e-4)
            work = (
                f"{years} years of minutes ({path.stat().st_size / 1e6:.0f} MB) to maxima, in {ours.megabytes:.0f} MB"
            )
            print_ratio(work, ours.seconds, f"pyarrow and NumPy, in {theirs[0].megabytes:.0f} MB", seconds, 2)


if __name__ == "__main__":
    main()
