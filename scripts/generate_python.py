"""Writes the Python package's signatures and typed results from the library's own declarations.

Run `python scripts/generate_python.py` after changing an options struct, a result, or a function marked `@public`, and
to settle a merge conflict in a file that it writes. It asks `topotype schema`: of $TOPOTYPE_BIN, or else through cargo.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path

from python_options import api_module, options_module
from python_results import fields_module
from python_types import Schema

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "python" / "topotype"
NOTICE = "# Written by scripts/generate_python.py; do not edit.\n"


def generated(schemas: dict[str, Schema]) -> dict[Path, str]:
    """Each generated file, with the text that it should have."""
    api, declared, fields = (PACKAGE / name for name in ("_api.py", "_declared.py", "fields.py"))
    handwritten = sorted(set(PACKAGE.glob("_*.py")) - {api, declared, PACKAGE / "__init__.py"})
    sources = {
        api: api_module(handwritten, schemas["options"]),
        declared: options_module(schemas["options"]),
        fields: fields_module(schemas["results"]),
    }
    return {path: tidied(NOTICE + source, path) for path, source in sources.items()}


def tidied(source: str, path: Path) -> str:
    """The source, formatted and without unused imports."""
    for step in (["check", "--fix-only", "--select", "F401,F811,I", "--quiet"], ["format"]):
        command = [sys.executable, "-m", "ruff", *step, "--stdin-filename", str(path)]
        source = subprocess.check_output(command, input=source, encoding="utf-8", cwd=ROOT)
    return source


def main() -> None:
    binary = os.environ.get("TOPOTYPE_BIN")
    topotype = [binary] if binary else ["cargo", "run", "--quiet", "--bin", "topotype", "--"]
    for path, source in generated(json.loads(subprocess.check_output([*topotype, "schema"], cwd=ROOT))).items():
        path.write_text(source, encoding="utf-8")


if __name__ == "__main__":
    main()
