"""Py-ART's and xradar's objects, which must give the rain of their files."""

from types import SimpleNamespace

import hyeto
import numpy as np
import pytest
import tifffile
import xarray as xr
import xradar

AT_30_DBZ = (1000 / 200) ** (1 / 1.6)
RAYS, GATES = 36, 40


def like_pyart(angles=(0.5,), start="2024-01-01T12:00:00Z", container="", **fields):
    """Lays sweeps out as Py-ART's Radar does. Each field has a value for each sweep, with NaN for a masked one."""
    count = len(angles)

    def field(of_sweeps):
        values = np.repeat(np.array(of_sweeps, "float32"), RAYS * GATES).reshape(-1, GATES)
        return {"data": np.ma.masked_invalid(values)}

    return SimpleNamespace(
        time={"data": np.arange(count * RAYS) * 0.5, "units": f"seconds since {start}"},
        range={"data": 250.0 + 500.0 * np.arange(GATES)},
        fields={name: field(values) for name, values in (fields or {"reflectivity": [30] * count}).items()},
        metadata={"original_container": container},
        latitude={"data": np.array([-20.0])},
        longitude={"data": np.array([30.0])},
        altitude={"data": np.array([100.0])},
        azimuth={"data": np.tile(np.arange(RAYS) * 10.0, count)},
        elevation={"data": np.repeat(angles, RAYS)},
        fixed_angle={"data": np.array(angles)},
        sweep_mode={"data": np.array([b"azimuth_surveillance"] * count)},
        sweep_start_ray_index={"data": np.arange(count) * RAYS},
        sweep_end_ray_index={"data": np.arange(1, count + 1) * RAYS - 1},
        instrument_parameters=None,
    )


def middle_rate(radar, **options):
    return float(hyeto.qpe.rain(radar, **options).RATE.median())


def test_a_radar_gives_its_lowest_sweep_or_the_one_asked_for():
    radar = like_pyart((2.5, 0.5, 1.5), reflectivity=[14, 30, 22])
    assert middle_rate(radar) == pytest.approx(AT_30_DBZ)
    assert middle_rate(radar, elevation=1.5) == pytest.approx((10**2.2 / 200) ** (1 / 1.6))
    with pytest.raises(hyeto.InputError, match="no sweep at 4 degrees"):
        hyeto.qpe.rain(radar, elevation=4)
    with pytest.raises(hyeto.InputError, match="has no field mine"):
        hyeto.qpe.rain(radar, column={"zdr": "mine"})


def test_a_mask_is_dry_unless_it_fills_a_ray_and_the_radar_is_left_as_it_was():
    radar = like_pyart()
    zh = radar.fields["reflectivity"]["data"]
    # The rain fades towards the mask. A mask that cut through it would not be dry.
    zh -= np.clip(3.0 * (np.arange(GATES) - 8), 0, None)
    zh[0], zh[:, 20:] = np.ma.masked, np.ma.masked
    before = zh.copy()
    found = hyeto.qpe.rain(radar)
    meanings = found.ECHO.flag_meanings.split()
    assert [meanings[code] for code in found.ECHO.values[[0, 15, 25], [30, 30, 5]]] == [
        "not_measured",
        "no_echo",
        "rain",
    ]
    assert found.RATE[15, 30] == 0 and found.QUALITY[25, 5] > 0.5
    assert np.array_equal(zh.data, before.data) and np.array_equal(zh.mask, before.mask)


def test_of_a_split_cut_the_sweep_with_the_reflectivity_is_used():
    radar = like_pyart((0.4, 0.5, 1.5), reflectivity=[np.nan, 30, 30], velocity=[3, np.nan, 3])
    assert middle_rate(radar) == pytest.approx(AT_30_DBZ)
    assert len(hyeto.qpe.apply(radar, report="none").scans) == 1


def test_the_band_is_that_of_the_frequency_or_of_nexrad():
    at_s_band = pytest.approx((1000 / 300) ** (1 / 1.4))
    assert middle_rate(like_pyart(container="NEXRAD Level II")) == at_s_band
    radar = like_pyart()
    radar.instrument_parameters = {"frequency": {"data": np.ma.array([2.8e9])}}
    assert middle_rate(radar) == at_s_band


def test_a_dry_sweep_of_nexrad_is_dry():
    assert middle_rate(like_pyart(container="NEXRAD Level II", reflectivity=[np.nan])) == 0


def test_a_list_of_radars_is_a_series():
    radars = [like_pyart(start=f"2024-01-01T12:{minute}:00Z") for minute in ["10", "00", "05"]]
    total = hyeto.qpe.apply(radars, report="none").rain.total_mm
    assert total.sel(lat=-20.05, lon=30.05, method="nearest") == pytest.approx(AT_30_DBZ / 6)
    with pytest.raises(hyeto.InputError, match="cannot be mixed"):
        hyeto.qpe.apply([radars[0], "scan.h5"])


def test_a_position_places_an_object_that_has_none():
    radar = like_pyart()
    radar.latitude = radar.longitude = {"data": np.ma.masked_all(1)}
    with pytest.raises(hyeto.InputError, match="position="):
        hyeto.qpe.rain(radar)
    placed = hyeto.qpe.rain(radar, position=(48.0, 9.0, 500))
    assert (placed.latitude, placed.longitude, placed.altitude) == (48, 9, 500)
    sweep = placed[["DBZH"]].drop_vars(["latitude", "longitude", "altitude"])
    rain = hyeto.qpe.apply(sweep, position=(10.0, 20.0, 0), report="none").rain
    assert float(rain.lat.mean()) == pytest.approx(10)


def test_a_radar_that_cannot_be_used_is_refused_with_its_cause():
    def refusal(**changes):
        with pytest.raises(hyeto.InputError) as caught:
            hyeto.qpe.rain(SimpleNamespace(**{**vars(like_pyart()), **changes}))
        return str(caught.value)

    assert "rhi" in refusal(sweep_mode={"data": np.array([list("rhi")], "S1")})
    assert "moves" in refusal(latitude={"data": np.linspace(10, 11, RAYS)})
    assert "not understood" in refusal(time={"data": np.arange(RAYS), "units": "ticks"})
    assert "no reflectivity" in refusal(fields={})
    assert "36 rays of 40 gates" in refusal(fields={"reflectivity": {"data": np.zeros((RAYS, 7))}})
    assert "cannot be read" in refusal(fields={"reflectivity": {"data": np.zeros((3, GATES))}})


def assert_same_rain(found, expected):
    """All but one gate in a thousand must agree: rounding can tip a gate over a threshold."""
    found, expected = (own.RATE.sortby(own.azimuth % 360).values for own in (found, expected))
    gates = min(found.shape[1], expected.shape[1])
    assert np.isclose(found[:, :gates], expected[:, :gates], rtol=0.01, atol=1e-3, equal_nan=True).mean() > 0.999


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("pattern", ["sweep-s-lubbock/*", "sweep-c-monte-lema/*", "formats/cfrad*KHTX*"])
def test_pyarts_radar_gives_the_rain_of_its_file(data, pattern):
    pyart = pytest.importorskip("pyart")
    path = next(data.glob(f"radar/{pattern}"))
    assert_same_rain(hyeto.qpe.rain(pyart.io.read(str(path))), hyeto.qpe.rain(path))


@pytest.mark.filterwarnings("ignore")
def test_a_volume_gives_the_same_rain_as_a_path_a_tree_and_a_series(data):
    path = data / "radar/volumes-belgium/behel.pvol.hdf"
    expected = hyeto.qpe.rain(path, elevation=3)
    assert_same_rain(hyeto.qpe.rain(xradar.io.open_odim_datatree(path), band="C", elevation=3), expected)
    result = hyeto.qpe.apply(path, elevation=3, report="none")
    np.testing.assert_array_equal(xr.load_dataset(next((result.folder / "sweeps").iterdir())).RATE, expected.RATE)


def test_terrain_blocks_an_object_in_rain_and_in_apply(tmp_path):
    heights = np.zeros((200, 200), "float32")
    heights[:, 120:125] = 2000
    # The tags give cells of 0.0025 degrees from a corner at 29.75 E, 19.75 S, on WGS 84.
    keys = (1, 1, 0, 3, 1024, 0, 1, 2, 1025, 0, 1, 1, 2048, 0, 1, 4326)
    tags = [(33550, "d", 3, (0.0025, 0.0025, 0)), (33922, "d", 6, (0, 0, 0, 29.75, -19.75, 0)), (34735, "H", 16, keys)]
    tifffile.imwrite(tmp_path / "ridge.tif", heights, extratags=tags)
    radar = like_pyart()
    radar.fields["reflectivity"]["data"][5:14, 18:] = np.ma.masked
    found = hyeto.qpe.rain(radar, terrain=tmp_path / "ridge.tif").RATE.sel(range=15250)
    assert np.isnan(found.sel(azimuth=90)) and found.sel(azimuth=270) == pytest.approx(AT_30_DBZ)
    rain = hyeto.qpe.apply(radar, terrain=tmp_path / "ridge.tif", report="none").rain.rain_mm_h
    assert rain.sel(lat=-20, lon=30.15, method="nearest").isnull()
