"""How far gaps that do not depend on the rain move the design depths of real records.

Each record with 25 nearly complete years is analysed alone: whole, and with several draws of each kind of gap.
"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from harness import hyeto, real_data

DRAWS = 2


def ceara(folder: Path) -> pd.DataFrame:
    records = {}
    for file in sorted(folder.glob("*.txt")):
        months = pd.read_csv(file, sep=";")
        days = months.melt(["Anos", "Meses"], [f"Dia{day}" for day in range(1, 32)], "day")
        parts = {"year": days.Anos, "month": days.Meses, "day": days.day.str[3:].astype(int)}
        days.index = pd.to_datetime(pd.DataFrame(parts), errors="coerce")
        records[f"s{file.stem}"] = days.value[days.value < 888]
    return pd.DataFrame(records).asfreq("D")


def complete_years(records: pd.DataFrame) -> pd.DataFrame:
    """Keeps the years that lack under a week, at the stations that have 25 of them."""
    is_complete = records.notna().groupby(pd.DatetimeIndex(records.index).year).transform("sum") > 358
    kept = records.where(is_complete)
    return kept.loc[:, kept.count() > 25 * 358]


def gaps(dates: pd.DatetimeIndex, random: np.random.Generator) -> dict[str, np.ndarray]:
    year = dates.year - dates.year[0]
    by_day, by_month, by_year = (random.random(len(dates))[key] for key in (..., 12 * year + dates.month, year))
    return {
        "5% of days": by_day < 0.05,
        "30% of days": by_day < 0.3,
        "10% of months": by_month < 0.1,
        "40% of months": by_month < 0.4,
        "January to March, in half of the years": (by_year < 0.5) & (dates.month <= 3),
        "September to November, in half of the years": (by_year < 0.5) & dates.month.isin([9, 10, 11]),
        "July to December, in 70% of the years": (by_year < 0.7) & (dates.month >= 7),
    }


def depths(records: pd.DataFrame) -> pd.Series:
    with tempfile.TemporaryDirectory() as folder:
        file, out = Path(folder, "rain_mm.csv"), Path(folder, "out")
        records.to_csv(file, index_label="date")
        table = ["--durations", "1d,5d", "--return-periods", "2,100"]
        hyeto("idf", file, *table, "--units", "mm", "--bootstrap", 0, "--report", "none", "--out", out)
        return pd.read_csv(out / "idf.csv").set_index(["duration_min", "return_period_yr", "station"]).depth_mm


def print_biases(name: str, records: pd.DataFrame) -> None:
    random = np.random.default_rng(1)
    copies = pd.concat([records.add_suffix(f"x{draw}") for draw in range(DRAWS)], axis=1)
    whole = depths(copies)
    masks = {station: gaps(pd.DatetimeIndex(copies.index), random) for station in copies}
    for kind in masks[copies.columns[0]]:
        found = depths(pd.DataFrame({station: copies[station].mask(masks[station][kind]) for station in copies}))
        bias = (100 * (found / whole - 1)).groupby(level=[0, 1]).mean()
        print(f"| {name} | {kind} | {', '.join(f'{value:+.1f}' for value in bias)} |", flush=True)


if __name__ == "__main__":
    data = real_data()
    assert data, "HYETO_TEST_DATA is not set"
    print_biases("Ceará", complete_years(ceara(data / "gauges/ceara-cariri-daily")))
    trentino = pd.read_csv(data / "gauges/trentino-daily/precipitation.csv.gz", index_col=0, parse_dates=True)
    print_biases("Trentino", complete_years(trentino))
