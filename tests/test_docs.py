"""Every `sh` and `python` example in the manual runs, in its page's order."""

import re
import subprocess
from pathlib import Path

import pytest

from support import EXAMPLE, TOPOTYPE, run_examples

ROOT = Path(__file__).parent.parent
PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if page.exists()]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text())], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch):
    run_examples(page.name, page.read_text(), tmp_path, monkeypatch)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_shows_what_its_first_command_prints():
    command, *shown, _ = re.search(r"```console\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1].splitlines()
    printed = subprocess.check_output([*TOPOTYPE, *command.split(" -- ")[1].split()], cwd=ROOT, text=True)
    assert printed.splitlines()[: len(shown)] == shown
