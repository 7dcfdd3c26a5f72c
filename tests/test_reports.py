"""Reports in Chromium: they explain themselves, leave nothing out, fit a phone and a printed page, and save figures."""

import io
import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import cairosvg
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from PIL import Image

import topotype
from support import EXAMPLES, TOPOTYPE

LABEL = "<img src=x>&\x07"
TEXT = "{http://www.w3.org/2000/svg}text"
DESKTOP, PHONE, PAPER = 1100, 390, 700
LONG_NAME = "resting-state-study-of-the-second-cohort-subject-{}-preprocessed.txt"
BOOKS = "books --sheet second --absolute"
COMMANDS = {
    "weighted": "identify les-miserables.csv",
    "directed": "identify arcs.txt --directed --full --samples 8",
    "two-mode": "identify women.graphml",
    "isolated": "identify isolated.graphml",
    "folder": "identify folder --robustness --rates 0.3 --repeats 1",
    "cut-folder": f"identify {BOOKS} --density 0.2",
    "sweep": "identify books/0.xlsx --sheet second --absolute --density 0.1,0.2",
    "metrics": "metrics karate.txt",
    "metrics-folder": "metrics folder",
    "metrics-sweep": "metrics books/0.xlsx --sheet second --absolute --density 0.1,0.2",
    "significance": "significance karate.txt --samples 99",
    "significance-folder": f"significance {BOOKS} --density 0.2 --null degree --metric transitivity --samples 19",
    "significance-sweep": "significance books/0.xlsx --sheet second --absolute --density 0.1,0.2 --samples 19",
    "blocks": "blocks karate.txt",
    "fit": "fit karate.txt --model holme-kim",
    "compare": f"compare {BOOKS} --groups groups.csv --density 0.2 --metric clustering_mean",
    "walk": "walk les-miserables.csv --budget 20 --seed 1",
}


def run(command, folder):
    return subprocess.run([*TOPOTYPE, *command.split()], cwd=folder, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = shutil.copytree(EXAMPLES, tmp_path_factory.mktemp("reports") / "inputs")
    topotype.generate("barabasi-albert", nodes=60, links=2, directed=True, seed=1).write(folder / "arcs.txt")
    topotype.as_graph(nx.davis_southern_women_graph()).write(folder / "women.graphml")
    nx.write_graphml(nx.disjoint_union(nx.cycle_graph(41), nx.empty_graph(19)), folder / "isolated.graphml")
    (folder / "folder").mkdir()
    (folder / "folder/broken.gml").write_text("graph [")
    (folder / "books").mkdir()
    (folder / "groups.csv").write_text(
        "file,group\n" + "".join(f"{number}.xlsx,g{number % 2}\n" for number in range(4))
    )
    for number in range(4):
        nx.write_edgelist(
            nx.gnm_random_graph(40, 120, number), folder / "folder" / LONG_NAME.format(number), data=False
        )
        series = pd.DataFrame(np.random.default_rng(number).normal(size=(40, 26))).add_prefix("region ")
        with pd.ExcelWriter(folder / f"books/{number}.xlsx") as book:
            series[:30].corr().to_excel(book, sheet_name="first")
            series.corr().to_excel(book, sheet_name="second")
    for name, command in COMMANDS.items():
        run(f"{command} --report {name}.html", folder)
    labelled = nx.relabel_nodes(nx.karate_club_graph(), {33: LABEL})
    topotype.identify(labelled, robustness=True, repeats=1).to_html(folder / "labelled.html")
    return folder


@pytest.fixture(scope="module")
def show(folder, browser):
    """Opens a report, which must load nothing and raise no error."""
    page = browser.new_page()
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)

    def show(name, width=DESKTOP):
        requests.clear()
        page.emulate_media(media="screen")
        page.set_viewport_size({"width": width, "height": 700})
        page.goto(address := (folder / f"{name}.html").as_uri())
        assert (requests, complaints) == ([address], [])
        return page

    return show


def unfolded(page):
    page.evaluate("document.querySelectorAll('details').forEach((folded) => (folded.open = true))")
    return page


def saved(page, figure):
    with page.expect_download() as download:
        figure.get_by_role("button").press("Enter")
    return download.value.path().read_bytes()


@pytest.mark.parametrize("name", COMMANDS)
def test_a_report_opens_with_its_meaning_and_ends_with_cited_methods(show, name):
    page = show(name)
    assert len(re.findall(r"\.( [A-Z]|$)", page.locator("h1 + .meaning").inner_text())) == 2
    assert page.locator(".terms dt").count() >= 3
    methods, references = page.locator("#methods").inner_text().split("References")
    years = set(re.findall(r"[a-z.] \(?((?:19|20)\d\d)[);]", methods))
    assert references.strip() and [year for year in years if f"({year})" not in references] == []
    assert re.findall(r"`|\bchance\b| ties?\b|margin of", unfolded(page).locator("body").inner_text().lower()) == []


@pytest.mark.parametrize("name", COMMANDS)
def test_a_report_fits_a_phone_and_a_printed_page(show, name):
    page = unfolded(show(name, PHONE))
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE
    for box in page.eval_on_selector_all(".sentence:not(:empty)", "all => all.map(one => one.getBoundingClientRect())"):
        assert box["width"] > 300 and box["right"] <= PHONE
    page.wait_for_function(
        """() => [...document.querySelectorAll('.scroll')].every(
            (frame) => frame.previousElementSibling.hidden === frame.scrollWidth <= frame.clientWidth)"""
    )
    page.set_viewport_size({"width": PAPER, "height": 700})
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") <= PAPER


def test_a_table_that_is_cut_says_so(show):
    show("metrics-folder", PHONE).get_by_text("Scroll sideways").locator("visible=true").first.wait_for()


def test_a_verdict_defines_its_types_and_terms_as_the_terminal_does(show, folder):
    glossary = {entry["term"]: entry for entry in map(json.loads, run("glossary --json", folder).splitlines())}
    page, printed = show("weighted"), " ".join(run(COMMANDS["weighted"], folder).split())
    text, glossed = page.locator("body").inner_text(), page.locator(".terms:visible dt").all_inner_texts()
    assert page.locator(".meaning").inner_text() in printed
    assert len(glossed) == len(set(glossed)) and "nodes that touch every edge" in glossed
    for term in ["community", "dimension", "core fit", "sigma"]:
        assert term in glossed and glossary[term]["definition"] in text
        assert f"{term} {glossary[term]['definition'].split('. ')[0]}" in printed
    for name in page.locator("table").first.locator("tbody th").all_inner_texts():
        assert glossary[name]["definition"].removeprefix("A network in which ")[1:] in text
        assert glossary[name]["cutoffs"].removeprefix("It needs ") in text
    assert "scale free (heavy-tailed)" in page.locator("h1").inner_text()


@pytest.mark.parametrize(("name", "trait"), [("directed", "layered"), ("two-mode", "nested")])
def test_further_traits_are_explained_too(show, name, trait):
    page = show(name)
    assert f"({trait})" in page.locator(".meaning").inner_text()
    assert f"{trait.title()} needed" in page.locator("#methods").inner_text()


def test_a_trait_that_rules_out_another_is_present_or_absent(show):
    row = unfolded(show("weighted")).locator("tr", has_text="any other trait")
    assert row.locator("td").all_inner_texts() == ["any other trait", "present", "absent", "no"]


def test_a_folder_gives_its_failures_nulls_robustness_and_threshold(show):
    text = show("folder").locator("main").inner_text()
    assert "broken.gml" in text and text.count("256 rewirings") >= 4 and text.count("Missed edges: ") == 4
    assert "cut at density 0.2 by absolute value" in show("cut-folder").locator("table").last.inner_text()


@pytest.mark.parametrize("name", [name for name, command in COMMANDS.items() if "--sheet" in command])
def test_the_sheet_and_absolute_weights_are_stated(show, name):
    methods = show(name).locator("#methods").inner_text()
    assert 'sheet "second"' in methods and "absolute value" in methods and "books/" not in methods


def test_what_was_not_used_is_said_at_the_top(show):
    assert "weights not used" in show("walk").locator("header").inner_text()


def test_the_mean_degree_says_that_it_leaves_out_isolated_nodes(show):
    facts = [fact.split("\n") for fact in show("isolated").locator(".facts div").all_inner_texts()]
    assert facts[2:4] == [["Isolated nodes, left out", "19"], ["Mean degree over the other 41", "2"]]


def test_a_panel_shows_the_p_value_that_its_caption_rests_on(show, folder):
    tests = json.loads(run(COMMANDS["significance"] + " --json", folder))["tests"]
    titles = show("significance").locator("svg text", has_text="p = ").all_text_contents()
    assert any(test["p"] != test["p_adjusted"] for test in tests)
    shown = [float(title.split("adjusted p = ")[1]) for title in titles]
    assert shown == pytest.approx([test["p_adjusted"] for test in tests], rel=0.05)


def test_a_metric_of_ones_own_costs_no_other_its_definition():
    tested = topotype.significance(EXAMPLES / "karate.txt", metric=[lambda graph: 1.0, "transitivity"], samples=19)
    assert "We measured transitivity (" in tested.to_html()


def test_degree_is_said_to_be_normalised(show, folder):
    assert "Degree is normalised" in run(COMMANDS["metrics"], folder)
    for name in ["metrics", "metrics-folder", "metrics-sweep"]:
        assert show(name).locator("section:not(#methods)", has_text="Degree is normalised").count() == 1


def test_a_folder_shows_all_its_metrics(show):
    columns = show("metrics-folder").locator("th.number").all_inner_texts()
    assert len(set(columns)) == 51


def test_long_names_differ_and_hide_no_points(show):
    matrix, planes = show("folder").locator("figure").all()
    assert len(set(matrix.locator("text", has_text="…").all_text_contents())) == 4
    for panel in planes.locator(".panels svg").all():
        outlines = " ".join(path.get_attribute("d") for path in panel.locator("path[fill-opacity]").all())
        points = np.array(re.findall(r"M([\d.]+) ([\d.]+)", outlines), float)
        boxes = panel.locator("text[stroke]").evaluate_all(
            "all => all.map(one => one.getBBox()).map(at => [at.x, at.y + 3, at.x + at.width, at.y + at.height - 3])"
        )
        assert len(points) == 4 and len(boxes) >= 2
        assert not any(((points > box[:2]) & (points < box[2:])).all(axis=1).any() for box in boxes)


def test_a_label_is_drawn_as_text(show):
    page = show("labelled")
    assert page.locator("img").count() == 0
    assert page.locator("svg text:not([stroke])", has_text="<img src=x>&").count() == 1


def test_the_keyboard_saves_a_figure_with_its_panels_and_legend(show):
    page = show("labelled")
    figures = [page.locator("figure").first, page.locator("figure", has_text="null distr")]
    drawing, nulls = ([text.text for text in ElementTree.XML(saved(page, one)).iter(TEXT)] for one in figures)
    assert any("<img src=x>" in text for text in drawing)
    assert {"modularity", "core fit", "null samples"} <= set(nulls)


def test_a_second_renderer_draws_a_saved_figure_with_its_labels(show):
    page = show("weighted")
    svg = saved(page, page.locator("figure").first)
    pixels = np.array(Image.open(io.BytesIO(cairosvg.svg2png(svg))).convert("RGB"))
    # In this drawing only the letters of names are so dark.
    is_letter = pixels.max(axis=2) < 70
    names = [text for text in ElementTree.XML(svg).iter(TEXT) if text.text]
    assert "Valjean" in [name.text for name in names]
    for name in names:
        x, y = (round(float(name.get(axis))) for axis in "xy")
        assert is_letter[max(y - 11, 0) : y, max(x - 25, 0) : x + 25].sum() > 10, name.text
