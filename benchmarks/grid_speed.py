"""A million cells of 50 years, GEV by likelihood, beside SciPy cell by cell."""

import tempfile
import time
from pathlib import Path

import simulated_inputs
from harness import binary, print_ratio, timed_process
from scipy import stats

if __name__ == "__main__":
    maxima = simulated_inputs.maxima_grid(1000)
    start = time.process_time()
    for column in range(200):
        stats.genextreme.fit(maxima.values[:, 0, column].astype("f8"))
    a_cell = (time.process_time() - start) / 200
    with tempfile.TemporaryDirectory() as name:
        maxima.to_netcdf(Path(name, "maxima.nc"))
        options = ["--method", "gev:mle", "--bootstrap", 0, "--threads", 1, "--out", Path(name, "out")]
        ours = timed_process(binary(), "grid", Path(name, "maxima.nc"), *options)
    work = f"A million cells by likelihood, whole command on one core, in {ours.megabytes:.0f} MB"
    print_ratio(work, ours.seconds, "SciPy, from 200 cells", 1e6 * a_cell, 2000)
