"""The Python reference, from the package's signatures and docstrings."""

from __future__ import annotations

import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from functools import cached_property

import topotype
from manual_markdown import table, verbatim
from topotype.sklearn import MetricsTransformer

ARGUMENTS = re.compile(r"^Args:\n((?: +.*(?:\n|$))+)", re.MULTILINE)
ARGUMENT = re.compile(r"^ {4}(\S+): (.*(?:\n {5}.*)*)", re.MULTILINE)

INTRODUCTION = """\
Every public name of `topotype`, with what `help()` says of it. [Python](../python.md) says how they fit together."""


def python_page() -> list[str]:
    """The paragraphs of the page."""
    public = {name: getattr(topotype, name) for name in topotype.__all__}
    public["sklearn.MetricsTransformer"] = MetricsTransformer
    functions = {name: one for name, one in public.items() if inspect.isfunction(one)}
    classes = {name: one for name, one in public.items() if inspect.isclass(one)}
    index = ", ".join(f"[`{name}`](#{name.replace('.', '').lower()}-function)" for name in functions)
    paragraphs = ["# Python reference", INTRODUCTION, "## Functions", index]
    paragraphs += [paragraph for name, one in functions.items() for paragraph in of_function(name, one)]
    paragraphs += ["## Classes"]
    paragraphs += [paragraph for name, one in classes.items() for paragraph in of_class(name, one, classes)]
    return [paragraph for paragraph in paragraphs if paragraph]


def call(name: str, function: Callable[..., object]) -> str:
    """How it is called, with its defaults but not its types."""
    parameters = inspect.signature(function).parameters.values()
    bare = [one.replace(annotation=one.empty) for one in parameters if one.name not in ("self", "cls")]
    return f"{name}{inspect.Signature(bare)}"


def of_function(name: str, function: Callable[..., object]) -> Iterator[str]:
    """The paragraphs on a function."""
    text = inspect.getdoc(function) or ""
    yield f"### {name} (function)"
    yield verbatim(textwrap.fill(call(name, function), 110, subsequent_indent="    ", break_on_hyphens=False))
    yield ARGUMENTS.sub("", text).strip()
    for arguments in ARGUMENTS.findall(text):
        yield table(["Argument", "Meaning"], [(f"`{key}`", about) for key, about in ARGUMENT.findall(arguments)])


def of_class(name: str, kind: type, classes: dict[str, type]) -> Iterator[str]:
    """The paragraphs on a class. What it inherits from another of the `classes` is left to that one."""
    parents = {other: one for other, one in classes.items() if one is not kind and issubclass(kind, one)}
    inherited = {base for parent in parents.values() for base in parent.__mro__}
    own = [base for base in reversed(kind.__mro__) if base.__module__.startswith("topotype") and base not in inherited]
    members = {key: member for base in own for key, member in vars(base).items() if not key.startswith("_")}
    rows = [row for key, member in members.items() if (row := of_member(key, member))]
    fields = [key for base in own for key in inspect.get_annotations(base) if not key.startswith("_")]
    yield f"### {name}"
    yield inspect.getdoc(kind) or ""
    yield " ".join(f"It has all that [`{parent}`](#{parent.lower()}) has." for parent in parents)
    yield "Attributes: " + ", ".join(f"`{key}`" for key in fields) + "." if fields else ""
    yield table(["Member", "Meaning"], rows) if rows else ""


def of_member(name: str, member: object) -> tuple[str, str] | None:
    """The row of a property or a method of ours; scikit-learn adds methods of its own to its subclasses."""
    if isinstance(member, property | cached_property):
        return f"`{name}`", inspect.getdoc(member) or ""
    function = getattr(member, "__func__", member)
    if inspect.isfunction(function) and function.__module__.startswith("topotype"):
        return f"`{call(name, function)}`", inspect.getdoc(function) or ""
    return None
