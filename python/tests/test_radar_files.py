"""The readers, against files written with h5py and against xradar on real ones."""

import gzip

import h5py
import hyeto
import numpy as np
import pytest
import tifffile
import xarray as xr
import xradar
from conftest import command

AT_30_DBZ = (1000 / 200) ** (1 / 1.6)


def write_odim(path, time="120000", raw=None, what=(), where=(), how=(), conventions="ODIM_H5/V2_2"):
    """Uniform rain of 30 dBZ, unless `raw` says otherwise."""
    groups = {
        "what": {"object": "SCAN", "date": "20240101", "time": time},
        "where": {"lat": -20.0, "lon": 30.0, "height": 100.0},
        "how": {"wavelength": 5.3},
        "dataset1/how": dict(how),
        "dataset1/where": {"elangle": 0.5, "rscale": 500.0, "rstart": 0.0, "a1gate": 7, **dict(where)},
        "dataset1/data1/what": {
            "quantity": "DBZH",
            "gain": 0.5,
            "offset": -32.0,
            "nodata": 255,
            "undetect": 0,
            **dict(what),
        },
    }
    with h5py.File(path, "w") as file:
        file.attrs["Conventions"] = np.bytes_(conventions)
        for name, attributes in groups.items():
            file.require_group(name).attrs.update(attributes)
        file["dataset1/data1/data"] = np.full((36, 40), 124, "u1") if raw is None else raw
    return path


def test_no_echo_is_dry_and_no_data_is_not(tmp_path):
    raw = np.full((36, 40), 124, ">i2")
    # The rain fades out from gate 20. Gates without echo that cut through it would not be dry.
    raw[:, 20:] = np.maximum(0, 124 - 8 * np.arange(20))
    raw[2, :10] = 255
    rate = hyeto.qpe.rain(write_odim(tmp_path / "two.h5", raw=raw), attenuation="0,0").RATE.values
    np.testing.assert_allclose([rate[0, 38], rate[2, 5], rate[3, 5]], [0, np.nan, AT_30_DBZ], rtol=1e-6)
    raw[0], raw[2, :10] = 0, 124
    one_code = hyeto.qpe.rain(write_odim(tmp_path / "one.h5", raw=raw, what={"nodata": 0}))
    np.testing.assert_allclose(one_code.RATE.values[[0, 9], [5, 38]], [AT_30_DBZ, 0], rtol=0.02)
    assert "one code" in one_code.notices


def test_bytes_with_a_sign_are_read_by_their_declared_codes(tmp_path):
    raw = np.full((36, 40), 144, "u1")
    raw[2, :10] = 255
    zh = hyeto.qpe.read_sweep(write_odim(tmp_path / "signed.h5", raw=raw.view("i1"))).DBZH.values
    np.testing.assert_array_equal(zh[1:3, 5], [40, np.nan])


@pytest.mark.parametrize(("conventions", "start"), [("ODIM_H5/V2_2", 2.0), ("ODIM_H5/V2_4", 2000.0)])
def test_odim_gives_front_edges(tmp_path, conventions, start):
    path = write_odim(tmp_path / "scan.h5", where={"rstart": start}, how={"astart": -5.0}, conventions=conventions)
    (tmp_path / "scan.gz").write_bytes(gzip.compress(path.read_bytes()))
    sweep = hyeto.qpe.read_sweep(tmp_path / "scan.gz")
    assert (sweep.range[0], sweep.azimuth[0], sweep.azimuth[1]) == (2250, 0, 10)


def test_a_total_follows_uneven_intervals(tmp_path):
    for time in ["120000", "120400", "121100", "150000", "150500"]:
        write_odim(tmp_path / f"{time[::-1]}.h5", time)
    with pytest.warns(hyeto.HyetoWarning, match="1 gap"):
        result = hyeto.qpe.apply(tmp_path, attenuation="0,0", report="none")
    total = result.rain.total_mm.sel(lat=-20.05, lon=30.05, method="nearest")
    assert total == pytest.approx(AT_30_DBZ * 16 / 60)
    written = xradar.io.open_cfradial1_datatree(next((result.folder / "sweeps").iterdir()))
    np.testing.assert_allclose(written["sweep_0"].RATE, AT_30_DBZ, rtol=1e-6)


def test_a_cell_that_misses_the_rain_has_no_total_and_no_rarity(tmp_path):
    (tmp_path / "scans").mkdir()
    for scan in range(13):
        raw = np.full((36, 40), 160 if scan == 6 else 0, "u1")
        raw[:9] = 255 if scan == 6 else 0
        write_odim(tmp_path / f"scans/{scan}.h5", f"{12 + scan // 12}{5 * scan % 60:02}00", raw)
    with pytest.warns(hyeto.HyetoWarning, match="have no total"):
        result = hyeto.qpe.apply(tmp_path / "scans", attenuation="0,0", report="none")
    total = result.rain.total_mm.sel(lon=30.05, lat=[-19.95, -20.05], method="nearest")
    np.testing.assert_allclose(total, [np.nan, (10**4.8 / 200) ** (1 / 1.6) / 12], rtol=1e-5)
    (tmp_path / "table.csv").write_text("Depth (mm),2,100\n10min,2,8\n1h,5,20\n")
    hyeto.rarity(tmp_path / "table.csv", result, plot=tmp_path / "rarity.tif")
    np.testing.assert_array_equal(np.isnan(tifffile.imread(tmp_path / "rarity.tif")), result.rain.total_mm.isnull())
    with pytest.raises(hyeto.InputError, match="no gate"):
        hyeto.qpe.apply(tmp_path / "scans", blocked="0-360")


def test_damage_is_an_error(tmp_path):
    path = write_odim(tmp_path / "scan.h5")
    whole, random = path.read_bytes(), np.random.default_rng(1)
    for attempt in range(300):
        damaged = np.frombuffer(whole, "u1").copy()
        damaged[random.integers(8, len(whole), 10)] = random.integers(0, 256, 10)
        path.write_bytes(damaged[: len(whole) * (attempt + 1) // 100].tobytes())
        try:
            rate = hyeto.qpe.rain(path).RATE
        except hyeto.InputError:
            continue
        assert attempt >= 80 and not (rate < 0).any()
    with h5py.File(write_odim(path), "a") as file:
        del file["dataset1/data1/data"]
        file.create_dataset("dataset1/data1/data", (10**6, 10**6), "u1", chunks=(10, 10))
    assert "claims 1000000 rays" in command("qpe", "apply", path, "--out", tmp_path / "out", status=1)


REAL = {
    "sweep-x-boxpol/*.mvol": "gamic",
    "sweep-x-boxpol/*odim.h5": "odim",
    "sweep-x-boxpol/*cfradial1.nc": "cfradial1",
    "sweep-x-boxpol/*cfradial2.nc": "cfradial2",
    "sweep-x-campinas/*odim.h5": "odim",
    "sweep-c-kingcity/*": "odim",
    "sweep-c-angelholm/*": "odim",
    "sweep-c-monte-lema/*": "cfradial1",
    "sweep-c-okinawa/*": "cfradial1",
    "sweep-s-terrey-hills/*": "odim",
    "sweep-s-lubbock/*": "nexradlevel2",
}
NAMES = {
    "DBZH": ["reflectivity"],
    "ZDR": ["differential_reflectivity"],
    "PHIDP": ["PSIDP", "uncorrected_differential_phase"],
    "RHOHV": ["uncorrected_cross_correlation_ratio"],
    "KDP": [],
}


def king_city_by_xradar(path):
    """Gives the sweep with the measured azimuths, which this file keeps at its root, where xradar does not look."""
    tree = xradar.io.open_odim_datatree(path)
    with h5py.File(path) as file:
        start, stop = file["how"].attrs["startazA"], file["how"].attrs["stopazA"]
    middles = (start + ((stop - start + 180) % 360 - 180) / 2) % 360
    place = {name: float(tree[name]) for name in ["latitude", "longitude", "altitude"]}
    return tree["sweep_0"].to_dataset().assign_coords(azimuth=middles, **place)


def assert_as_xradar(ours, theirs, altitude, is_nexrad):
    ours, theirs = ours.sortby("azimuth"), theirs.sortby("azimuth")
    np.testing.assert_allclose(ours.azimuth, theirs.azimuth, atol=1e-3)
    np.testing.assert_allclose(ours.range, theirs.range, atol=0.02)
    x, _, z = xradar.georeference.antenna_to_cartesian(
        ours.range.values, 90.0, float(theirs.sweep_fixed_angle), site_altitude=altitude
    )
    np.testing.assert_allclose(ours.ground_range, x, rtol=5e-4)
    np.testing.assert_allclose(ours.height, z, rtol=5e-4)
    for name, others in NAMES.items():
        found = [theirs[other] for other in [name, *others] if other in theirs]
        assert bool(found) == (name in ours)
        for moment in found[:1]:
            # xradar leaves the codes for no echo among the values.
            codes = [0, 1] if is_nexrad else [moment.attrs.get("_Undetect", np.nan)]
            raw = (moment.values - moment.encoding.get("add_offset", 0)) / moment.encoding.get("scale_factor", 1)
            is_code = np.any([np.isclose(raw, code, rtol=1e-7, atol=0.01) for code in codes], axis=0)
            np.testing.assert_allclose(ours[name], np.where(is_code, np.nan, moment), atol=1e-4)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("pattern", REAL)
def test_every_real_sweep_is_as_xradar_reads_it(data, pattern):
    paths = sorted(data.glob(f"radar/{pattern}"))
    assert paths
    for path in paths:
        tree = getattr(xradar.io, f"open_{REAL[pattern]}_datatree")(str(path))
        for index, node in enumerate(node for name, node in tree.children.items() if name.startswith("sweep")):
            ours = hyeto.qpe.read_sweep(path, index)
            for name in ["latitude", "longitude", "altitude"]:
                assert float(ours[name]) == pytest.approx(float(tree[name]))
            theirs = node.to_dataset().swap_dims({node["azimuth"].dims[0]: "azimuth"})
            if "kingcity" in pattern:
                theirs = king_city_by_xradar(path)
            assert_as_xradar(ours, theirs, float(tree["altitude"]), "nexrad" in REAL[pattern])


def test_the_gamic_volume_that_xradar_cannot_open(data):
    path = next(data.glob("radar/sweep-x-campinas/*.HDF5"))
    with h5py.File(path) as file:
        for index in range(17):
            scan, ours = file[f"scan{index}"], hyeto.qpe.read_sweep(path, index)
            np.testing.assert_allclose(ours.azimuth, scan["ray_header"]["azimuth_start"])
            for name, number in {"DBZH": 0, "ZDR": 4, "PHIDP": 5, "KDP": 7, "RHOHV": 8}.items():
                moment = scan[f"moment_{number}"]
                span = [moment.attrs[f"dyn_range_{end}"][0] for end in ("min", "max")]
                expected = np.interp(moment[:], [1, np.iinfo(moment.dtype).max], span, left=np.nan)
                np.testing.assert_allclose(ours[name], expected, atol=1e-4)


def test_kdp_is_like_the_agencys_on_okinawa(data):
    files = {name: hyeto.qpe.read_sweep(next(data.glob(f"radar/*okinawa/*PR{name}*"))) for name in ["ref", "kdp"]}
    result = hyeto.qpe.apply(data / "radar/sweep-c-okinawa", report="none")
    ours, theirs = xr.load_dataset(next((result.folder / "sweeps").iterdir())).KDP.values, files["kdp"].KDP.values
    both = (files["ref"].DBZH.values > 30) & np.isfinite(ours + theirs)
    assert np.corrcoef(ours[both], theirs[both])[0, 1] >= 0.93
    assert ours[both].mean() == pytest.approx(theirs[both].mean(), rel=0.05)


@pytest.mark.parametrize(
    "pattern", ["x-boxpol/*.mvol", "x-campinas/*.HDF5", "c-kingcity/*", "c-monte-lema/*", "s-lubbock/*"]
)
def test_the_rain_is_near_marshall_palmers(data, pattern):
    sweep = hyeto.qpe.read_sweep(next(data.glob(f"radar/sweep-{pattern}")))
    model = hyeto.qpe.train(data / f"radar/dsd-computed/darwin_{pattern[0]}band_computed.csv.gz", band=pattern[0]).model
    blend, learned = hyeto.qpe.rain(sweep).RATE, hyeto.qpe.rain(sweep, model).RATE
    moderate = (sweep.DBZH >= 20) & (sweep.DBZH <= 50) & blend.notnull()
    usual = ((10 ** (sweep.DBZH / 10) / 200) ** (1 / 1.6)).where(moderate).sum()
    assert all(0.5 < rate.where(moderate).sum() / usual < 2.5 for rate in (blend, learned))
    assert abs(learned.sum() / blend.sum() - 1) < 0.35 and learned.where((sweep.DBZH < 25) & (learned > 0)).mean() < 1.5


@pytest.mark.filterwarnings("ignore")
def test_xradars_sweeps_give_the_rain_of_their_files(data):
    path = next(data.glob("radar/sweep-c-kingcity/*"))
    found = hyeto.qpe.rain(king_city_by_xradar(path), band="C")
    np.testing.assert_allclose(found.RATE, hyeto.qpe.rain(path).RATE, rtol=1e-3)
    iris = xradar.io.open_iris_datatree(str(next(data.glob("radar/sweep-c-corozal/*"))))
    # xradar leaves the codes for no echo among the values, where they would pass for a system phase near 0.
    assert hyeto.qpe.apply(iris, band="C", report="none").scans.system_phase_deg[0] == pytest.approx(35, abs=8)
