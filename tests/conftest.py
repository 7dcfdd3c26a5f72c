"""A server and a browser, for the web app's tests."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from support import Server

expect.set_options(timeout=30_000)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "class.db") as server:
        yield server


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on the PATH"
    return playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a link as a new person. No script may fail, and no user's text may become markup."""
    pages, errors = [], []

    def visit(link, script="", **device):
        pages.append(page := browser.new_page(**device))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: errors.append(line.text) if "Security Policy" in line.text else None)
        page.add_init_script(script)
        page.goto(link)
        return page

    yield visit
    assert not errors and not any(page.locator("img").count() for page in pages)
    for page in pages:
        page.close()
