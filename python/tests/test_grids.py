import json
import shutil
from pathlib import Path

import hyeto
import numpy as np
import pandas as pd
import pytest
import tifffile
import xarray as xr
from conftest import command

DEPTHS = ["depth_mm", "lower_mm", "upper_mm", "status", "years"]


def simulated(calendar="standard", years=14, shape=(11, 13), step="D"):
    """Makes a series of rain. Along the diagonal, the first cells have no data, too few years and no rain."""
    times = xr.date_range("2000-01-01", f"{2000 + years}-01-01", freq=step, calendar=calendar, inclusive="left")
    random = np.random.default_rng(1)
    rain = (random.gamma(0.3, 12, (len(times), *shape)) * (random.random((len(times), *shape)) < 0.4)).round(1)
    rain[:, 0, 0] = np.nan
    rain[len(times) // 3 :, 1, 1] = np.nan
    rain[:, 2, 2] = 0
    rain[400:500, 3] = np.nan
    coords = {"time": times, "lat": 40.0 + np.arange(shape[0]), "lon": 350.0 + np.arange(shape[1]) / 2}
    return xr.DataArray(rain, coords, name="pr", attrs={"units": "mm/day"})


def assert_same(found, expected, rtol=0):
    """Compares the depths, bounds, status and years of two results, whatever their order of dimensions."""
    for name in DEPTHS:
        np.testing.assert_allclose(found[name].transpose(*expected[name].dims), expected[name], rtol=rtol)


@pytest.mark.parametrize("method", ["gev:mle", "best-fit", "gumbel:moments"])
@pytest.mark.parametrize("step", ["D", "3h"])
def test_a_cell_is_a_gauge(method, step):
    rain = simulated(shape=(4, 3), step=step).assign_attrs(units="mm").drop_isel(time=range(900, 920))
    options = {"method": method, "bootstrap": 50, "year_start": 10}
    cell = hyeto.grid(rain, **options).isel(lat=3, lon=1)
    gauge = hyeto.idf(rain[:, 3, 1].to_series(), **options).idf
    for name in DEPTHS[:3]:
        np.testing.assert_allclose(cell[name].values.ravel(), gauge[name], rtol=1e-4)


def test_the_result_depends_on_neither_the_files_nor_the_chunks(tmp_path):
    rain = simulated()
    whole = hyeto.grid(rain)
    meanings = whole.status.flag_meanings.split()
    assert [meanings[whole.status.values[at, at]] for at in range(4)] == [
        "no_data",
        "too_few_years",
        "too_little_rain",
        "fitted",
    ]
    assert np.isnan(whole.depth_mm[..., 1, 1]).all()
    for chunks in [{"time": 100}, {"lat": 1, "lon": 5}, {"time": 3000, "lon": 12}]:
        lazy = hyeto.grid(rain.chunk(chunks))
        assert lazy.depth_mm.chunks
        assert_same(lazy, whole)
    (tmp_path / "parts").mkdir()
    for name, times in [("b", slice(1000)), ("a", slice(1000, 1003)), ("c", slice(1003, None))]:
        rain[times].transpose("lon", "lat", "time").to_netcdf(tmp_path / f"parts/{name}.nc")
    assert_same(hyeto.grid(tmp_path / "parts"), whole, rtol=1e-6)


def test_blocks_meet_without_a_seam():
    values = np.random.default_rng(1).gumbel(40, 12, (20, 110, 105))
    maxima = xr.DataArray(values, {"year": range(2000, 2020)}, ("year", "y", "x"), attrs={"units": "mm"})
    assert_same(hyeto.grid(maxima.chunk(y=37, x=50)), hyeto.grid(maxima))


@pytest.mark.parametrize("calendar", ["noleap", "360_day"])
def test_a_models_calendar_units_and_packing(calendar, tmp_path):
    rain = simulated(calendar, shape=(4, 4))
    flux = (rain / 86400).assign_attrs(units="kg m-2 s-1")
    flux.to_netcdf(tmp_path / "pr.nc", encoding={"pr": {"dtype": "i2", "scale_factor": 0.1 / 86400, "_FillValue": -1}})
    maxima = rain.groupby("time.year").max().assign_attrs(units="mm")
    expected = hyeto.grid(maxima, method="gev:lmom", bootstrap=0).depth_mm[..., 0, 1:]
    for source in [tmp_path / "pr.nc", flux]:
        found = hyeto.grid(source, method="gev:lmom", bootstrap=0, durations="1d")
        np.testing.assert_allclose(found.depth_mm[..., 0, 1:], expected, rtol=1e-5)


def test_maps_have_north_up_and_a_basin_keeps_its_cells(tmp_path):
    ring = [[-8.2, 43.5], [-6.8, 43.5], [-6.8, 45.5], [-8.2, 45.5], [-8.2, 43.5]]
    (tmp_path / "basin.json").write_text(json.dumps({"type": "Polygon", "coordinates": [ring]}))
    design = hyeto.grid(simulated(), basin=tmp_path / "basin.json", out=tmp_path / "out")
    layer = design.depth_mm.sel(duration_min=1440, return_period_yr=100)
    assert int(layer.count()) == 6
    assert_same(hyeto.grid(simulated().chunk(lat=5), basin=tmp_path / "basin.json"), design)
    np.testing.assert_array_equal(tifffile.imread(tmp_path / "out/maps/depth_mm_24h_100yr.tif"), layer[::-1])
    command("grid", "--config", tmp_path / "out/run.toml", "--report", "none", "--out", tmp_path / "again")
    assert (tmp_path / "again/design.nc").read_bytes() == (tmp_path / "out/design.nc").read_bytes()


@pytest.mark.parametrize("is_lazy", [False, True])
def test_an_array_is_saved_so_that_the_run_repeats(is_lazy, tmp_path):
    rain = simulated(shape=(4, 4))
    design = hyeto.grid(rain.chunk(time=1000) if is_lazy else rain, out=tmp_path / "out", report="none")
    assert_same(design, hyeto.grid(rain))
    [saved] = (tmp_path / "out/input").iterdir()
    assert saved.match("rain-*.nc" if is_lazy else "rain.nc")
    command("grid", "--config", tmp_path / "out/run.toml", "--out", tmp_path / "again")
    assert (tmp_path / "again/design.nc").read_bytes() == (tmp_path / "out/design.nc").read_bytes()


def test_a_failed_run_removes_its_own_input_and_no_other(tmp_path):
    rain = simulated(shape=(4, 4)).chunk(time=1000)
    out = tmp_path / "out"
    with pytest.raises(hyeto.InputError, match="30 are needed"):
        hyeto.grid(rain, out=out, min_years=30)
    assert not out.exists()

    hyeto.grid(rain, out=out, report="none")
    [saved] = (out / "input").iterdir()
    content = saved.read_bytes()
    for failing in [rain, rain.copy(data=2 * rain.data)]:
        with pytest.raises(hyeto.InputError, match="30 are needed"):
            hyeto.grid(failing, out=out, min_years=30)
        assert list((out / "input").iterdir()) == [saved]
        assert saved.read_bytes() == content


def test_other_values_under_the_same_token_are_saved_apart(tmp_path):
    rain = simulated(shape=(4, 4)).chunk(time=1000)
    hyeto.grid(rain, out=tmp_path, report="none")
    [saved] = (tmp_path / "input").iterdir()
    simulated(shape=(4, 3)).to_netcdf(saved)
    content = saved.read_bytes()
    assert_same(hyeto.grid(rain, out=tmp_path, report="none"), hyeto.grid(rain))
    assert saved.read_bytes() == content


def test_what_is_no_daily_rain_is_refused():
    rain = simulated(shape=(4, 4))
    totals = rain.resample(time="YS").sum().assign_attrs(units="mm", cell_methods="time: sum")
    for wrong, cause in [
        (rain.resample(time="MS").sum(), "a month or more"),
        (totals, "a total"),
        (rain.assign_coords(time=range(len(rain))), "no origin"),
        (rain.assign_attrs(units="K"), "unit"),
        (xr.concat([rain, rain[-1:]], "time"), "repeats"),
        (rain.assign_attrs(units="kg m-2 s-1"), 'true_units="mm"'),
    ]:
        with pytest.raises(hyeto.InputError, match=cause):
            hyeto.grid(wrong)


def test_the_real_grids(data):
    with xr.open_dataset(next(data.glob("gauges/gridded/mhm*"))) as daily:
        design = hyeto.grid(daily, method="gev:lmom", bootstrap=0)
        series = daily.pre[:, 2, 3].to_series()
    gauge = hyeto.idf(pd.DataFrame({"rain_mm": series}), method="gev:lmom", bootstrap=0)
    np.testing.assert_allclose(design.depth_mm[..., 2, 3].values.ravel(), gauge.idf.depth_mm, rtol=1e-5)
    assert int((hyeto.grid(next(data.glob("gauges/gridded/RawData*"))).years >= 50).sum()) == 677


def test_codes_ranges_and_unwritten_values_are_missing(tmp_path):
    rain = simulated(shape=(4, 4))
    expected = hyeto.grid(rain.where(rain.time.dt.year > 2001))
    packing = {"dtype": "i2", "scale_factor": 0.1, "add_offset": 3276.7, "_FillValue": None}
    for name, value, attributes, encoding in [
        ("code", 999.9, {}, {}),
        ("range", 888, {"valid_range": [0.0, 500.0]}, {}),
        ("unwritten", 0, {}, packing),
    ]:
        marked = rain + 0.1 if encoding else rain
        marked = marked.where((rain.time.dt.year > 2001) & rain.notnull(), value).assign_attrs(units="mm", **attributes)
        marked.to_netcdf(tmp_path / f"{name}.nc", encoding={"pr": encoding})
        with xr.open_dataset(tmp_path / f"{name}.nc", chunks={}) as lazy:
            for source in [tmp_path / f"{name}.nc", lazy]:
                np.testing.assert_array_equal(hyeto.grid(source).years, expected.years)


def test_a_name_gives_the_duration_of_maxima(tmp_path):
    maxima = simulated(shape=(4, 4)).groupby("time.year").max().assign_attrs(units="mm")
    assert hyeto.grid(maxima.rename("rx5dayETCCDI")).duration_min == 7200
    assert set(hyeto.annual_maxima(maxima[:, 3].rename("rx5day").drop_vars("lat")).duration_min) == {7200}
    maxima[:7].rename("Rx1day").to_netcdf(tmp_path / "a.nc")
    maxima[7:].rename("Rx5day").to_netcdf(tmp_path / "b.nc")
    with pytest.raises(hyeto.InputError, match="another variable"):
        hyeto.grid(tmp_path)


def test_the_settings_of_format_1_open(tmp_path):
    simulated().to_netcdf(tmp_path / "rain.nc")
    settings = shutil.copy(Path(__file__).with_name("grid-format-1.toml"), tmp_path)
    command("grid", "--config", settings, "--out", tmp_path / "out")
    assert_same(xr.load_dataset(tmp_path / "out/design.nc"), hyeto.grid(simulated(), return_periods=[10, 100]))


def test_bounds_that_are_left_behind_are_warned_of():
    rain = simulated(shape=(4, 3))
    rain.time.attrs["bounds"] = "time_bnds"
    assert "Give the Dataset" in hyeto.grid(rain).notices


def test_an_array_is_understood_as_its_file_is():
    rain = (simulated(shape=(4, 4), step="6h") / 3).assign_attrs(units="mm")
    expected = hyeto.grid(rain, durations="6h,24h")
    day = (rain.time - np.timedelta64(6, "h")).dt.floor("D").rename("day")
    totals = rain.groupby(day).cumsum().assign_coords(time=rain.time).where(rain.notnull()) / 1000
    dataset = xr.Dataset({"tp": totals.assign_attrs(units="m"), "t2m": (rain + 280).assign_attrs(units="K")})
    for source in [dataset, dataset.chunk(time=3000)]:
        found = hyeto.grid(source, durations="6h,24h")
        assert "running totals" in found.notices
        np.testing.assert_allclose(found.depth_mm, expected.depth_mm, rtol=1e-4)


def test_a_basin_lies_on_a_rotated_grid(tmp_path):
    ring = [[17.5, 50.2], [18.5, 50.2], [18.5, 51.2], [17.5, 51.2], [17.5, 50.2]]
    (tmp_path / "basin.json").write_text(json.dumps({"type": "Polygon", "coordinates": [ring]}))
    rain = simulated(shape=(4, 4)).rename(lat="rlat", lon="rlon").assign_coords(rlat=range(-1, 3), rlon=range(-3, 1))
    pole = xr.DataArray(0, attrs={"grid_north_pole_latitude": 39.25, "grid_north_pole_longitude": -162.0})
    dataset = xr.Dataset({"pr": rain.assign_attrs(grid_mapping="pole"), "pole": pole})
    layer = hyeto.grid(dataset, basin=tmp_path / "basin.json").depth_mm[0, 0]
    assert int(layer.count()) == int(layer.sel(rlat=0, rlon=0).count()) == 1


def test_a_point_follows_the_conventions():
    point = simulated(shape=(4, 4)).isel(lat=[0], lon=[3])
    expected = hyeto.annual_maxima(point.squeeze())
    pd.testing.assert_frame_equal(hyeto.annual_maxima(point.assign_attrs(valid_range=[0.0, 20.0])), expected)
    assert set(expected.station) == {"pr"}
    with pytest.raises(hyeto.InputError, match="cell_methods"):
        hyeto.annual_maxima(point.assign_attrs(cell_methods="time: maximum"))
