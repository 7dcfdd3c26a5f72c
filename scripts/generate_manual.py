"""Writes the pages of the manual that come from the source: the types, the glossary and the two references.

Run `python scripts/generate_manual.py` after changing an option, a docstring, a gloss or a cut-off, with the package
built. It asks $TOPOTYPE_BIN, or else the package's own command.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path

from manual_commands import commands_page
from manual_python import python_page
from manual_terms import glossary_page, types_page

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "<!-- Written by scripts/generate_manual.py; do not edit. -->\n\n"


def printed(*arguments: str) -> str:
    """What the command prints, in a terminal of a fixed width."""
    binary = os.environ.get("TOPOTYPE_BIN")
    command = [binary] if binary else [sys.executable, "-m", "topotype"]
    return subprocess.check_output([*command, *arguments], encoding="utf-8", env=os.environ | {"COLUMNS": "100"})


def generated() -> dict[Path, str]:
    """Each generated page, with the text that it should have."""
    terms = [json.loads(line) for line in printed("glossary", "--json").splitlines()]
    pages = {
        "types.md": types_page(terms),
        "reference/glossary.md": glossary_page(terms),
        "reference/commands.md": commands_page(printed),
        "reference/python.md": python_page(),
    }
    return {DOCS / name: NOTICE + "\n\n".join(paragraphs) + "\n" for name, paragraphs in pages.items()}


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8")
