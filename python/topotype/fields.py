# Written by scripts/generate_python.py; do not edit.
# mypy: disable-error-code="no-any-return"
"""The fields of every result, with their types.

A result's own fields are attributes. Each object within one is a plain dictionary, whose keys are given here.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    pass
