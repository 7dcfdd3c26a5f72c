"""`fields.py`: a base class with the fields of each result, and a `TypedDict` for each object within one."""

from __future__ import annotations

import json
import keyword

from python_types import SCALARS, Schema, description, docstring, literal, types_of, union, wrapped

HEADER = '''# mypy: disable-error-code="no-any-return"
"""The fields of every result, with their types.

A result's own fields are attributes. Each object within one is a plain dictionary, whose keys are given here.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from ._result import Result

if TYPE_CHECKING:
    from typing_extensions import NotRequired
'''


class Writer:
    """Writes the types of one result, adding those that it holds to `written`."""

    def __init__(self, result: str, schema: Schema, names: dict[str, str], written: dict[str, str]) -> None:
        self.result, self.definitions, self.names, self.written = result, schema.get("$defs", {}), names, written

    def annotation(self, schema: Schema | bool) -> str:
        if isinstance(schema, bool):
            return "Any"
        if "$ref" in schema:
            return self.named(schema["$ref"].rpartition("/")[2])
        if values := choices(schema):
            return union([literal(values), *["None"] * (None in values)])
        if variants := schema.get("anyOf"):
            return union(map(self.annotation, variants))
        return union(self.of_type(kind, schema) for kind in types_of(schema)) or "Any"

    def of_type(self, kind: str, schema: Schema) -> str:
        if kind == "array":
            items = schema.get("prefixItems", [schema.get("items", True)])
            return f"list[{union(map(self.annotation, items))}]"
        if kind == "object":
            values = [*schema.get("properties", {}).values(), *schema.get("patternProperties", {}).values()]
            return f"dict[str, {union(map(self.annotation, values or [schema.get('additionalProperties', True)]))}]"
        return SCALARS[kind]

    def named(self, definition: str) -> str:
        """Writes a definition, once. Where two types have one name, the later takes its result's name too."""
        schema = self.definitions[definition]
        identity = json.dumps([definition, schema])
        if identity not in self.names:
            name = self.result + definition if definition in {*self.names.values(), "Result"} else definition
            self.names[identity] = name
            if "properties" in merged(schema) and not choices(schema):
                self.written[name] = self.dictionary(name, merged(schema))
            else:
                variants = [
                    f'"{one["const"]}": {description(one)}' for one in schema.get("oneOf", []) if "const" in one
                ]
                lines = [wrapped(line, 0, "    ") for line in [description(schema), *variants] if line]
                doc = docstring("\n".join(lines), 0) if lines else ""
                self.written[name] = f"{name}: TypeAlias = {self.annotation(schema)}\n{doc}"
        return self.names[identity]

    def dictionary(self, name: str, schema: Schema) -> str:
        keys = {}
        for key, field in schema["properties"].items():
            # Python puts the user's own objects in place of the nodes' names.
            annotation = "Any" if key == "node" else self.annotation(field)
            keys[key] = annotation if key in schema.get("required", []) else f"NotRequired[{annotation}]"
        doc = wrapped(description(schema), 1)
        if any(keyword.iskeyword(key) or not key.isidentifier() for key in keys):
            entries = [wrapped(f"{key}: {description(schema['properties'][key])}", 0, "    ") for key in keys]
            return f"{name} = TypedDict({name!r}, {keys!r})\n" + docstring("\n".join([doc, "", *entries]), 0)
        source = f"class {name}(TypedDict):\n{docstring(doc, 1)}"
        for key, annotation in keys.items():
            doc = description(schema["properties"][key])
            source += f"    {key}: {annotation}\n" + (docstring(wrapped(doc, 1), 1) if doc else "")
        return source

    def attributes(self, schema: Schema) -> str:
        source = f"class {self.result}Fields(Result):\n{docstring(f'The fields of `topotype.{self.result}`.', 1)}"
        for key, field in schema["properties"].items():
            annotation, doc = self.annotation(field), description(field)
            if key not in schema.get("required", []):
                annotation, doc = annotation.removesuffix(" | None"), f"{doc} Not every result has it."
            source += f"    @property\n    def {key}(self) -> {annotation}:\n{docstring(wrapped(doc, 2), 2)}"
            source += f"        return self._field({key!r})\n"
        return source


def choices(schema: Schema) -> list[object]:
    """The values of an enum without data."""
    if "oneOf" in schema:
        each = list(map(choices, schema["oneOf"]))
        return [value for values in each for value in values] if all(each) else []
    return [schema["const"]] if "const" in schema else list(schema.get("enum", []))


def merged(schema: Schema) -> Schema:
    """A tagged enum as one object, which has the keys of all its variants."""
    variants = [variant for variant in schema.get("oneOf", []) if "properties" in variant]
    if not variants:
        return schema
    properties = dict(schema.get("properties", {}))
    for variant in variants:
        for key, field in variant["properties"].items():
            if "const" in field:
                known = properties.get(key, {})
                doc = f'{description(known)} "{field["const"]}": {description(variant)}'
                field = {"enum": [*choices(known), field["const"]], "description": doc}
            properties[key] = field
    always = [key for key in properties if all(key in variant.get("required", []) for variant in variants)]
    return schema | {"properties": properties, "required": [*schema.get("required", []), *always]}


def fields_module(results: dict[str, Schema]) -> str:
    names: dict[str, str] = {}
    written: dict[str, str] = {}
    for result, schema in results.items():
        writer, schema = Writer(result, schema, names, written), merged(schema)
        written[f"{result}Fields"] = writer.attributes(schema)
        if schema.get("sweeps"):
            step = {
                "description": f"The fields of a `{result}` at one step of a sweep.",
                "properties": {"threshold": {"type": "number", "description": "The threshold."}} | schema["properties"],
                "required": ["threshold", *schema["required"]],
            }
            written[f"{result}Step"] = writer.dictionary(f"{result}Step", step)
    return HEADER + "\n".join(written.values())
