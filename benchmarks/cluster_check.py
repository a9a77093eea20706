"""A grid larger than a worker's memory on a cluster of two, of which one is stopped midway, against the command."""

import tempfile
import time
from pathlib import Path

import dask.array as da
import hyeto
import numpy as np
import xarray as xr
from distributed import Client, LocalCluster, futures_of
from harness import hyeto as command

WORKER_MB = 800


def main(folder: Path) -> None:
    times = xr.date_range("2000-01-01", "2012-01-01", inclusive="left")
    values = da.random.default_rng(1).standard_exponential((len(times), 240, 240), chunks=(120, 120, 240)).astype("f4")
    rain = xr.DataArray(8 * (values - 1).clip(0), {"time": times}, ("time", "y", "x"), "pr", {"units": "mm/day"})
    rain.to_netcdf(folder / "rain.nc")
    rain.to_zarr(folder / "rain.zarr", consolidated=False)
    command("grid", folder / "rain.nc", "--report", "none", "--out", folder / "out")
    expected = xr.load_dataset(folder / "out/design.nc")
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, memory_limit=f"{WORKER_MB}MB", dashboard_address=None)
    with cluster, Client(cluster) as client:
        for is_disturbed in (False, True):
            start = time.perf_counter()
            design = hyeto.grid(xr.open_zarr(folder / "rain.zarr", consolidated=False)).persist()
            if is_disturbed:
                while sum(map(len, client.has_what().values())) < 6:
                    time.sleep(0.01)
                assert not all(future.done() for future in futures_of(design))
                client.restart_workers([max(client.has_what().items(), key=lambda worker: len(worker[1]))[0]])
            design.to_zarr(folder / "design.zarr", mode="w", consolidated=False)
            found = xr.open_zarr(folder / "design.zarr", consolidated=False)
            for name in expected.data_vars:
                np.testing.assert_array_equal(found[name], expected[name])
            how = "with a worker killed" if is_disturbed else "undisturbed"
            seconds = time.perf_counter() - start
            print(f"{rain.nbytes / 1e6:.0f} MB on workers of {WORKER_MB} MB, {how}: identical, {seconds:.1f} s")
            del design


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
