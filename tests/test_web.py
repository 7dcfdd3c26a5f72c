"""`topotype serve`: whole journeys in Chromium, and its guards, against servers that the tests start on loopback."""

import csv
import io
import json
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from support import EXAMPLES, MARKUP, TOPOTYPE, Server

SHORT = {"first_degree": 4, "last_degree": 5, "networks": 1, "steps": 2}
expect.set_options(timeout=30_000)


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "class.db")
    server.start()
    yield server
    server.kill()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a link as a new person. No script may fail, and no user's text may become markup."""
    pages, errors = [], []

    def visit(link, **device):
        pages.append(page := browser.new_page(**device))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: errors.append(line.text) if "Security Policy" in line.text else None)
        page.goto(link)
        return page

    yield visit
    assert not errors and not any(page.locator("img").count() for page in pages)
    for page in pages:
        page.close()


def join(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    at(page, walk=1, step=0)


def at(page, walk, step):
    expect(page.locator(".counters")).to_have_text(re.compile(rf"Network {walk} of \d+\s+Step {step} of"))


def test_a_teacher_sets_up_and_a_player_plays_by_keyboard_alone(server, visit):
    teacher = visit(server.link)
    assert server.token not in teacher.url
    expect(teacher.get_by_text("Walks for each player: 30")).to_be_visible()
    for label, value in {"Title": MARKUP, "Last mean degree": "3", "Networks a set": "1", "Steps": "2"}.items():
        teacher.get_by_label(label).fill(value)
    teacher.get_by_role("button", name="Set up").click()
    expect(teacher.get_by_role("alert")).to_contain_text("must be from 4 to 40, not 3")
    teacher.get_by_label("Last mean degree").fill("5")
    teacher.get_by_role("button", name="Set up").click()

    player = visit(server.base + teacher.locator("#invite").get_attribute("href"))
    join(player, MARKUP)
    for walk in (1, 2):
        for step in (0, 1):
            at(player, walk, step)
            player.keyboard.press("ArrowRight")
            player.keyboard.press("Enter")
        at(player, walk, 2)
        for key in ("Enter", "Tab", "Enter"):
            player.keyboard.press(key)
    expect(player.get_by_role("heading", name="You got")).to_be_visible()

    teacher.reload()
    expect(teacher.get_by_role("listitem")).to_have_text(f"{MARKUP} 2 of 2")
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="answers.csv").click()
    answers = list(csv.DictReader(io.StringIO(download.value.path().read_text())))
    assert [(row["name"], row["mean_degree"], row["answer"]) for row in answers] == [
        ("'" + MARKUP, degree, "random") for degree in "45"
    ]
    right = sum(row["truth"] == "random" for row in answers)
    expect(player.get_by_role("heading")).to_have_text(f"You got {right} of 2 right.")
    teacher.get_by_role("link", name="See the results").click()
    expect(teacher.get_by_role("heading", level=1)).to_contain_text(f"People were {50 * right}% right")
    expect(teacher.get_by_role("rowheader", name=f"1. {MARKUP}")).to_be_visible()


def test_a_double_click_a_reload_and_a_kill_neither_lose_nor_repeat_a_move(server, visit):
    code = server.experiment()
    player = visit(f"{server.base}/play/{code}")
    join(player, "Ada")
    player.locator("button.node").first.dblclick(delay=100)
    at(player, walk=1, step=1)
    neighbors = player.locator("button.node").count()
    player.reload()
    at(player, walk=1, step=1)
    assert player.locator("button.node").count() == neighbors
    server.kill()
    player.locator("button.back").click()
    expect(player.get_by_role("alert")).to_contain_text("Nothing is lost")
    server.start()
    at(player, walk=1, step=2)
    moves = server.table(code, "moves")
    assert [move["step"] for move in moves] == ["0", "1", "2"]
    assert moves[0]["node"] == moves[2]["node"] and moves[1]["degree"] == str(neighbors)
    assert moves[0]["time"] < moves[1]["time"] < moves[2]["time"]


def test_practice_on_a_phone_marks_at_once_and_reveals_the_network(server, visit):
    code = server.experiment(practice=True, **SHORT | {"steps": 1, "models": ["grid", "barabasi-albert"]})
    player = visit(f"{server.base}/play/{code}", viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    join(player, "Ada")
    player.locator("button.node").first.tap()
    player.get_by_role("button", name="spatial").tap()
    expect(player.locator("#picture .panels svg")).to_be_visible()
    spatial = server.table(code, "answers")[0]["truth"] == "spatial"
    expect(player.locator("#mark")).to_have_text("Right: it was spatial." if spatial else "No: it was scale free.")
    assert player.evaluate("document.documentElement.scrollWidth") <= 360
    player.get_by_role("button", name="Go on").tap()
    at(player, walk=2, step=0)


def test_a_file_gets_its_report_and_an_ambiguous_one_a_question(server, visit, tmp_path):
    page = visit(server.link)
    page.locator("#file").set_input_files(EXAMPLES / "karate.txt")
    page.get_by_role("link", name="Open the report").click()
    verdict = subprocess.run([*TOPOTYPE, "identify", "--json", EXAMPLES / "karate.txt"], capture_output=True).stdout
    expect(page.get_by_role("heading", level=1)).to_contain_text(json.loads(verdict)["headline"][:20])

    page.go_back()
    nodes = " ".join(f'node [ id {node} label "<img src=x>{node}" ]' for node in range(3))
    graph = f"graph [ {nodes} edge [ source 0 target 1 ] edge [ source 1 target 2 ] ]\n"
    page.locator("#file").set_input_files({"name": "<img>.gml", "mimeType": "text/plain", "buffer": 2 * graph.encode()})
    expect(page.get_by_role("alert")).to_contain_text("2 graphs")
    page.get_by_label("Which graph?").fill("2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Open the report on <img>.gml")).to_be_visible()

    (tmp_path / "large.txt").write_text("1 2\n" * 300_000)
    page.locator("#file").set_input_files(tmp_path / "large.txt")
    expect(page.get_by_role("alert")).to_contain_text("over 1 MB")


def test_a_dropped_file_can_be_stopped_and_another_then_analysed(server, visit):
    page = visit(server.link)

    def drop(name, text):
        carry = "([name, text]) => { const t = new DataTransfer(); t.items.add(new File([text], name)); return t; }"
        page.dispatch_event("h1", "drop", {"dataTransfer": page.evaluate_handle(carry, [name, text])})

    # Progress is withheld until Stop is heard, so the button is there to press however fast the machine is.
    held = []
    page.route("**/uploads/*", lambda route: held.append(route) if route.request.method == "GET" else route.continue_())
    with page.expect_request(lambda request: request.method == "GET" and "/uploads/" in request.url):
        drop("slow.txt", "".join(f"{node} {node * node % 70_001}\n" for node in range(70_000)))
    with page.expect_response(lambda response: response.request.method == "DELETE") as stopped:
        page.get_by_role("button", name="Stop").click()
    assert stopped.value.ok
    held.pop().fulfill(json={"state": "failed", "message": "interrupted", "options": []})
    page.unroute("**/uploads/*")
    expect(page.get_by_role("alert")).to_have_text("Stopped.")
    while json.loads(server.ask("GET", urlsplit(stopped.value.url).path)[1])["state"] == "running":
        pass
    drop("pair.txt", "a b\nb c\n")
    expect(page.get_by_role("link", name="Open the report on pair.txt")).to_be_visible()


def test_players_are_told_only_what_they_see_and_a_request_sent_twice_counts_once(server):
    code = server.experiment(**SHORT)
    scene = server.play(code, "join", name="Ada")
    assert server.play(code, "join", name="Bob") == scene
    assert server.play(code, "answer", walk=1, answer="random") == scene
    while scene["phase"] == "walk":
        assert set(scene) == {"phase", "name", "walk", "step", "neighbors", "back"}
        place = {"walk": scene["walk"], "step": scene["step"], "neighbor": 0, "answer": "scale-free"}
        action = "move" if scene["step"] < 2 else "answer"
        scene = server.play(code, action, **place)
        assert server.play(code, action, **place | {"answer": "random"}) == scene
    assert [row["answer"] for row in server.table(code, "answers")] == ["scale-free"] * 2
    assert len(server.table(code, "moves")) == 6


def test_a_neighbours_place_on_the_screen_tells_nothing_of_its_number(server):
    code = server.experiment(steps=200, models=["barabasi-albert", "random-gnm"], first_degree=8)
    server.play(code, "join", name="Ada")
    for step in range(200):
        server.play(code, "move", walk=1, step=step, neighbor=0)
    # Always taking the smallest number would end between two nodes.
    assert len({move["node"] for move in server.table(code, "moves")}) > 40


def test_guards(server):
    code = server.experiment()
    private = ["/", f"/experiments/{code}", f"/experiments/{code}/results", f"/experiments/{code}/export/moves.csv"]
    for method, path in [("GET", path) for path in [*private, "/uploads/1"]] + [("POST", "/experiments")]:
        assert server.ask(method, path, token=False)[0] == 403
        assert server.ask(method, f"{path}?token={'0' * 32}", token=False)[0] == 403
    assert server.ask("POST", "/uploads?name=a", token=False)[0] == 403
    assert [server.ask("GET", path)[0] for path in private] == [200] * 4
    assert server.ask("GET", f"/play/{code}", token=False)[0] == 200
    assert server.ask("GET", f"/play/{code}", Host="other.test")[0] == 403
    for origin in ("http://other.test", "null", "http://127.0.0.1:1"):
        assert server.ask("POST", "/experiments", {"title": "a"}, Origin=origin)[0] == 403
    assert server.ask("POST", "/experiments", {"title": "a" * 9000})[0] == 413
    assert server.ask("POST", "/uploads?name=a", b"1" * 1_000_001)[0] == 413
    for design in ({"nodes": 10**18}, {"steps": 0}, {"models": ["random-gnp"]}, {"models": ["mixture", "grid"]}):
        assert server.ask("POST", "/experiments", {"title": "a", "design": design})[0] == 400


def test_one_upload_is_taken_at_a_time(server):
    slow = HTTPConnection("127.0.0.1", server.port)
    headers = {"Authorization": f"Bearer {server.token}", "Content-Length": "8", "Expect": "100-continue"}
    slow.request("POST", "/uploads?name=a", headers=headers)
    assert b"100 Continue" in slow.sock.recv(100)
    assert server.ask("POST", "/uploads?name=b", b"1 2\n")[0] == 429
    slow.send(b"1 2\n2 3\n")
    assert slow.getresponse().status == 200


def test_a_newer_database_or_a_foreign_file_is_refused_and_left_alone(server, tmp_path):
    server.kill()
    for path, sql in [(server.database, "PRAGMA user_version = 2"), (tmp_path / "other", "CREATE TABLE notes (text)")]:
        with closing(sqlite3.connect(path)) as database:
            database.execute(sql)
    (tmp_path / "text").write_text("1 2\n2 3\n")
    for name, complaint in [("class.db", "version 2"), ("other", "another program's"), ("text", "not a database")]:
        before = (tmp_path / name).read_bytes()
        done = subprocess.run([*TOPOTYPE, "serve", "--port=0", "--database", tmp_path / name], capture_output=True)
        assert (done.returncode, (tmp_path / name).read_bytes()) == (2, before)
        assert complaint in done.stderr.decode()
    server.database = tmp_path / "new.db"
    server.start()
