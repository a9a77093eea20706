import pickle

import hyeto
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from conftest import assert_printed

MOMENTS = ["zh_dbz", "zdr_db", "kdp_deg_km"]


def test_the_chain_gives_the_commands_tables(demo, tmp_path):
    storm = demo / "input/storm"
    gauges = pd.read_csv(storm / "gauges.csv", index_col=0, parse_dates=True).tz_convert("Asia/Kolkata")
    pairs = hyeto.qpe.match(storm / "scans", gauges, pd.read_csv(storm / "stations.csv"))
    pd.testing.assert_frame_equal(pairs, pd.read_csv(demo / "pairs.csv"))
    trained = hyeto.qpe.train(pairs, band="X")
    pd.testing.assert_frame_equal(trained.scores, pd.read_csv(demo / "qpe/scores.csv"))
    rain = hyeto.qpe.apply(storm / "scans", trained.model, basin=storm / "basin.geojson", report="none")
    rain.write(tmp_path)
    assert (tmp_path / "rain.nc").read_bytes() == (demo / "rain/rain.nc").read_bytes()
    assert_printed(hyeto.rarity(demo / "idf/idf.csv", rain), "rarity", demo / "idf/idf.csv", demo / "rain/rain.nc")


def test_a_model_takes_every_container_and_survives_storing(demo, tmp_path):
    model, pairs = hyeto.qpe.load(demo / "qpe"), pd.read_csv(demo / "pairs.csv")
    pairs.loc[0, "zh_dbz"] = np.nan
    expected = model.predict(*(pairs[name].values for name in MOMENTS))
    assert np.isnan(expected[0])
    np.testing.assert_allclose(model.predict(demo / "pairs.csv")[1:], expected[1:], rtol=1e-6)
    model.save(tmp_path / "model.json")
    for stored in [pickle.loads(pickle.dumps(model)), hyeto.qpe.Model.load(tmp_path / "model.json")]:
        renamed = xr.Dataset.from_dataframe(pairs[MOMENTS].set_axis(["DBZH", "ZDR", "KDP"], axis=1))
        for rows in [pairs, pairs[MOMENTS].values, renamed, renamed.chunk(index=500)]:
            np.testing.assert_array_equal(stored.predict(rows), expected)
    np.testing.assert_array_equal(model.predict(pairs.zh_dbz, pairs.zdr_db[::-1], pairs.kdp_deg_km), expected)
    assert np.isnan(model.predict([45], [1], [1], missing=45))
    linear = pairs.assign(zh_dbz=10 ** (pairs.zh_dbz / 10))
    for rows in [linear, linear.to_xarray()]:
        with pytest.raises(hyeto.InputError, match="linear"):
            model.predict(rows)
