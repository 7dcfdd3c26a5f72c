"""The web app's page for files: journeys in Chromium, and what its server makes of each option."""

import csv
import io
import json
import re
import subprocess
import zipfile

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

import topotype
from support import EXAMPLES, MARKUP, TOPOTYPE

KARATE, MISERABLES = EXAMPLES / "karate.txt", EXAMPLES / "les-miserables.csv"
FLAG = re.compile(r"--[a-z]|`")
pytestmark = pytest.mark.filterwarnings("ignore::topotype.ReadingWarning")


def choose(page, name, text, picker="#file"):
    page.locator(picker).set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def fact(page, name):
    return page.locator("#preview dl div", has_text=name).locator("dd")


def facts(desk):
    assert not desk["problem"], desk["problem"]
    return dict(desk["reading"]["understood"]["facts"])


def saved(server, desk, part):
    assert not desk["problem"], desk["problem"]
    return server.ask("GET", f"/reports/{desk['reports'][0]['id']}/{part}")[1]


def command(*arguments):
    return subprocess.run([*TOPOTYPE, *arguments], capture_output=True, text=True, check=True).stdout


def test_a_file_is_kept_for_the_next_question_and_back_shows_its_reports(server, visit):
    page = visit(server.link)
    page.locator("#file").set_input_files(KARATE)
    headline = page.locator("#latest .headline").inner_text()
    page.locator("#latest").get_by_role("link", name="Open the report").click()
    assert headline == json.loads(command("identify", "--json", KARATE))["headline"]
    expect(page.locator("header")).to_contain_text(headline[:20])
    assert not FLAG.search(page.inner_text("body"))

    page.go_back()
    expect(page.locator("#latest").get_by_role("link", name="Open the report")).to_be_visible()
    expect(fact(page, "Edges")).to_have_text("78")
    page.get_by_role("radio", name="Significance").check()
    page.get_by_text("Settings for this question").click()
    page.get_by_role("group", name="Measures to test").get_by_label("transitivity").check()
    page.get_by_role("group", name="Null models").get_by_label("degree", exact=True).check()
    page.get_by_label("Random networks to draw").fill("1e30")
    page.get_by_role("button", name="Make the report").click()
    expect(page.get_by_role("alert")).to_have_text('“Random networks to draw” must be a whole number, not "1e30".')
    page.get_by_label("Random networks to draw").fill("99")
    page.keyboard.press("Enter")
    expect(page.locator("#reports li")).to_have_text([re.compile("^Significance"), re.compile("^The verdict")])
    with page.expect_download() as download:
        page.locator("#latest").get_by_role("link", name="Table").click()
    expected = command("significance", KARATE, "--csv", "--metric=transitivity", "--null=degree", "--samples=99")
    assert download.value.suggested_filename == "karate-significance-table.csv"
    assert download.value.path().read_text() == expected

    page.get_by_role("button", name="Forget it now").click()
    expect(page.locator("#kept")).to_be_hidden()
    expect(page.locator("#reports li")).to_have_count(2)


def test_sheets_and_columns_are_lists_and_the_preview_follows_them(server, visit, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["remarks"])
    sheet = book.create_sheet(MARKUP)
    for row in [["site", "plant", "bee"], *([f"s{row % 3}", f"p{row % 7}", f"b{row % 11}"] for row in range(60))]:
        sheet.append(row)
    book.save(tmp_path / "<img>.xlsx")
    page = visit(server.link, viewport={"width": 390, "height": 700})
    page.locator("#file").set_input_files(tmp_path / "<img>.xlsx")
    page.get_by_role("combobox", name="Sheet").select_option(MARKUP)
    expect(page.get_by_role("alert")).to_contain_text("which two columns")
    expect(page.get_by_role("table", name="first rows").locator("th")).to_have_text(["site", "plant", "bee"])
    page.get_by_role("combobox", name="First end").select_option("plant")
    page.get_by_role("combobox", name="Second end").select_option("bee")
    expect(fact(page, "Nodes")).to_have_text("18")

    page.get_by_text("More ways to read it").click()
    choose(page, "all.csv", "id,colour\np0,red\nlonely,blue\n", "[aria-label*='List of all nodes']")
    expect(fact(page, "Nodes")).to_have_text("19")
    page.reload()
    expect(page.get_by_role("combobox", name="Second end")).to_have_value("bee")
    page.get_by_role("button", name="Get the verdict").click()
    expect(page.locator("#latest")).to_contain_text("List of all nodes")
    page.get_by_text("More ways to read it").click()
    page.get_by_role("combobox", name="Directed").select_option("yes")
    expect(page.locator("#latest")).not_to_contain_text("Open the report")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert not FLAG.search(page.inner_text("body"))


def test_stop_works_while_a_slow_upload_is_under_way_and_the_next_file_is_taken(server, visit):
    page = visit(server.link)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 10_000}
    network.send("Network.emulateNetworkConditions", slow)
    choose(page, "slow.txt", "1 2\n" * 240_000)
    expect(page.locator("#stage")).to_have_text("Sending slow.txt…")
    expect(page.locator("#bar")).to_have_attribute("value", re.compile(r"0\.\d+"))
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("alert")).to_have_text("Stopped.")
    assert json.loads(server.ask("GET", "/desk")[1])["file"] is None

    choose(page, "slow.txt", "1 2\n" * 240_000)
    choose(page, "next.txt", "a b\nb c\n")
    expect(page.locator("#latest")).to_contain_text("next.txt")
    choose(page, "large.txt", "1 2\n" * 300_000)
    expect(page.get_by_role("alert")).to_contain_text("over 1 MB")


def test_long_work_outlives_a_reload_and_can_be_stopped(server, visit):
    server.upload("karate.txt", KARATE.read_bytes())
    endless = {"file": server.file, "question": "significance", "options": {"samples": "1000000", "swaps": "100000"}}
    server.ask("POST", "/desk/work", endless)
    page = visit(server.link)
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("alert")).to_have_text("Stopped.")
    page.get_by_role("button", name="Make the report").click()
    expect(page.locator("#reports li")).to_have_text([re.compile("^The verdict")] * 2)


def test_several_files_or_a_dropped_folder_are_offered_to_choose_from(server, visit, tmp_path):
    page = visit(server.link)
    page.locator("#file").set_input_files([KARATE, MISERABLES])
    expect(page.locator("#files button")).to_have_text([KARATE.name, MISERABLES.name])
    expect(page.locator("#kept")).to_be_hidden()

    (tmp_path / "nets" / "more").mkdir(parents=True)
    for name in ["a.txt", ".hidden", "more/b.txt"]:
        (tmp_path / "nets" / name).write_text("1 2\n2 3\n")
    mouse, data = page.context.new_cdp_session(page), {"items": [], "dragOperationsMask": 1}
    for event in ["dragEnter", "dragOver", "drop"]:
        drag = {"type": event, "x": 300, "y": 200, "data": data | {"files": [str(tmp_path / "nets")]}}
        mouse.send("Input.dispatchDragEvent", drag)
    expect(page.locator("#files button")).to_have_text(["nets/a.txt", "nets/more/b.txt"])
    page.get_by_role("button", name="b.txt").click()
    expect(page.locator("#latest")).to_contain_text("b.txt")


def test_the_form_has_every_option_in_plain_words(server):
    schemas, form = json.loads(command("schema"))["options"], json.loads(server.ask("GET", "/desk/form")[1])
    offered = {question["name"]: question["fields"] for question in form["questions"]} | {"read": form["reading"]}
    jobs = {"verdict": "identify", "full-verdict": "identify"}
    assert set(offered) == {"read", "verdict", "full-verdict", "significance", "blocks", "fit", "metrics"}
    for name, fields in offered.items():
        options = schemas[f"{jobs.get(name, name).title()}Options"]["properties"]
        assert {field["name"] for field in fields} == set(options) - {"full"}
        assert all(field["help"] and not FLAG.search(field["label"] + field["help"]) for field in fields)


@pytest.mark.parametrize(
    ("question", "options", "reading", "arguments"),
    [
        ("full-verdict", {}, {"weight": "none"}, "identify --full --weight=none"),
        ("verdict", {"seed": "7"}, {"min_weight": "2, 3"}, "identify --seed=7 --min-weight=2,3"),
        ("blocks", {"per_node": "true"}, {"sum_repeats": "true"}, "blocks --per-node --sum-repeats"),
        ("fit", {"model": "holme-kim", "effort": "0.1"}, {}, "fit --model=holme-kim --effort=0.1"),
        (
            "metrics",
            {"only": "strength, weighted_closeness"},
            {"lengths": "true", "density": "0.04", "spanning_tree": "true"},
            "metrics --only=strength,weighted_closeness --lengths --density=0.04 --spanning-tree",
        ),
    ],
)
def test_each_question_gives_the_command_lines_table(server, question, options, reading, arguments):
    server.upload(MISERABLES.name, MISERABLES.read_bytes())
    desk = server.question(question, options, **reading)
    table, expected = saved(server, desk, "table.csv"), command(*arguments.split(), "--csv", MISERABLES)
    assert list(csv.reader(io.StringIO(table))) == list(csv.reader(io.StringIO(expected)))
    assert ("model.json" in desk["reports"][0]["parts"]) == (question in ("blocks", "fit"))
    assert not FLAG.search(re.sub(r"(?s)<(style|script).*?</\1>", "", saved(server, desk, "report.html")))


def test_a_null_cannot_name_a_file_of_the_servers(server):
    server.upload(KARATE.name, KARATE.read_bytes())
    model = EXAMPLES.parent / "tests" / "released" / "model.json"
    assert "no null" in server.question("significance", {"null": str(model)})["problem"]["message"]


def test_series_and_long_tables_of_correlations(server, tmp_path):
    series = np.random.default_rng(1).normal(size=(60, 12))
    np.savetxt(tmp_path / "series.csv", series, delimiter=",")
    server.upload("series.csv", (tmp_path / "series.csv").read_bytes())
    cut = topotype.read(tmp_path / "series.csv", series=True, partial=True, density=0.2)
    assert facts(server.question(series="true", partial="true", density="0.2"))["Edges"] == str(cut.edge_count)

    r = np.corrcoef(series.T)
    rows = [(f"g{u},g{v}", r[u, v]) for u in range(12) for v in range(u)]
    desk = server.upload("long.csv", "gene1,gene2,r\n" + "".join(f"{ends},{value}\n" for ends, value in rows))
    assert "A correlation matrix." in desk["reading"]["understood"]["notes"] and len(desk["reports"]) > 0
    desk = server.upload("long.csv", "gene1,gene2,score\n" + "".join(f"{ends},{9 + value}\n" for ends, value in rows))
    assert desk["problem"]["wanted"] == ["weight"]
    assert facts(server.question(weight="score"))["Weighted"] == "yes"


@pytest.mark.parametrize(
    ("text", "nodes"),
    [
        ("plant_id,bee_id\n" + "".join(f"{1 + row % 7},{1 + row % 11}\n" for row in range(40)), {"yes": 18, "no": 11}),
        (",a,b,c,d\na,0,1,1,0\nb,1,0,0,1\nc,1,1,0,1\n", {"yes": 7, "no": 4}),
        ("0,1,1,0,1\n1,0,0,1,1\n1,1,0,1,0\n", {"yes": 8}),
    ],
)
def test_the_question_of_two_modes_is_asked_once(server, text, nodes):
    assert "two_mode" in server.upload("table.csv", text)["problem"]["wanted"]
    assert facts(server.question(two_mode="true"))["Nodes"] == str(nodes["yes"])
    desk = server.question(two_mode="false")
    if "no" in nodes:
        assert facts(desk)["Nodes"] == str(nodes["no"])
    else:
        assert "two_mode" not in desk["problem"]["wanted"] and "Two kinds" not in desk["problem"]["message"]


def test_an_archives_files_and_a_files_graphs_and_relations_are_listed(server):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("advice.csv", "from,to,hours\na,b,1\nb,c,2\n")
        archive.writestr("binding.sif", "a pp b\nb pd c\nc pd d\n")
    assert server.upload("both.zip", packed.getvalue())["reading"]["outline"]["graphs"] == ["advice.csv", "binding.sif"]
    assert server.question(graph="advice.csv")["reading"]["outline"]["columns"] == ["from", "to", "hours"]
    assert server.question(graph="binding.sif")["reading"]["outline"]["relations"] == ["pp", "pd"]
    graph = "graph [ node [ id 0 ] node [ id 1 ] edge [ source 0 target 1 ] ]\n"
    assert server.upload("two.gml", 2 * graph)["problem"]["wanted"] == ["graph"]
    assert server.question(graph="2")["reading"]["outline"]["graphs"] == ["", ""]
