import numpy as np
import pandas as pd
import pytest
from scipy import stats

import topotype

GROUPS = ["ill"] * 6 + ["well"] * 6


def matrix(rng, modules):
    series = rng.standard_normal((modules, 100))[np.arange(40) % modules] + 2 * rng.standard_normal((40, 100))
    return np.corrcoef(series)


@pytest.fixture(scope="module")
def stack():
    rng = np.random.default_rng(1)
    return np.array([matrix(rng, 4 if group == "ill" else 5) for group in GROUPS])


@pytest.mark.parametrize("paired", [False, True])
def test_means_across_thresholds_and_p_values_are_those_of_numpy_and_scipy(stack, paired):
    result = topotype.compare(stack, GROUPS, paired=paired, metric="transitivity", per_subject=True)
    curves = result.to_pandas().transitivity.to_numpy().reshape(12, 6)
    ill, well = np.trapezoid(curves, result.density).reshape(2, 6) / 0.25

    def t(a, b):
        return abs(stats.ttest_rel(a, b).statistic if paired else stats.ttest_ind(a, b, equal_var=False).statistic)

    kind = "samples" if paired else "independent"
    expected = stats.permutation_test((ill, well), t, permutation_type=kind, alternative="greater")
    assert result.tests[0]["means"] == pytest.approx([ill.mean(), well.mean()])
    assert result.tests[0]["p"] == pytest.approx(expected.pvalue)


def test_lists_stacks_and_files_agree(stack, tmp_path):
    np.save(tmp_path / "all.npy", stack)
    (tmp_path / "groups.csv").write_text("\n".join(["group", *GROUPS]))
    asked = {"metric": ["modularity", "cellular"], "density": "0.1:0.2:0.1"}
    expected = topotype.compare(stack, GROUPS, **asked).to_dict()
    assert topotype.compare(list(stack), np.array(GROUPS), **asked, threads=1).to_dict() == expected
    filed = topotype.compare(tmp_path / "all.npy", tmp_path / "groups.csv", **asked).to_dict()
    assert filed["notes"].pop().startswith("Every network was read as: NumPy; a correlation matrix")
    assert filed == expected | {"notes": expected["notes"][:-1]}


@pytest.mark.parametrize(
    ("groups", "asked", "message"),
    [
        (GROUPS[1:], {}, "11 labels for 12 networks"),
        *[(["ill"] * 6 + [gap] * 6, {}, "missing value") for gap in (None, np.nan, pd.NA, pd.NaT, "")],
        (GROUPS, {"pairs": [None, *range(5)] * 2}, "missing value"),
        (["ill"] * 12, {}, "two groups, not 1"),
        (GROUPS, {"pairs": range(12)}, "one network in each group"),
        (GROUPS, {"density": 0.1, "min_weight": 0.2}, "not both"),
    ],
)
def test_bad_designs_are_refused(stack, groups, asked, message):
    with pytest.raises(ValueError, match=message):
        topotype.compare(stack, groups, **asked)
