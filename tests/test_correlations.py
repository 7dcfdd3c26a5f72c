import pickle

import numpy as np
import pytest
from scipy import sparse

import topotype
from topotype.sklearn import MetricsTransformer


def correlations(share, seed=1):
    rng = np.random.default_rng(seed)
    series = rng.standard_normal((64, 250))
    for step in range(1, 250):
        series[:, step] += 0.8 * series[:, step - 1]
    return np.corrcoef(np.sqrt(1 - share) * series[4:, 50:] + np.sqrt(share) * series[np.arange(60) % 4, 50:])


NOISE, MODULES = correlations(0), correlations(0.3)
HOLLOW, SCALES = 1 - np.eye(60), np.arange(1.0, 61)
FORMS = {
    "Fisher's z": lambda r: np.arctanh(r * HOLLOW) + np.diag([np.inf] * 60),
    "Fisher's z, scaled": lambda r: 14 * np.arctanh(r * HOLLOW),
    "negatives set to zero": lambda r: r.clip(0),
    "absolute values": np.abs,
    "one triangle": lambda r: sparse.csr_array(np.tril(r)),
    "1 empty row": lambda r: r * np.outer(SCALES > 1, SCALES > 1),
    "made symmetric": lambda r: r + 1e-6 * np.random.default_rng(1).standard_normal(r.shape),
    "from covariances": lambda r: r * np.outer(SCALES, SCALES),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_named_and_tells_noise_from_modules(form):
    noise, modules = (topotype.as_graph(FORMS[form](r), density=0.15) for r in (NOISE, MODULES))
    assert f"a correlation matrix ({form})" in noise.notes
    asked = {"metric": "modularity", "samples": 99}
    if form == "absolute values":
        with pytest.raises(ValueError, match=r"without their signs.*`absolute`"):
            topotype.significance(noise, **asked)
        noise, modules = (topotype.as_graph(r, density=0.15, absolute=True) for r in (NOISE, MODULES))
    tests = [topotype.significance(graph, **asked).tests[0] for graph in (noise, modules)]
    assert [(test["null"], test["reading"] == "higher") for test in tests] == [
        ("correlation", False),
        ("correlation", True),
    ]
    assert topotype.significance(pickle.loads(pickle.dumps(noise)), **asked).tests == tests[:1]


def test_weighted_measures_allow_for_correlated_noise():
    asked = {"metric": ["weighted_clustering_mean", "weighted_modularity", "strength_mean"], "samples": 99}
    noise, modules = (topotype.significance(r, density=0.15, **asked).tests for r in (NOISE, MODULES))
    assert {test["null"] for test in noise} == {"correlation"}
    assert [test["reading"] for test in modules[1:]] == ["higher", "fixed"]

    def false_alarms(**null):
        found = (topotype.significance(correlations(0, seed), density=0.15, **asked, **null) for seed in range(20))
        return sum(any(test["reading"] in ("higher", "lower") for test in one.tests) for one in found)

    # At a level of 5%, over three in twenty would happen once in sixty tries.
    assert false_alarms() <= 3
    assert false_alarms(null="strength") >= 18
    with pytest.raises(ValueError, match=r"needs it cut.*density="):
        topotype.significance(NOISE.clip(0), metric="weighted_modularity")


def test_a_weight_cuts_the_null_on_the_scale_that_it_was_stored_in():
    def density(matrix, weight):
        return topotype.significance(matrix, min_weight=weight, metric="degree_mean", samples=39).tests[0]["null_mean"]

    assert density(FORMS["Fisher's z, scaled"](NOISE), 14 * np.arctanh(0.2)) == pytest.approx(density(NOISE, 0.2), 0.05)
    assert density(NOISE.clip(0), 0.2) == pytest.approx(density(NOISE, 0.2), 0.2)


def test_a_declaration_chooses_the_null_and_survives_a_pickle():
    def nulls(network, **options):
        return {test["null"] for test in topotype.significance(network, samples=3, **options).tests}

    weights = np.random.default_rng(1).random((60, 60))
    weights = (weights + weights.T) * HOLLOW
    assert "degree" in nulls(weights, density=0.1) & nulls(NOISE.clip(0), density=0.1, correlation=False)
    assert nulls(topotype.as_graph(weights, density=0.1), correlation=True) == {"correlation"}
    assert "degree" in nulls(pickle.loads(pickle.dumps(topotype.as_graph(NOISE, correlation=False))), density=0.1)


def test_a_graph_that_version_1_cut_by_covariance_keeps_its_edges():
    covariances = FORMS["from covariances"](NOISE)
    then = topotype.as_graph(covariances, density=0.1, correlation=False)
    network = topotype.as_graph(covariances).__getstate__()["network"]
    now = topotype.Graph.__new__(topotype.Graph)
    now.__setstate__(then.__getstate__() | {"version": 1, "network": network})
    assert np.array_equal(now.edges(), then.edges())


@pytest.mark.parametrize(
    "job",
    [
        topotype.metrics,
        lambda matrix, **cut: topotype.fit(matrix, model="random-gnp", effort=0.1, **cut),
        lambda matrix, **cut: MetricsTransformer(**cut).transform([matrix]),
    ],
)
def test_no_job_takes_uncut_correlations_for_a_graph(job):
    for matrix in (NOISE, NOISE.clip(0)):
        with pytest.raises(ValueError, match=r"a correlation matrix.*density="):
            job(matrix)
    assert job(NOISE, density=0.1) is not None
