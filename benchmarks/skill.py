"""How good the design depths are: on real networks, on simulated ones, and for learned ratios.

python benchmarks/skill.py [real] [simulated] [other-methods] [learn]
"""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from harness import hyeto, hyeto_table, real_data
from simulated_networks import PERIODS, Network, daily_record, network, scaling_station

NETWORKS = 200
REAL_NETWORKS = {
    "Ceará, 1 day": ["ceara-cariri-daily"],
    "Trentino, 1 day": ["trentino-daily"],
    "Switzerland, 1 day": ["regional/swiss_summer_maxima.csv", "--stations", "regional/swiss_stations.csv"],
    "Texas, 1 h": ["noaa-atlas14/dur01h_ams_na14v11.txt"],
    "Canada, 1 h": ["eccc-idf", "--durations", "1h"],
}
Maker = Callable[[np.random.Generator], Network]
CLIMATES: dict[str, Maker] = {
    "GEV": lambda random: network(random, "gev", [0.27] * 10),
    "Gumbel": lambda random: network(random, "gumbel", [0.27] * 10),
    "Lognormal": lambda random: network(random, "lognormal", [0.33] * 10),
    "Gamma": lambda random: network(random, "gamma", [0.33] * 10),
    "Heavy tail": lambda random: network(random, "heavy", [0.30] * 10),
}


def show(title: str, table: pd.DataFrame, decimals: int) -> None:
    print(f"\n{title}\n{table.round(decimals).to_string()}", flush=True)


def real(gauges: Path) -> None:
    tables = {
        name: hyeto_table("validate", *(gauges / word if (gauges / word).exists() else word for word in words))
        for name, words in REAL_NETWORKS.items()
    }
    scores = pd.concat(tables, names=["network"]).query("return_period_yr == 100").reset_index()
    for column in ["exceedance_pct", "score_against_best_fit"]:
        table = scores.pivot(index="network", columns="method", values=column)
        table.loc["Mean"] = table.mean(skipna=False)
        show(f"100-year depth, held-out years: {column}", table, 3)


def design_table(rain: pd.DataFrame, stations: pd.DataFrame, *options: object) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rain.to_csv(folder / "rain.csv", index=False)
        stations.to_csv(folder / "places.csv", index=False)
        files = [folder / "rain.csv", "--stations", folder / "places.csv", "--out", folder / "out"]
        hyeto("idf", *files, "--report", "none", "--ml-check", "off", *options)
        table = pd.read_csv(folder / "out/idf.csv", dtype={"station": str})
    return table.set_index(["station", "duration_min", "return_period_yr"])


def errors(make: Maker, method: str, count: int = NETWORKS) -> pd.DataFrame:
    """The relative error of each depth, and whether its interval holds the truth."""
    parts = []
    for index in range(count):
        rain, stations, truth = make(np.random.default_rng([2027, index]))
        durations = ",".join(f"{minutes}min" for minutes in truth.index.unique("duration_min"))
        options = ["--durations", durations, "--return-periods", ",".join(map(str, PERIODS))]
        table = design_table(rain, stations, "--method", method, "--interval-factor", "none", *options).loc[truth.index]
        covered = (table.lower_mm <= truth) & (truth <= table.upper_mm)
        parts.append(pd.DataFrame({"error": table.depth_mm / truth - 1, "covered": covered}))
    return pd.concat(parts)


def summary(found: pd.DataFrame) -> dict[str, float]:
    error = found.query("return_period_yr == 100").error
    coverage = found.covered.groupby("return_period_yr").mean()
    figures = {"bias": error.mean(), "rmse": np.sqrt((error**2).mean())}
    return {name: 100 * value for name, value in (figures | {f"covers {p}": c for p, c in coverage.items()}).items()}


def show_summaries(title: str, found: dict[str, pd.DataFrame]) -> pd.DataFrame:
    table = pd.DataFrame({name: summary(part) for name, part in found.items()}).T
    show(f"Simulated, in percent, bias and RMSE at 100 years: {title}", table, 1)
    return table


def lone(make: Maker) -> Maker:
    def first(random: np.random.Generator) -> Network:
        rain, stations, truth = make(random)
        return Network(rain.query("station == 'S0'"), stations[:1], truth.loc[["S0"]])

    return first


def simulated() -> None:
    pooled, best_fit = (
        show_summaries(method, {name: errors(make, method) for name, make in CLIMATES.items()})
        for method in ["pooled", "best-fit"]
    )
    ratios = pooled.rmse / best_fit.rmse
    show(f"RMSE against best-fit; mean of the first four {ratios.iloc[:4].mean():.3f}", ratios.to_frame(), 3)
    show_summaries("a lone station", {name: errors(lone(make), "pooled", 600) for name, make in CLIMATES.items()})
    both = errors(lambda random: network(random, "gev", [0.15] * 5 + [0.35] * 5), "pooled")
    show_summaries("two climates", {"L-CV 0.15": both.query("station < 'S5'"), "0.35": both.query("station >= 'S5'")})


def other_methods() -> None:
    show_summaries("regional", {name: errors(make, "regional", 100) for name, make in CLIMATES.items()})
    show_summaries("one station", {"dgev": errors(scaling_station, "dgev"), "pot": errors(daily_record, "pot")})


def learn(gauges: Path) -> None:
    """Each Canadian station keeps only its 24-hour maxima in turn, among its 40 nearest."""
    maxima = hyeto_table("maxima", gauges / "eccc-idf")[["station", "year", "duration_min", "depth_mm"]].dropna()
    with tempfile.TemporaryDirectory() as out:
        hyeto("idf", gauges / "eccc-idf", "--bootstrap", 0, "--report", "none", "--out", out)
        places = pd.read_csv(Path(out) / "station_summary.csv", dtype={"station": str})[["station", "lat", "lon"]]
    options = ["--return-periods", "2,10,100", "--durations", "5min,10min,15min,30min,1h,2h,6h,12h,24h"]
    measured = design_table(maxima, places, *options).query("basis == 'measured'").depth_mm
    parts = []
    for _, (station, lat, lon) in places.iterrows():
        if (station, 1440, 2) in measured.index:
            near = places.iloc[
                np.argsort(np.hypot(places.lat - lat, (places.lon - lon) * np.cos(np.radians(lat))))[:41]
            ]
            kept = maxima.station.isin(near.station) & ((maxima.station != station) | (maxima.duration_min == 1440))
            table = design_table(maxima[kept], near, "--subdaily", "learn", *options).loc[[station]]
            table = table.assign(own=measured).dropna(subset="own").query("duration_min < 1440")
            covered = (table.lower_mm <= table.own) & (table.own <= table.upper_mm)
            parts.append(pd.DataFrame({"error": (table.depth_mm / table.own - 1).abs(), "covered": covered}))
    by_duration = pd.concat(parts).pivot_table(index="duration_min", columns="return_period_yr", sort=False)
    show(f"Learned ratios, {len(parts)} stations: mean absolute error and coverage, percent", 100 * by_duration, 1)


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["real", "simulated", "other-methods", "learn"]
    data = real_data()
    for part in wanted:
        if part in ("simulated", "other-methods"):
            {"simulated": simulated, "other-methods": other_methods}[part]()
        elif data:
            {"real": real, "learn": learn}[part](data / "gauges")
        else:
            print(f"Skipped {part}: HYETO_TEST_DATA is not set.")
