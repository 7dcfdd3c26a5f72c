"""The seeded JSON of every command stays as it was, apart from rounding, wording and added fields.

After a change that is meant to move a result, run with TOPOTYPE_UPDATE_SNAPSHOTS=1 and review the difference.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support import EXAMPLES, TOPOTYPE

SNAPSHOTS = Path(__file__).parent / "snapshots"
COMMANDS = {
    "identify": "identify les-miserables.csv",
    "identify-full": "identify karate.txt --full --per-node",
    "identify-robustness": "identify karate.txt --robustness --rates 0.2 --repeats 2",
    "identify-two-mode": "identify two-mode.txt",
    "identify-correlation": "identify subject.npy --density 0.1:0.2:0.1",
    "identify-classifier": "identify karate.txt --classifier poisson-bayes",
    "metrics": "metrics les-miserables.csv",
    "metrics-directed": "metrics arcs.txt --directed",
    "metrics-per-node": "metrics florentine-families.gml --per-node",
    "metrics-sample": "metrics les-miserables.csv --sample 20",
    "significance": "significance karate.txt --samples 99",
    "significance-models": "significance karate.txt --null random-gnm,barabasi-albert --samples 39 --metric core_fit",
    "significance-directed": "significance arcs.txt --directed --metric hierarchy,average_distance --samples 39",
    "significance-two-mode": "significance two-mode.txt --metric average_distance --samples 39",
    "significance-correlation": "significance subject.npy --density 0.2 --metric clustering_mean --samples 39",
    "fit": "fit karate.txt",
    "fit-model": "fit karate.txt --model holme-kim",
    "generate": "generate mixture --nodes 30 --degree 4 --cells 0.5 --closure 0.2 --seed 1",
    "walk": "walk les-miserables.csv --budget 30 --seed 1",
    "compare": "compare subjects.npy --groups subjects.csv --density 0.1:0.3:0.1",
    "study-walks": "study walks --networks 10 --degrees 4 --output walks",
    "study-types": "study types --design design.toml --classifier poisson-bayes --output types",
}
DESIGN = """
nodes = 24
repeats = 20
[[model]]
name = "random-gnp"
p = [0.15, 0.25]
[[model]]
name = "barabasi-albert"
links = [2, 3]
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = shutil.copytree(EXAMPLES, tmp_path_factory.mktemp("snapshots") / "inputs")
    # The legacy generator's stream is frozen, so these inputs never change.
    rng = np.random.RandomState(1)
    np.savetxt(folder / "arcs.txt", rng.randint(30, size=(50, 2)), fmt="%d")
    np.savetxt(folder / "two-mode.txt", rng.randint(20, size=(90, 2)) + np.array([0, 20]), fmt="%d")
    shared = rng.normal(size=(10, 3, 80)).repeat(10, axis=1) * np.linspace(0.2, 1, 10)[:, None, None]
    subjects = np.array([np.corrcoef(series) for series in shared + rng.normal(size=(10, 30, 80))]).round(6)
    np.save(folder / "subjects.npy", subjects)
    np.save(folder / "subject.npy", subjects[-1])
    (folder / "subjects.csv").write_text("group\n" + "low\n" * 5 + "high\n" * 5)
    (folder / "design.toml").write_text(DESIGN)
    return folder


def without_prose(value):
    if isinstance(value, dict):
        return {key: without_prose(item) for key, item in value.items()}
    if isinstance(value, list):
        return [without_prose(item) for item in value]
    if isinstance(value, float):
        return float(f"{value:.9g}")
    return "..." if isinstance(value, str) and " " in value else value


def differences(frozen, found, path=""):
    if isinstance(frozen, dict) and isinstance(found, dict):
        for key in frozen.keys() - {"notes"}:
            yield from differences(frozen[key], found.get(key, "(missing)"), f"{path}.{key}")
    elif isinstance(frozen, list) and isinstance(found, list) and len(frozen) == len(found):
        for place, pair in enumerate(zip(frozen, found, strict=True)):
            yield from differences(*pair, f"{path}[{place}]")
    elif found != (pytest.approx(frozen, rel=1e-6, abs=1e-9) if isinstance(frozen, float) else frozen):
        yield f"{path}: {str(frozen)[:80]} became {str(found)[:80]}"


@pytest.mark.parametrize("name", COMMANDS)
def test_seeded_json_is_unchanged(name, folder):
    arguments = COMMANDS[name].split() + ([] if name == "generate" else ["--json"])
    done = subprocess.run([*TOPOTYPE, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    found = done.stdout.split() if name == "generate" else without_prose(json.loads(done.stdout))
    snapshot = SNAPSHOTS / f"{name}.json"
    if os.environ.get("TOPOTYPE_UPDATE_SNAPSHOTS"):
        snapshot.write_text(json.dumps(found, separators=(",", ":")) + "\n")
    assert list(differences(json.loads(snapshot.read_text()), found))[:10] == []
