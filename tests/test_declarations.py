"""Options and results are declared once, in the library, and the front ends follow."""

import inspect
import json
import re
import subprocess

import pytest

import topotype
from generate_python import generated
from support import EXAMPLES, TOPOTYPE

KARATE = EXAMPLES / "karate.txt"
JOBS = {
    "identify": "IdentifyOptions",
    "metrics": "MetricsOptions",
    "significance": "SignificanceOptions",
    "fit": "FitOptions",
    "walk": "WalkOptions",
    "compare": "CompareOptions",
    "study_types": "TypesOptions",
    "study_walks": "WalksOptions",
}


@pytest.fixture(scope="module")
def schemas():
    return json.loads(subprocess.check_output([*TOPOTYPE, "schema"]))


def test_the_generated_files_are_fresh(schemas):
    stale = [path.name for path, source in generated(schemas).items() if path.read_text(encoding="utf-8") != source]
    assert stale == [], "run `python scripts/generate_python.py`"


@pytest.mark.parametrize("job", JOBS)
def test_every_option_reaches_both_front_ends(job, schemas):
    usage = subprocess.check_output([*TOPOTYPE, *job.split("_"), "--help"], text=True).split()
    function = getattr(topotype, job)
    for name in schemas["options"][JOBS[job]]["properties"]:
        assert "--" + name.replace("_", "-") in usage
        assert name in inspect.signature(function).parameters
        assert f"{name}: " in function.__doc__


def test_a_signature_shows_the_defaults_that_a_result_reports():
    shown = {name: one.default for name, one in inspect.signature(topotype.significance).parameters.items()}
    command = [*TOPOTYPE, "significance", KARATE, "--samples", "19", "--null", "degree", "--json", "--quiet"]
    used = json.loads(subprocess.check_output(command))
    assert all(shown[name] == used[name] for name in ("alpha", "correction", "seed"))


def test_none_stands_for_any_default():
    assert topotype.walk(KARATE, budget=None, seed=None).to_dict() == topotype.walk(KARATE).to_dict()


def test_an_option_that_would_be_ignored_is_refused():
    with pytest.raises(ValueError, match="`rates` needs `robustness`"):
        topotype.identify(KARATE, rates=[0.1])
    done = subprocess.run([*TOPOTYPE, "identify", KARATE, "--rates", "0.1"], capture_output=True, text=True)
    assert done.returncode == 2 and "--robustness" in done.stderr


def test_only_the_command_line_writes_flags():
    """The libraries name an option with `option("min_weight")`, so that each front end can spell it."""
    crates = EXAMPLES.parent / "crates"
    sources = [path for name in ("topotype", "topotype-study") for path in (crates / name / "src").rglob("*.rs")]
    flagged = [path.name for path in sources if re.search("`--[a-z{]", path.read_text(encoding="utf-8"))]
    assert flagged == ["message.rs"]


def test_each_front_end_spells_its_own_option_and_leaves_the_users_text(tmp_path):
    forged = "`--min-weight 5`"
    with pytest.raises(ValueError, match=f'there is no node "{forged}"; give `start` an id'):
        topotype.walk(KARATE, forged)
    done = subprocess.run([*TOPOTYPE, "walk", KARATE, "--start", forged], capture_output=True, text=True)
    assert f'there is no node "{forged}"; give `--start` an id' in done.stderr

    path = tmp_path / "relations.sif"
    path.write_text(f"a\t{forged}\tb\nb\tother\tc\n")
    with pytest.warns(topotype.ReadingWarning, match=f"{forged}.*; `relation` picks one"):
        result = topotype.metrics(path)
    assert "`relation` picks one" in " ".join(result.graph["notes"])
    assert "<code>--relation" not in result.to_html()
