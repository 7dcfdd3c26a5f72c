"""Writes the made-up data that the manual's examples use into the current folder."""

from pathlib import Path

import numpy as np

rng = np.random.default_rng(1)

# Flows among 90 towns in three regions, four times as large within a region.
region = np.arange(90) % 3
flows = np.triu(np.where(region[:, None] == region, 400, 100) * rng.lognormal(0, 0.5, (90, 90)), 1)
np.savetxt("flows.csv", flows + flows.T, fmt="%.0f", delimiter=",")

# A food web of 80 species, in which each consumer eats six smaller ones.
meals = [
    f"s{prey},s{predator}"
    for predator in range(20, 80)
    for prey in rng.choice(range(max(predator - 35, 0), predator - 5), 6, replace=False)
]
Path("web.csv").write_text("\n".join(["prey,predator", *meals]) + "\n")

# Visits of 60 insects to 30 plants. Common species meet more often, and nothing else matters.
visits = rng.poisson(0.4 * np.outer(rng.lognormal(size=30), rng.lognormal(size=60)))
rows = [",".join([f"plant {plant}", *map(str, counts)]) for plant, counts in enumerate(visits)]
Path("visits.csv").write_text("\n".join(["".join(f",insect {insect}" for insect in range(60)), *rows]) + "\n")

# Scans of 24 subjects: 150 steps of 40 regions in four modules, which are fainter in patients.
Path("scans").mkdir(exist_ok=True)
Path("matrices").mkdir(exist_ok=True)
subjects = ["file,group,age,site"]
for subject in range(24):
    name, group = f"subject-{subject}", ["patients", "controls"][subject % 2]
    modules = rng.standard_normal((150, 4))[:, np.arange(40) % 4] * (0.4 if group == "patients" else 0.6)
    series = modules + rng.standard_normal((150, 40))
    np.savetxt(f"scans/{name}.csv", series, fmt="%.4f", delimiter=",")
    np.save(f"matrices/{name}.npy", np.corrcoef(series.T))
    subjects.append(f"{name},{group},{rng.integers(20, 60)},{'ABC'[subject % 3]}")
Path("subjects.csv").write_text("\n".join(subjects) + "\n")
