"""What the benchmarks share: the release binary, the real data, and printing."""

import functools
import io
import os
import subprocess
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pandas as pd

ROOT = Path(__file__).resolve().parent.parent


@functools.cache
def binary() -> Path:
    """The release build of the command, made if need be."""
    if "HYETO" in os.environ:
        return Path(os.environ["HYETO"])
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    return ROOT / "target/release/hyeto"


def hyeto(*words: object) -> str:
    """Runs the command and returns its standard output."""
    line = [str(word) for word in (binary(), *words)]
    return subprocess.run(line, capture_output=True, text=True, check=True).stdout


def hyeto_table(*words: object) -> pd.DataFrame:
    return pd.read_csv(io.StringIO(hyeto(*words)), dtype={"station": str})


class Timed(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def timed_process(*words: object) -> Timed:
    """The wall time and peak memory of a whole process. Needs GNU time."""
    start = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", *map(str, words)], capture_output=True, text=True, check=True)
    return Timed(time.perf_counter() - start, int(done.stderr.split()[-1]) / 1e3, done.stdout)


def real_data() -> Path | None:
    folder = os.environ.get("HYETO_TEST_DATA")
    return Path(folder) if folder else None


def cargo_bench(package: str, name: str, *arguments: object) -> dict[str, float]:
    """Runs a Rust benchmark that prints a name and seconds on each line."""
    line = ["cargo", "bench", "--quiet", "-p", package, "--bench", name, "--", *map(str, arguments)]
    return named_seconds(subprocess.run(line, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout)


def named_seconds(output: str) -> dict[str, float]:
    return {name: float(seconds) for name, seconds in map(str.split, output.splitlines())}


def fastest(work: Callable[[], object], repeats: int = 5) -> float:
    """The least wall time in seconds."""
    return min(timeit.repeat(work, number=1, repeat=repeats))


def print_ratio(work: str, ours: float, peer: str, theirs: float, target: float | None) -> None:
    def shown(seconds: float) -> str:
        unit, factor = next((u, f) for u, f in [("s", 1), ("ms", 1e3), ("us", 1e6), ("ns", 1e9)] if seconds * f >= 1)
        return f"{seconds * factor:.3g} {unit}"

    goal = f"{target:g}x" if target else ""
    print(f"| {work} | {shown(ours)} | {peer} | {shown(theirs)} | {theirs / ours:.1f}x | {goal} |", flush=True)
