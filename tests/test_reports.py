"""Reports in Chromium: they load nothing, fit a phone, keep labels as text, and save their figures."""

import shutil
from xml.etree import ElementTree

import networkx as nx
import pytest
from playwright.sync_api import sync_playwright

import topotype

LABEL = "<img src=x>&\x07"


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    topotype.identify(nx.relabel_nodes(nx.karate_club_graph(), {33: LABEL}), robustness=True, repeats=1).to_html(path)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.goto(path.as_uri())
        assert (requests, complaints) == ([path.as_uri()], [])
        yield page


def test_a_label_is_drawn_as_text(opened):
    assert opened.locator("img").count() == 0
    assert opened.locator("svg text", has_text="<img src=x>&").count() == 1


def test_nothing_overflows_a_phone(opened):
    opened.set_viewport_size({"width": 360, "height": 700})
    opened.evaluate("document.querySelectorAll('details').forEach((folded) => (folded.open = true))")
    assert opened.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_keyboard_saves_a_figure_with_its_panels_and_legend(opened):
    def saved(figure):
        with opened.expect_download() as download:
            figure.get_by_role("button").press("Enter")
        return [text.text for text in ElementTree.parse(download.value.path()).iter("{http://www.w3.org/2000/svg}text")]

    assert any("<img src=x>" in text for text in saved(opened.locator("figure").first))
    assert {"modularity", "core fit", "null samples"} <= set(saved(opened.locator("figure", has_text="null distr")))
