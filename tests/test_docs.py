"""Every `sh` and `python` example in the manual runs, in its page's order, and its generated pages are fresh."""

import functools
import re
import subprocess
from pathlib import Path

import pytest

from generate_manual import generated
from support import EXAMPLE, TOPOTYPE, run_examples

ROOT = Path(__file__).parent.parent
PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))] if page.exists()]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text())], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch):
    run_examples(page.name, page.read_text(), tmp_path, monkeypatch)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def leads_somewhere(file, heading):
        target = page.parent / (file or page.name)
        return target.exists() and (not heading or heading in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    assert [link for link in links if not leads_somewhere(*link)] == []


@functools.cache
def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_generated_pages_are_fresh():
    stale = [path.name for path, text in generated().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run `python scripts/generate_manual.py`"


def test_the_readme_shows_what_its_first_command_prints():
    command, *shown, _ = re.search(r"```console\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1].splitlines()
    printed = subprocess.check_output([*TOPOTYPE, *command.split(" -- ")[1].split()], cwd=ROOT, text=True)
    assert printed.splitlines()[: len(shown)] == shown
