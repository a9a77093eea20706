import os
import pickle
import re
import signal
import threading
import time

import hyeto
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from conftest import assert_printed, command, files_in
from scipy import stats


@pytest.fixture
def rain(demo):
    return pd.read_csv(demo / "input/rain.csv", index_col="date", parse_dates=True)


def test_the_folder_is_that_of_the_command(demo, tmp_path):
    records, stations = demo / "input/rain.csv", demo / "input/stations.csv"
    command("idf", records, "--stations", stations, "--durations", "1d,2d", "--out", tmp_path / "command")
    result = hyeto.idf(records, stations=stations, durations=["1d", pd.Timedelta(days=2)], out=tmp_path / "python")
    theirs, ours = files_in(tmp_path / "command"), files_in(tmp_path / "python")
    # A workbook holds the time at which it was made, and so its checksum differs.
    for files in (ours, theirs):
        files["results.xlsx"] = None
        files[".hyeto-files"] = re.sub(rb"(?m)^results\.xlsx\t.*$", b"results.xlsx", files[".hyeto-files"])
    assert ours == theirs
    assert {f"{name}.csv" for name in result.tables} == {name for name in theirs if name.endswith(".csv")}
    assert "SIM01" in result._repr_html_()


def test_tables_in_memory_give_the_result_of_files_and_a_run_that_repeats(demo, rain, tmp_path):
    stations = pd.read_csv(demo / "input/stations.csv", index_col="id")
    result = hyeto.idf(rain, stations, subdaily="power:0.4", ml_check=False, report="none")
    pd.testing.assert_frame_equal(result.idf, pd.read_csv(demo / "idf/idf.csv"), check_exact=True)
    result.write(tmp_path / "first")
    del result
    command("idf", "--config", tmp_path / "first/run.toml", "--out", tmp_path / "again")
    assert (tmp_path / "again/idf.csv").read_text() == (demo / "idf/idf.csv").read_text()


def test_each_shape_of_a_record_gives_the_same_maxima(demo, rain):
    long = rain.rename_axis(columns="station").stack(future_stack=True).rename("rain_mm")
    flux = xr.DataArray(rain.values / 86400, {"time": rain.index.values, "station": list(rain)}, ("time", "station"))
    shapes = [rain, rain.reset_index(), rain.rename_axis(None), rain.to_period(), rain.astype("f4"), long]
    shapes.append(rain.rename_axis(None).stack(future_stack=True))
    for records in [
        *shapes,
        rain.convert_dtypes(),
        rain.tz_localize("Europe/Rome", nonexistent="shift_forward", ambiguous=True),
    ]:
        assert_printed(hyeto.annual_maxima(records), "maxima", demo / "input/rain.csv")
    found = hyeto.annual_maxima(flux.assign_attrs(units="kg m-2 s-1"))
    np.testing.assert_allclose(found.depth_mm, hyeto.annual_maxima(rain).depth_mm, atol=1e-3)


def test_storms_and_their_rarity(demo):
    table = pd.read_csv(demo / "idf/idf.csv")
    storm = hyeto.storm(table, station="SIM01", duration="2h", return_period=25, step="10min", warming=0)
    line = ["--station", "SIM01", "--duration", "2h", "--return-period", "25", "--step", "10min"]
    assert_printed(storm, "storm", demo / "idf/idf.csv", *line)
    assert hyeto.rarity(table, storm).return_period_yr.iloc[-1] == pytest.approx(25)


def test_a_fit_is_scipys():
    sample = stats.genextreme.rvs(-0.1, 30, 10, size=200, random_state=1)
    found = hyeto.fit(np.r_[sample, np.nan], family="gev").iloc[0]
    shape, location, scale = stats.genextreme.fit(sample, -0.1, loc=30, scale=10)
    assert [found["shape"], found.location, found.scale] == pytest.approx([-shape, location, scale], abs=1e-3)


def test_errors_and_warnings_are_pythons(rain):
    with pytest.raises(FileNotFoundError):
        hyeto.idf("absent.csv")
    with pytest.raises(TypeError, match="metod"):
        hyeto.idf(rain, metod="pooled")
    with pytest.raises(hyeto.SettingsError, match="`method=`"):
        hyeto.idf(rain, method="guess")
    with pytest.raises(hyeto.InputError, match='`subdaily="'):
        hyeto.idf(rain, durations="1h")
    with pytest.warns(hyeto.HyetoWarning, match="scaled") as caught:
        hyeto.idf(rain, subdaily="imd")
    assert caught[0].filename == __file__
    rain.iloc[3, 0] = -5
    with pytest.warns(hyeto.HyetoWarning, match="-5"):
        hyeto.idf(rain)
    rain.iloc[3, 0] = -50
    with pytest.raises(hyeto.FileError, match="^records, row 5") as raised:
        hyeto.idf(rain.iloc[:, :1])
    assert pickle.loads(pickle.dumps(raised.value)).row == 5


def test_other_threads_run_and_ctrl_c_stops_the_work(demo):
    def interrupt():
        time.sleep(0.3)
        os.kill(os.getpid(), signal.SIGINT)

    # A shell starts its background jobs with Ctrl-C ignored, and Python then sets no handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        hyeto.idf(demo / "input/rain.csv", method="best-fit", bootstrap=100_000)


def test_a_table_by_timedeltas_and_rain_as_a_dataset(demo):
    table = pd.DataFrame({"2 yr": [20.0, 25.0], "10 yr": [30.0, 40.0]}, pd.to_timedelta(["30min", "1h"]))
    assert hyeto.storm(table, table_units="mm", duration="1h", return_period=10, step="1h").depth_mm.sum() == 40
    rarest = hyeto.rarity(demo / "idf", xr.load_dataset(demo / "rain/rain.nc"))
    assert_printed(rarest, "rarity", demo / "idf", demo / "rain")


def test_annual_maxima_as_pandas_makes_them(demo):
    rain = pd.read_csv(demo / "input/rain.csv", index_col="date", parse_dates=True)[["SIM01", "SIM02"]]
    by_year = rain.resample("YE").max()
    tables = [hyeto.idf(maxima, bootstrap=0).idf for maxima in (by_year, rain.groupby(rain.index.year).max())]
    pd.testing.assert_frame_equal(*tables)
    assert set(tables[0].interval_factor) == {1.13}
    for long in (by_year.stack(), by_year.melt()):
        assert hyeto.fit(long, family="gev").location.tolist() == hyeto.fit(by_year, family="gev").location.tolist()
