"""A group study of 500 subjects, against bctpy with statsmodels: `python benches/groups.py`."""

import os
import subprocess
import time
from typing import Any

import bct
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from numpy.typing import NDArray

from running import COMMAND, scratch_folder
from timing import duration, table, times

SUBJECTS, NODES, STEPS = 500, 200, 200
DENSITIES = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3]
METRICS = ["clustering_mean", "average_distance", "global_efficiency", "assortativity", "modularity"]
PERMUTATIONS = 9999
# The peers are timed on this much of the work, and their times are scaled up.
PEER_SUBJECTS, PEER_PERMUTATIONS = 5, 200


def write_study() -> pd.DataFrame:
    """Writes the subjects' correlation matrices and their table, and returns the table."""
    rng = np.random.default_rng(1)
    choices = {"group": ["patients", "controls"], "site": list("ABCDE"), "sex": ["f", "m"]}
    subjects = pd.DataFrame({name: rng.choice(levels, SUBJECTS) for name, levels in choices.items()})
    subjects["age"] = rng.uniform(20, 70, SUBJECTS).round()
    subjects.to_csv("subjects.csv", index=False)
    stack = np.lib.format.open_memmap("subjects.npy", "w+", np.float64, (SUBJECTS, NODES, NODES))
    for subject, is_patient in enumerate(subjects.group == "patients"):
        shared = rng.standard_normal((7, STEPS))[np.arange(NODES) % 7] * rng.normal(0.5 - 0.02 * is_patient, 0.05)
        stack[subject] = np.corrcoef(shared + rng.standard_normal((NODES, STEPS)))
    stack.flush()
    return subjects


def ours(options: str) -> tuple[float, float]:
    """The command's wall time, from the files to the result, and its peak memory in megabytes."""
    line = f"compare subjects.npy --groups subjects.csv --covariates age,sex,site --threads 2 --quiet {options}"
    start = time.perf_counter()
    process = subprocess.Popen([COMMAND, *line.split(), "--density", "0.05:0.30:0.05"], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def measured_by_bctpy(matrix: NDArray[np.float64], density: float) -> list[Any]:
    edges = bct.binarize(bct.threshold_proportional(matrix, density))
    distance, efficiency, *_ = bct.charpath(bct.distance_bin(edges), include_infinite=False)
    modularity = bct.community_louvain(edges, seed=1)[1]
    return [bct.clustering_coef_bu(edges).mean(), distance, efficiency, bct.assortativity_bin(edges), modularity]


def peers(subjects: pd.DataFrame) -> float:
    """The time that bctpy and statsmodels would take over the same metrics and Freedman and Lane's permutations."""
    stack, rng, start = np.load("subjects.npy", mmap_mode="r"), np.random.default_rng(1), time.perf_counter()
    for matrix in stack[:PEER_SUBJECTS]:
        for density in DENSITIES:
            measured_by_bctpy(np.array(matrix), density)
    measuring = (time.perf_counter() - start) * SUBJECTS / PEER_SUBJECTS
    # A fit takes as long whatever the values.
    subjects = subjects.assign(y=rng.standard_normal(SUBJECTS))
    reduced, full = smf.ols("y ~ age + sex + site", subjects).fit(), smf.ols("y ~ group + age + sex + site", subjects)
    fitted, residuals, start = reduced.fittedvalues.to_numpy(), reduced.resid.to_numpy(), time.perf_counter()
    for _ in range(PEER_PERMUTATIONS):
        type(full)(fitted + rng.permutation(residuals), full.exog).fit().tvalues[1]
    return measuring + (time.perf_counter() - start) * len(METRICS) * PERMUTATIONS / PEER_PERMUTATIONS


def group_study() -> str:
    """500 subjects of 200 nodes, at six densities, with three covariates."""
    named = f"--metric {','.join(METRICS)}"
    with scratch_folder():
        theirs = peers(write_study())
        cases = {"five metrics": named, "and each node": f"{named} --per-node", "the default: with five traits": ""}
        found = {name: ours(options) for name, options in cases.items()}
    rows = [[name, duration(took), f"{memory:.0f} MB", "", ""] for name, (took, memory) in found.items()]
    rows[0][3:] = [f"{duration(theirs)} (estimated)", times(theirs / found["five metrics"][0])]
    return table(["Analysis", "Time", "Memory", "bctpy and statsmodels", "Gain"], rows)


if __name__ == "__main__":
    print(group_study())
