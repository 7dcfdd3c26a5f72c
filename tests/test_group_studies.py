"""`compare`'s linear model, against statsmodels and against Freedman and Lane's scheme written out in NumPy."""

from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.stats.anova import anova_lm

import topotype

ASKED = {"metric": "clustering_mean", "density": 0.2, "permutations": 199}


def matrix(rng, strength):
    return np.corrcoef(strength * rng.standard_normal((4, 100))[np.arange(24) % 4] + rng.standard_normal((24, 100)))


@pytest.fixture(scope="module")
def study():
    rng = np.random.default_rng(1)
    table = pd.DataFrame({"group": list("abc") * 12, "site": rng.choice(["north", "south", "west"], 36)})
    table["age"] = rng.normal(30, 4, 36) + 9 * (table.group == "b")
    table["person"] = np.arange(36) // 3
    stack = np.array([matrix(rng, 0.3 + 0.4 * (group == "c")) for group in table.group])
    table["y"] = [nx.average_clustering(graph_of(layer)) for layer in stack]
    return stack, table


def graph_of(layer):
    graph = nx.empty_graph(len(layer))
    graph.add_edges_from(topotype.as_graph(layer, density=0.2).edges().tolist())
    return graph


def agrees(found, fit, weights):
    expected = fit.t_test(np.array([weights.get(name, 0) for name in fit.params.index]))
    numbers = [found["difference"], found["statistic"], *found["difference_interval"]]
    return numbers == pytest.approx([expected.effect.item(), expected.tvalue.item(), *expected.conf_int()[0]], rel=1e-5)


@pytest.mark.parametrize(
    ("terms", "asked"),
    [
        ("age + site", {"covariates": ["age", "site"]}),
        ("age + site", {"covariates": "age", "within": "site"}),
        ("age + C(person)", {"covariates": "age", "within": "person"}),
        ("age + C(person)", {"covariates": "age,person", "categorical": "person"}),
        ("1", {}),
    ],
)
def test_three_groups_agree_with_statsmodels(study, terms, asked):
    stack, table = study
    (test,) = topotype.compare(stack, table, **asked, **ASKED).tests
    fit = smf.ols(f"y ~ group + {terms}", table).fit()
    assert test["statistic"] == pytest.approx(anova_lm(fit, typ=2).F["group"])
    assert test["adjusted_means"] == pytest.approx([fit.predict(table.assign(group=one)).mean() for one in "abc"])
    for contrast, (first, second) in zip(test["contrasts"], combinations("abc", 2), strict=True):
        assert agrees(contrast, fit, {f"group[T.{first}]": 1, f"group[T.{second}]": -1})
    assert [test["higher_in"], *(one["higher_in"] for one in test["contrasts"])] == ["c", None, "c", "c"]


def test_a_predictor_agrees_with_statsmodels(study):
    stack, table = study
    result = topotype.compare(stack, predictor=table.age, covariates=table[["site", "group"]], **ASKED)
    assert result.predictor == "age" and "against age" in str(result) and "Freedman and Lane" in result.to_html()
    assert agrees(result.tests[0], smf.ols("y ~ age + site + group", table).fit(), {"age": 1})
    residuals = [smf.ols(f"{name} ~ site + group", table).fit().resid for name in ("y", "age")]
    assert result.tests[0]["effect"] == pytest.approx(stats.pearsonr(*residuals).statistic)


def test_welchs_interval_is_scipys(study):
    stack, table = study
    (test,) = topotype.compare(stack, table.group == "a", **ASKED).tests
    expected = stats.ttest_ind(table.y[table.group == "a"], table.y[table.group != "a"], equal_var=False)
    assert test["difference_interval"] == pytest.approx(list(expected.confidence_interval()), rel=1e-5)


@pytest.mark.parametrize("blocks", [None, [0, 0, 0, 0, 1, 1, 1]])
def test_an_exact_p_value_is_freedman_and_lanes(study, blocks):
    stack, table = study[0][:7], study[1][:7]
    group, y = np.array([0, 1, 0, 1, 1, 0, 0]), table.y.to_numpy()
    reduced = np.column_stack([np.ones(7), table.age, *([blocks] if blocks else [])])
    full = np.column_stack([reduced, group])
    fitted = reduced @ np.linalg.lstsq(reduced, y)[0]
    orders = np.array([order for order in permutations(range(7)) if not blocks or max(order[:4]) == 3])
    slopes, squares = np.linalg.lstsq(full, (fitted + (y - fitted)[orders]).T)[:2]
    t = abs(slopes[-1]) / np.sqrt(squares)
    result = topotype.compare(
        stack, group, covariates={"age": table.age}, within=blocks, **ASKED | {"permutations": 9999}
    )
    assert result.exact and result.tests[0]["p"] == pytest.approx(np.mean(t >= t[0] * (1 - 1e-9)))


def test_unused_columns_that_differ_are_named(study):
    stack, table = study
    table = table.drop(columns=["y", "person"]).assign(scanner=np.where(table.group == "a", 7, 8))
    result = topotype.compare(stack, table, **ASKED)
    found = {one["column"]: one["p"] for one in result.imbalances}
    ages = [table.age[table.group == one] for one in "abc"]
    scanners = stats.chi2_contingency(pd.crosstab(table.group, table.scanner))
    assert found == pytest.approx({"age": stats.f_oneway(*ages).pvalue, "scanner": scanners.pvalue})
    assert "differ in scanner: 7 has only a" in result.to_pandas().warning[0]


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"covariates": {"dose": [1, 5, 5] * 12, "arm": list("xyy") * 12}}, '"dose" is the group in disguise'),
        (
            {"covariates": {"u": range(36), "v": np.arange(36) + np.tile([0, 1, 1], 12)}},
            "together, the covariates u and v",
        ),
        ({"covariates": {"age": [*range(35), np.nan]}}, r'"age" has a missing value for 1 network \(network 35\)'),
        ({"covariates": {"age": [*range(35), "old"]}}, '"old" for network 35, which is not a number'),
        ({"covariates": {"age": range(35)}}, "35 values for 36 networks"),
        ({"covariates": {"name": [f"p{number}" for number in range(36)]}}, "too many to adjust for"),
        ({"covariates": "age"}, 'names the column "age"'),
        ({"within": list("abc") * 12}, "does not vary enough within each"),
        ({"predictor": range(36)}, "either `groups` or a `predictor`"),
    ],
)
def test_designs_that_can_show_nothing_are_refused(study, asked, message):
    with pytest.raises(ValueError, match=message):
        topotype.compare(study[0], study[1].group, **asked, **ASKED)


def test_each_node_is_tested_and_a_dead_one_is_left_out(study):
    stack, table = study[0].copy(), study[1]
    stack[4, 2] = stack[4, :, 2] = 0
    result = topotype.compare(stack, table, covariates="age", per_node=True, **ASKED)
    assert any("dead regions" in note and "#5 (node 2)" in note for note in result.notes)
    values = np.array([[*nx.clustering(graph_of(layer)).values()] for layer in stack])
    values[4, 2] = np.nan
    for node in (0, 2):
        fit = smf.ols("y ~ group + age", table.assign(y=values[:, node])).fit()
        assert agrees(result.per_node[node]["contrasts"][0], fit, {"group[T.b]": -1})
    assert all(test["p_adjusted"] >= test["p"] for test in result.per_node) and len(result.to_pandas()) == 24 * 4


def test_the_largest_statistic_finds_the_one_node_that_differs():
    rng = np.random.default_rng(2)
    graphs = [nx.gnp_random_graph(30, 0.3, seed=seed) for seed in range(24)]
    for graph in graphs[:12]:
        graph.add_edges_from((7, other) for other in rng.choice(np.arange(8, 30), 12, replace=False).tolist())
    # Nodes are matched by name, whatever their order.
    graphs[0] = nx.compose(nx.empty_graph(range(29, -1, -1)), graphs[0])
    for covariates in (None, {"age": rng.random(24)}):
        result = topotype.compare(
            graphs, ["a"] * 12 + ["b"] * 12, covariates=covariates, metric="degree", per_node=True
        )
        assert [test["node"] for test in result.per_node if test["higher_in"]] == ["7"]


def test_threads_and_executors_change_nothing(study):
    asked = ASKED | {"covariates": "age,site", "density": [0.1, 0.2], "per_node": True}
    expected = topotype.compare(*study, **asked, threads=1).to_dict()
    with ThreadPoolExecutor(2) as pool:
        assert topotype.compare(*study, **asked, threads=3, executor=pool).to_dict() == expected


def test_weighted_measures_need_no_threshold(study):
    stack, table = abs(study[0]), study[1]
    result = topotype.compare(stack, table.group, metric="strength_mean", permutations=9)
    strengths = (stack.sum(axis=2) - 1).mean(axis=1)
    assert result.density is None and result.tests[0]["means"][0] == pytest.approx(strengths[::3].mean())
