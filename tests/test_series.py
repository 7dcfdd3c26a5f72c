"""Time series: their correlations, however they are saved, and the null that is made from them."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat
from scipy.signal import lfilter

import topotype

pytestmark = pytest.mark.filterwarnings("ignore::topotype.ReadingWarning")
ASKED = {"series": True, "density": 0.1, "metric": "clustering_mean", "samples": 39}


def noise(rng, count, steps=100):
    memories = rng.choice([0.3, 0.9], count)
    return np.column_stack([lfilter([1], [1, -one], rng.standard_normal(steps + 50))[50:] for one in memories])


def modular(rng, count=40, steps=100):
    return noise(rng, count, steps) + 1.5 * rng.standard_normal((steps, 4))[:, np.arange(count) % 4]


def upper(matrix):
    return matrix[np.triu_indices(len(matrix), 1)]


@pytest.mark.parametrize("shrinkage", [None, 0.2])
def test_correlations_are_numpys(shrinkage):
    series = modular(np.random.default_rng(1))
    r = np.corrcoef(series.T)
    precision = np.linalg.inv(r + (shrinkage or 0) * (np.eye(40) - r))
    partial = -precision / np.sqrt(np.outer(*[np.diag(precision)] * 2))
    assert topotype.as_graph(series, series=True).weights() == pytest.approx(upper(r))
    found = topotype.as_graph(series, series=True, partial=True, shrinkage=shrinkage)
    assert found.weights() == pytest.approx(upper(partial))


SAVERS = {
    "plain.txt": lambda frame, path: np.savetxt(path, frame.to_numpy()),
    "named.csv": lambda frame, path: frame.to_csv(path, index=False),
    "indexed.csv": lambda frame, path: frame.to_csv(path),
    "numbered.csv": lambda frame, path: pd.DataFrame(frame.to_numpy()).to_csv(path, index=False),
    "from-r.txt": lambda frame, path: frame.to_csv(path, sep=" ", index_label=False),
    "dated.csv": lambda frame, path: frame.set_index(pd.date_range("2020", periods=100, name="day")).to_csv(path),
    "timed.tsv": lambda frame, path: frame.set_index(pd.Index(0.72 * np.arange(100), name="s")).to_csv(path, sep="\t"),
    "commas.csv": lambda frame, path: frame.to_csv(path, sep=";", decimal=",", index=False),
    "afni.1D": lambda frame, path: frame.add_prefix("#").to_csv(path, sep="\t", index=False),
    "book.xlsx": lambda frame, path: frame.to_excel(path),
    "array.npy": lambda frame, path: np.save(path, frame.to_numpy()),
    "array.mat": lambda frame, path: savemat(path, {"signals": frame.to_numpy()}),
}


@pytest.mark.parametrize("name", SAVERS)
def test_series_are_read_as_people_save_them(name, tmp_path):
    frame = pd.DataFrame(noise(np.random.default_rng(1), 6), columns=[f"region{number}" for number in range(6)])
    SAVERS[name](frame, tmp_path / name)
    assert topotype.read(tmp_path / name, series=True).weights() == pytest.approx(upper(frame.corr().to_numpy()))


@pytest.mark.parametrize(
    ("series", "asked", "message"),
    [
        (
            np.where(np.eye(9, 5, -2), np.nan, np.arange(45).reshape(9, 5) ** 2),
            {},
            "column 1 has no finite value at step 3",
        ),
        (np.ones((9, 5)), {}, "at least 4 series that vary"),
        (np.random.default_rng(1).random((9, 12)), {"partial": True}, "no partial correlations.*shrinkage"),
        (np.eye(9), {"shrinkage": 0.1}, "needs `partial`"),
    ],
)
def test_bad_series_are_refused(series, asked, message):
    with pytest.raises(ValueError, match=message):
        topotype.as_graph(series, series=True, **asked)


@pytest.mark.parametrize("partial", [False, True])
def test_the_null_holds_its_level(partial):
    rng = np.random.default_rng(1)
    tests = [
        topotype.significance(noise(rng, 40, 60), partial=partial, seed=seed, **ASKED).tests[0] for seed in range(80)
    ]
    assert tests[0]["null"] == "series" and sum(test["p"] <= 0.05 for test in tests) <= 9


@pytest.mark.parametrize("steps", [100, 2000])
def test_modules_are_found(steps):
    series = modular(np.random.default_rng(1), steps=steps)
    assert topotype.significance(series, **ASKED).tests[0]["p"] == 0.05
    verdict = topotype.identify(series, series=True, density=0.2)
    assert "cellular" in verdict.present and verdict.analysis["null"] == "series"


def test_a_pickled_graph_keeps_its_series_and_a_flat_one_stays_isolated():
    series = modular(np.random.default_rng(1))
    series[:, 3] = 7
    graph = topotype.as_graph(series, series=True, partial=True, density=0.1)
    samples = [
        topotype.randomize(one, null="series", seed=1).edges() for one in (graph, pickle.loads(pickle.dumps(graph)))
    ]
    assert np.array_equal(*samples) and len(samples[0]) == graph.edge_count and 3 not in samples[0]


def test_groups_of_series_are_those_of_their_matrices(tmp_path):
    rng = np.random.default_rng(1)
    # As many subjects as steps, so that the stack's shape could mislead.
    stack = np.array([modular(rng, 12, 20) for _ in range(20)])
    np.save(tmp_path / "stack.npy", stack)
    asked = {"groups": list("ab" * 10), "metric": "transitivity", "density": 0.3, "permutations": 99}
    expected = topotype.compare([np.corrcoef(one.T) for one in stack], **asked).tests
    assert topotype.compare(stack, series=True, **asked).tests == expected
    assert topotype.compare(tmp_path / "stack.npy", series=True, **asked).tests == expected


def test_a_weighted_measure_is_tested_against_the_series_too():
    series = modular(np.random.default_rng(1))
    tests = topotype.significance(series, **ASKED | {"metric": "weighted_clustering_mean"}).tests
    assert [test["null"] for test in tests] == ["series"]
