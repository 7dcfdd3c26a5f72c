"""Options and results are declared once, in the library, and the front ends follow."""

import inspect
import json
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
