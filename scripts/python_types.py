"""Pieces of JSON Schema, as pieces of Python."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable
from typing import Any, TypeAlias

Schema: TypeAlias = dict[str, Any]

SCALARS = {"boolean": "bool", "integer": "int", "number": "float", "string": "str", "null": "None"}
# Leaves room for a docstring's quotes within the project's 120 columns.
WIDTH = 114


def types_of(schema: Schema) -> list[str]:
    """The JSON types that a schema names."""
    named = schema.get("type", [])
    return [named] if isinstance(named, str) else list(named)


def literal(values: Iterable[object]) -> str:
    return f"Literal[{', '.join(repr(value) for value in values if value is not None)}]"


def union(members: Iterable[str]) -> str:
    """Each member once, with None last."""
    return " | ".join(sorted(dict.fromkeys(members), key=lambda member: member == "None"))


def description(schema: Schema) -> str:
    """A doc comment as one paragraph, without its examples and the targets of its links."""
    prose = schema.get("description", "").split("```")[0]
    return " ".join(re.sub(r"\[(`[^`]+`)\](\([^)]*\))?", r"\1", prose).split())


def wrapped(text: str, depth: int, hanging: str = "") -> str:
    """Lines that fit in a docstring at this depth of indentation."""
    return textwrap.fill(text, WIDTH - 4 * depth, subsequent_indent=hanging, break_on_hyphens=False)


def docstring(text: str, depth: int) -> str:
    """A docstring of lines that are already wrapped."""
    text = text.replace("\\", "\\\\")
    ending = "\n" if "\n" in text or text.endswith('"') else ""
    return textwrap.indent(f'"""{text}{ending}"""\n', "    " * depth)
