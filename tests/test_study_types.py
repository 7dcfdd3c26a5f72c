"""The study of types from Python, and its classifiers against scikit-learn and SciPy."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import mahalanobis
from scipy.special import softmax
from scipy.stats import poisson
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.class_weight import compute_sample_weight

import topotype

DESIGN = """
nodes = 24
repeats = 400
[[model]]
name = "random-gnp"
p = [0.15, 0.25]
[[model]]
name = "small-world-rewire"
neighbors = [4, 6]
p = 0.4
[[model]]
name = "barabasi-albert"
links = [2, 3]
"""
METRICS = ["degree_std", "betweenness_max", "closeness_std", "clustering_mean", "constraint_mean", "eigenvector_std"]


@pytest.fixture(scope="module")
def design(tmp_path_factory):
    path = tmp_path_factory.mktemp("design") / "design.toml"
    path.write_text(DESIGN)
    return path


@pytest.fixture(scope="module")
def local(design):
    return topotype.study_types(design.parent / "local", design=design, classifier="poisson-bayes")


@pytest.fixture(scope="module")
def networks(design, local):
    return pd.read_csv(design.parent / "local/networks.csv")


@pytest.fixture(scope="module")
def unseen():
    graphs = [topotype.generate("random-gnp", nodes=24, p=0.2, seed=seed) for seed in range(8)]
    graphs += [topotype.generate("small-world-rewire", nodes=24, neighbors=4, p=0.5, seed=seed) for seed in range(8)]
    graphs += [topotype.generate("barabasi-albert", nodes=24, links=2, seed=seed) for seed in range(8)]
    rows = [topotype.metrics(graph).to_dict()["metrics"] for graph in graphs]
    return graphs, pd.DataFrame(rows)[METRICS].to_numpy()


def test_the_result_is_the_folders_table(design, local):
    assert (local.networks, len(local.separability)) == (2400, 3)
    written = pd.read_csv(design.parent / "local/errors.csv")
    assert np.allclose(written["balanced_error"], local.to_pandas()["balanced_error"])
    assert local.to_html() == (design.parent / "local/report.html").read_text(encoding="utf-8")


def test_workers_give_the_local_tables_and_only_what_is_missing(design, local, tmp_path):
    class Counting(ThreadPoolExecutor):
        tasks = 0

        def submit(self, *arguments):
            self.tasks += 1
            return super().submit(*arguments)

    with ProcessPoolExecutor(2) as pool:
        shared = topotype.study_types(tmp_path, design=design, classifier="poisson-bayes", executor=pool)
    (tmp_path / "chunks/000001.bin").unlink()
    with Counting() as counting:
        resumed = topotype.study_types(tmp_path, design=design, classifier="poisson-bayes", executor=counting)
    assert counting.tasks == 1
    assert shared.to_dict() == resumed.to_dict() == local.to_dict()
    assert (tmp_path / "networks.csv").read_bytes() == (design.parent / "local/networks.csv").read_bytes()


def with_ones(rows):
    return np.column_stack([rows, np.ones(len(rows))])


def against_the_rest(peer, x, y, new):
    scale, weights = StandardScaler().fit(x), compute_sample_weight("balanced", y)
    x, new = with_ones(scale.transform(x)), with_ones(scale.transform(new))
    margins = np.column_stack([peer.fit(x, y == kind, weights).decision_function(new) for kind in np.unique(y)])
    scores = 1 / (1 + np.exp(-margins))
    return scores / scores.sum(axis=1, keepdims=True)


def logistic(x, y, new):
    return against_the_rest(LogisticRegression(fit_intercept=False, tol=1e-9, max_iter=2000), x, y, new)


def svm(x, y, new):
    return against_the_rest(LinearSVC(fit_intercept=False, dual=False, tol=1e-9), x, y, new)


def max_entropy(x, y, new):
    scale = StandardScaler().fit(x)
    # Of two classes scikit-learn fits one vector, which is a softmax's two under half the penalty.
    strength = 2 if len(np.unique(y)) == 2 else 1
    peer = LogisticRegression(C=strength, fit_intercept=False, class_weight="balanced", tol=1e-9, max_iter=2000)
    return peer.fit(with_ones(scale.transform(x)), y).predict_proba(with_ones(scale.transform(new)))


def multinomial_bayes(x, y, new):
    scale = MinMaxScaler((0, 10), clip=True).fit(x)
    peer = MultinomialNB().fit(scale.transform(x), y, compute_sample_weight("balanced", y))
    return peer.predict_proba(scale.transform(new))


def poisson_bayes(x, y, new):
    scale, kinds = MinMaxScaler((0, 10), clip=True).fit(x), np.unique(y)
    rates = np.array([scale.transform(x[y == kind]).mean(axis=0) + len(kinds) / len(y) for kind in kinds])
    # The log-likelihood is linear in the count, up to a term that no class changes.
    none, one = poisson.logpmf(0, rates), poisson.logpmf(1, rates)
    return softmax(scale.transform(new) @ (one - none).T + none.sum(axis=1), axis=1)


def knn(x, y, new):
    scale = StandardScaler().fit(x)
    votes = KNeighborsClassifier().fit(scale.transform(x), y).predict_proba(scale.transform(new))
    votes /= np.unique(y, return_counts=True)[1]
    return votes / votes.sum(axis=1, keepdims=True)


def ensemble(x, y, new):
    return ExtraTreesClassifier(max_features=None, class_weight="balanced", random_state=1).fit(x, y).predict_proba(new)


def posteriors(classifier, kinds, networks, unseen, folder):
    sizes = dict(zip(["random", "scale-free", "small-world"], [300, 200, 250], strict=True))
    table = pd.concat(networks[networks["type"] == kind].sample(sizes[kind], random_state=1) for kind in kinds)
    table[["type", *METRICS]].to_csv(folder / "training.csv", index=False)
    answers = [topotype.identify(graph, classifier=classifier, training=folder / "training.csv") for graph in unseen[0]]
    ours = pd.DataFrame(answer.probabilities for answer in answers)[kinds].to_numpy()
    return ours, (table[METRICS].to_numpy(), table["type"].to_numpy(), unseen[1])


KINDS = [["random", "small-world"], ["random", "scale-free", "small-world"]]


@pytest.mark.parametrize("kinds", KINDS, ids=len)
@pytest.mark.parametrize("peer", [logistic, svm, max_entropy, multinomial_bayes, poisson_bayes, knn])
def test_posteriors_are_the_peers(peer, kinds, networks, unseen, tmp_path):
    ours, data = posteriors(peer.__name__, kinds, networks, unseen, tmp_path)
    assert ours == pytest.approx(peer(*data), abs=2e-4)


def test_the_ensemble_votes_like_extra_trees(networks, unseen, tmp_path):
    ours, data = posteriors("ensemble", KINDS[1], networks, unseen, tmp_path)
    assert np.abs(ours - ensemble(*data)).mean() < 0.04


def test_the_tree_answers_as_scikit_learns_do_where_no_tie_decides(networks, unseen, tmp_path):
    ours, (x, y, new) = posteriors("tree", KINDS[1], networks, unseen, tmp_path)
    trees = [DecisionTreeClassifier(class_weight="balanced", random_state=seed).fit(x, y) for seed in range(20)]
    theirs = np.mean([tree.predict_proba(new) for tree in trees], axis=0)
    settled = theirs.max(axis=1) == 1
    assert settled.sum() >= 15
    assert ours[settled] == pytest.approx(theirs[settled])


def test_typicality_is_the_rank_of_scipys_mahalanobis_distance(networks, unseen, tmp_path):
    def distance(row, others):
        fellows = others[np.argsort(np.linalg.norm(others - row, axis=1))[:30]]
        covariance = np.cov(fellows.T, bias=True) + 0.01 * np.eye(len(row))
        return max(3, mahalanobis(row, fellows.mean(axis=0), np.linalg.inv(covariance)))

    _, (x, y, new) = posteriors("svm", KINDS[1], networks, unseen, tmp_path)
    expected, found = [], []
    for graph, row in zip(unseen[0][::3], new[::3], strict=True):
        answer = topotype.identify(graph, classifier="svm", training=tmp_path / "training.csv")
        scale = StandardScaler().fit(x[y == answer.closest])
        members = scale.transform(x[y == answer.closest])
        own = np.array([distance(member, np.delete(members, at, axis=0)) for at, member in enumerate(members)])
        expected.append((1 + np.sum(own >= distance(scale.transform([row])[0], members))) / (1 + len(own)))
        found.append(answer.typicality)
    assert found == pytest.approx(expected) and min(found) < 0.5


def test_a_network_unlike_the_training_is_none_of_these(design, local):
    folder = design.parent / "local"
    familiar = topotype.generate("barabasi-albert", nodes=24, links=2, seed=1)
    assert topotype.identify(familiar, training=folder).out_of_range == []
    ring = topotype.identify(topotype.generate("ring-lattice", nodes=200, neighbors=4), training=folder)
    assert ring.answer == "none of these"
    assert "average_distance" in [found["metric"] for found in ring.out_of_range]


def test_a_training_table_as_spreadsheets_save_it_gives_the_same_answer(tmp_path):
    table = pd.DataFrame(
        {"type": ["dünn", "dicht"] * 10, "degree_mean": np.tile([0.21, 0.83], 10) + np.arange(20) / 1e3}
    )
    table.to_csv(tmp_path / "clean.csv", index=False)
    table.to_csv(tmp_path / "german.csv", sep=";", decimal=",", encoding="cp1252", lineterminator="\r\n")
    table.loc[2, "type"], table.loc[20] = "Dünn", ["Total", table["degree_mean"].sum()]
    table.to_excel(tmp_path / "book.xlsx", index=False)
    ring = topotype.generate("ring-lattice", nodes=10, neighbors=2)
    answers = [topotype.identify(ring, training=tmp_path / name) for name in ("clean.csv", "german.csv", "book.xlsx")]
    found = [(one.answer, one.typicality, list(one.probabilities)) for one in answers]
    assert found == [("dünn", answers[0].typicality, ["dünn", "dicht"])] * 3


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("kind,degree_mean\na,1\n", "a column named type"),
        ("type,size\na,1\n", "no column is named as a metric"),
        ("type,degree_mean\na,1\nb,nan\n", "line 3: degree_mean is"),
        ("type,degree_mean\na,1\na,2\n", "two or more types"),
    ],
)
def test_a_bad_training_table_is_refused(text, fault, tmp_path):
    (tmp_path / "table.csv").write_text(text)
    with pytest.raises(ValueError, match=fault):
        topotype.identify(topotype.generate("ring-lattice", nodes=10, neighbors=2), training=tmp_path / "table.csv")
