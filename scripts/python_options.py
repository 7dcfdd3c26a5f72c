"""`_declared.py`, a class for each options struct, and `_api.py`, the functions that take their fields as keywords."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from python_types import SCALARS, Schema, description, docstring, literal, types_of, union, wrapped

ONE_THRESHOLD, SWEEP = "float", "str | Iterable[float]"
# For the arguments that many functions have and no options struct declares.
SHARED_DOCS = {
    "graph": "The network, or the path of its file.",
    "undirected": "Ignore the direction of edges.",
    "threads": "How many threads to use; by default all cores. The result does not depend on it.",
}
IMPORTS = """
from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, overload

from . import fields
from ._options import Path, listed, refuse_without
"""


@dataclass(frozen=True)
class Parameter:
    """A parameter of a public function. Its annotation and default are source text."""

    name: str
    annotation: str
    default: str | None
    doc: str = ""
    positional: bool = False
    is_list: bool = False
    needs: str | None = None

    def __str__(self) -> str:
        return f"{self.name}: {self.annotation}" + ("" if self.default is None else f" = {self.default}")


def parameter(name: str, schema: Schema) -> Parameter:
    """The keyword for one field of an options struct."""
    default, kinds = schema.get("default"), types_of(schema)
    default = tuple(default) or None if isinstance(default, list) else default
    if schema.get("format") == "path":
        members = ["Path"]
    elif schema.get("format") == "name-or-number":
        members = ["str", "int"]
    elif "array" in kinds:
        item = SCALARS[types_of(schema["items"])[0]]
        members = [item, f"Iterable[{item}]"]
    elif "enum" in schema:
        members = [literal(schema["enum"])]
    elif "anyOf" in schema:
        members = [ONE_THRESHOLD, SWEEP]
    else:
        members = [SCALARS[kind] for kind in kinds]
    annotation = union([*members, "None"] if default is None else members)
    is_list, needs = "array" in kinds, schema.get("needs")
    return Parameter(name, annotation, repr(default), description(schema), is_list=is_list, needs=needs)


def keywords(schema: Schema) -> dict[str, Parameter]:
    return {name: parameter(name, field) for name, field in schema["properties"].items()}


def options_module(structs: dict[str, Schema]) -> str:
    source = '"""The library\'s options structs, as the functions marked `@public` receive them."""\n' + IMPORTS
    for name, schema in structs.items():
        source += f"@dataclass(eq=False, repr=False)\nclass {name}:\n"
        source += docstring(wrapped(description(schema), 1), 1)
        for field in keywords(schema).values():
            held = replace(field, annotation="list[Any] | None", default="None") if field.is_list else field
            source += f"    {held}\n"
    return source


class Function:
    """A function marked `@public`, and the one that users call in its place."""

    def __init__(self, module: str, node: ast.FunctionDef, structs: dict[str, Schema]) -> None:
        self.module, self.name = module, node.name
        self.returns = ast.unparse(node.returns).split(" | ") if node.returns else []
        self.summary, _, listing = (ast.get_docstring(node) or "").partition("\n\nArgs:\n")
        entries = re.findall(r"^    (\w+): (.*(?:\n {8}.*)*)", listing, re.MULTILINE)
        docs = {name: " ".join(text.split()) for name, text in entries}
        written = list(written_parameters(node.args))
        self.structs = {one.name: one.annotation for one in written if one.annotation in structs}
        self.fields = {struct: keywords(structs[struct]) for struct in self.structs.values()}
        self.own = [one.name for one in written if one.name not in self.structs]

        self.parameters: dict[str, Parameter] = {}
        for fields in self.fields.values():
            self.parameters |= {name: field for name, field in fields.items() if name not in self.parameters}
        usual = {name: field.doc for name, field in keywords(structs["ReadOptions"]).items()} | SHARED_DOCS
        for one in (one for one in written if one.name in self.own):
            declared = self.parameters.get(one.name, replace(one, doc=usual.get(one.name, "")))
            default = one.default if one.positional or one.default is not None else declared.default
            self.parameters[one.name] = replace(one, default=default, doc=declared.doc)
        self.parameters = {name: replace(one, doc=docs.get(name, one.doc)) for name, one in self.parameters.items()}
        self.ordered = [self.parameters[one.name] for one in written if one.positional and one.name in self.own]
        self.ordered += [one for one in self.parameters.values() if not one.positional]
        if undocumented := [one.name for one in self.ordered if not one.doc]:
            raise SystemExit(f"{module}.{self.name} must describe {', '.join(undocumented)} under `Args:`")

    def heading(self, parameters: list[Parameter], returns: str) -> str:
        positional, named = ([str(one) for one in parameters if one.positional is kind] for kind in (True, False))
        return f"def {self.name}({', '.join([*positional, '*', *named])}) -> {returns}:"

    def overloads(self, functions: list[Function]) -> Iterable[str]:
        """One threshold gives the first type returned and several give `Swept`. Any other is another function's."""
        others = [other for other in functions if other.returns[0] in self.returns[1:]]
        first = self.fields[next(iter(self.fields))]
        foreign = {name for other in others for fields in other.fields.values() for name in fields} - first.keys()
        for threshold, returns in zip((ONE_THRESHOLD, SWEEP), self.returns, strict=False):
            either = f"{ONE_THRESHOLD} | {SWEEP}"
            narrowed = [replace(one, annotation=one.annotation.replace(either, threshold)) for one in self.ordered]
            typed = f"Swept[fields.{self.returns[0]}Step]" if returns == "Swept" else returns
            yield self.heading([one for one in narrowed if one.name not in foreign], typed)
        for other in others:
            yield self.heading([self.parameters[one.name] for one in other.ordered], other.returns[0])

    def source(self, functions: list[Function]) -> str:
        headings = self.overloads(functions) if len(self.returns) > 1 else []
        source = "".join(f"@overload\n{heading} ...\n" for heading in headings)
        source += self.heading(self.ordered, " | ".join(self.returns)) + "\n"
        entries = [wrapped(f"{one.name}: {one.doc}", 1, "    ").replace("\n", "\n    ") for one in self.ordered]
        source += docstring("\n    ".join([f"{self.summary}\n\nArgs:", *entries]), 1)
        for one in self.ordered:
            if one.needs:
                source += f"    refuse_without({one.needs!r}, {one.needs}, {one.name!r}, {one.name}, {one.default})\n"
        arguments = [f"{name}={name}" for name in self.own]
        for name, struct in self.structs.items():
            fields = [field for field in self.fields[struct].values() if field.name not in self.own]
            values = [f"{one.name}=listed({one.name})" if one.is_list else f"{one.name}={one.name}" for one in fields]
            arguments.append(f"{name}={struct}({', '.join(values)})")
        return source + f"    return {self.module}.{self.name}({', '.join(arguments)})\n"


def written_parameters(arguments: ast.arguments) -> Iterable[Parameter]:
    defaults = [None] * (len(arguments.args) - len(arguments.defaults)) + arguments.defaults + arguments.kw_defaults
    for one, default in zip(arguments.args + arguments.kwonlyargs, defaults, strict=True):
        annotation = ast.unparse(one.annotation) if one.annotation else "Any"
        source = None if default is None else ast.unparse(default)
        yield Parameter(one.arg, annotation, source, positional=one in arguments.args)


def api_module(paths: list[Path], structs: dict[str, Schema]) -> str:
    functions, imports = [], {}
    for path in paths:
        body = ast.parse(path.read_text(encoding="utf-8")).body
        defined = [node for node in body if isinstance(node, ast.FunctionDef)]
        public = [node for node in defined if "public" in map(ast.unparse, node.decorator_list)]
        functions += [Function(path.stem, node, structs) for node in public]
        # An annotation may use whatever its module does. Ruff drops the rest.
        for node in body if public else []:
            imports[path.stem] = f"from . import {path.stem}"
            if isinstance(node, ast.Import):
                imports[ast.unparse(node)] = ast.unparse(node)
            elif isinstance(node, ast.ImportFrom):
                origin = "." * node.level + (node.module or "")
                imports |= {alias.name: f"from {origin} import {ast.unparse(alias)}" for alias in node.names}
            elif isinstance(node, ast.ClassDef | ast.AnnAssign):
                name = node.name if isinstance(node, ast.ClassDef) else ast.unparse(node.target)
                imports[name] = f"from .{path.stem} import {name}"
    names = {function.name for function in functions}
    source = '"""The jobs as users call them, with each option as a keyword."""\n' + IMPORTS
    source += "".join(f"{line}\n" for name, line in imports.items() if name not in names and name != "annotations")
    return source + "".join(function.source(functions) for function in functions)
