"""Times hyeto's fits beside R's evd and lmom and beside SciPy, on the same samples of 56 values."""

import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import scipy_fits
from harness import cargo_bench, fastest, hyeto, named_seconds, print_ratio
from scipy import stats

R_PROGRAM = """
samples <- asplit(as.matrix(read.csv(commandArgs(TRUE)[1], header = FALSE)), 1)
samples <- lapply(samples, as.vector)
time <- function(name, repeats, work) {
  pass <- function() system.time(for (i in 1:repeats) for (x in samples) work(x))[["elapsed"]]
  cat(name, min(replicate(3, pass())) / repeats / length(samples), "\\n")
}
fgev <- evd::fgev; pelgev <- lmom::pelgev; samlmu <- lmom::.samlmu
time("evd", 1, function(x) fgev(x, std.err = FALSE))
time("lmom", 20, function(x) pelgev(samlmu(x, 3)))
"""


def main() -> None:
    samples = stats.genextreme.rvs(-0.1, 30, 10, size=(2000, 56), random_state=1).round(1)
    with tempfile.TemporaryDirectory() as folder:
        path, program = Path(folder) / "samples.csv", Path(folder) / "peers.R"
        np.savetxt(path, samples, delimiter=",", fmt="%.1f")
        program.write_text(R_PROGRAM)
        ours = cargo_bench("hyeto-extremes", "fits", path)
        in_r = named_seconds(
            subprocess.run(["Rscript", program, path], capture_output=True, text=True, check=True).stdout
        )
        hyeto("demo", "--report", "none", "--out", folder)
        files = [f"{folder}/input/rain.csv", "--stations", f"{folder}/input/stations.csv", "--subdaily", "power:0.4"]
        study = fastest(lambda: hyeto("idf", *files, "--method", "best-fit", "--out", f"{folder}/study"), 3)
    start = time.process_time()
    for values in samples[:200]:
        for family in scipy_fits.FAMILIES:
            scipy_fits.fit(family, values)
    in_scipy = (time.process_time() - start) / 200

    print_ratio("GEV by likelihood, 56 values", ours["gev-mle"], "R `evd::fgev`", in_r["evd"], 150)
    print_ratio("GEV by L-moments, 56 values", ours["gev-lmom"], "R `lmom`", in_r["lmom"], 10)
    print_ratio("The six fits, 56 values", ours["six-fits"], "SciPy", in_scipy, 500)
    print_ratio("The IDF study, 10 stations and 1000 replicates", study, "SciPy, fits alone", 10_000 * in_scipy, 150)


if __name__ == "__main__":
    main()
