"""Results hold what `topotype.fields` says that they do, and type checkers know it."""

import ast
import inspect
import os
import subprocess
import sys
import types
import typing

import networkx as nx
import pytest
from typing_extensions import NotRequired, get_type_hints, is_typeddict

import topotype
from support import EXAMPLES
from topotype import fields

KARATE = EXAMPLES / "karate.txt"
# Besides a usual network, those on which numbers are undefined.
GRAPHS = [
    nx.karate_club_graph(),
    nx.path_graph(30),
    nx.cycle_graph(30),
    nx.star_graph(20),
    nx.complete_graph(6),
    nx.Graph([(0, 1), (2, 3)]),
    nx.davis_southern_women_graph(),
    nx.gnm_random_graph(30, 60, seed=1, directed=True),
]
DESIGN = 'nodes = 24\nrepeats = 10\n[[model]]\nname = "random-gnp"\np = [0.15, 0.25]\n'
DESIGN += '[[model]]\nname = "barabasi-albert"\nlinks = [2, 3]\n'


def hints(owner):
    return get_type_hints(owner, vars(fields), {"NotRequired": NotRequired}, include_extras=True)


def faults(value, hint, path):
    """The places where a value is not of this type."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is NotRequired:
        return faults(value, arguments[0], path)
    if origin in (typing.Union, types.UnionType):
        return min((faults(value, member, path) for member in arguments), key=len)
    if is_typeddict(hint) and isinstance(value, dict):
        keys = hints(hint)
        needed = {key for key in keys if typing.get_origin(keys[key]) is not NotRequired}
        odd = [f"{path}.{key} is missing or unknown" for key in needed - value.keys() | value.keys() - keys.keys()]
        return odd or [fault for key in value for fault in faults(value[key], keys[key], f"{path}.{key}")]
    if origin in (list, dict) and isinstance(value, origin):
        items = value.values() if origin is dict else value
        return [fault for item in items for fault in faults(item, arguments[-1], f"{path}[]")]
    if origin is typing.Literal:
        fits = value in arguments
    else:
        fits = hint is typing.Any or type(value) is hint or (hint is float and type(value) is int)
    return [] if fits else [f"{path} is {value!r:.20}"]


def results(folder):
    for graph in GRAPHS:
        yield topotype.identify(graph, full=True, per_node=True, samples=8)
        yield topotype.metrics(graph, per_node=True, sample=3)
        yield topotype.metrics(graph, only=["assortativity", "modularity"])
        yield topotype.significance(graph, null="degree", samples=19)
        yield topotype.walk(graph, budget=10)
        yield topotype.compare([graph] * 4, [1, 1, 2, 2], metric="assortativity", per_subject=True)
    yield topotype.identify(KARATE, robustness=True, rates=0.5, repeats=2)
    yield topotype.classify(KARATE, classifier="poisson-bayes", training_samples=20)
    yield topotype.fit(KARATE, effort=0.1)
    yield topotype.fit(GRAPHS[2], effort=0.1, model="random-gnm")
    yield topotype.study_walks(networks=10, degrees=4)
    (folder / "design.toml").write_text(DESIGN)
    yield topotype.study_types(folder / "study", design=folder / "design.toml", classifier="poisson-bayes")


@pytest.mark.filterwarnings("ignore::topotype.ReadingWarning")
def test_every_field_has_its_declared_type(tmp_path):
    found = set()
    for result in results(tmp_path):
        for name in result.to_dict():
            declared = hints(getattr(type(result), name).fget)["return"]
            found.update(faults(getattr(result, name), declared, f"{type(result).__name__}.{name}"))
    for step in topotype.metrics(GRAPHS[0], min_weight=[1, 2]).steps:
        found.update(faults(step, fields.MetricsStep, "step"))
    assert sorted(found) == []


def test_every_field_is_documented():
    classes = [node for node in ast.parse(inspect.getsource(fields)).body if isinstance(node, ast.ClassDef)]
    for owner in classes:
        for node, following in zip(owner.body, [*owner.body[1:], None], strict=True):
            if isinstance(node, ast.AnnAssign):
                assert isinstance(following, ast.Expr), f"{owner.name}.{node.target.id}"
            elif isinstance(node, ast.FunctionDef):
                assert ast.get_docstring(node), f"{owner.name}.{node.name}"


def test_a_field_that_was_not_asked_for_is_no_attribute():
    assert not hasattr(topotype.identify(KARATE), "omega")


PROGRAM = """\
import topotype
verdict = topotype.identify("network.txt", seed=2)
nodes: int = verdict.graph["nodes"]
present: bool = verdict.traits["cellular"]["present"]
closest: str = topotype.identify("network.txt", density=[0.1, 0.2]).steps[0]["closest"]
answer: str = topotype.identify("network.txt", classifier="svm").answer
verdict.closset  # wrong
verdict.graph["nodez"]  # wrong
verdict.closest == "small_world"  # wrong
edges: str = verdict.graph["edges"]  # wrong
topotype.walk("network.txt", budget="many")  # wrong
topotype.fit("network.txt", efort=2)  # wrong
"""


def test_strict_mypy_catches_misspellings_and_nothing_else():
    root = EXAMPLES.parent
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "--config-file=", "-c", PROGRAM]
    environment = os.environ | {"MYPYPATH": str(root / "python")}
    report = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True).stdout
    flagged = {int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line}
    assert flagged == {number for number, line in enumerate(PROGRAM.splitlines(), 1) if "# wrong" in line}, report
