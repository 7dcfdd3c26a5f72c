"""The experimenter's pages: setting up, the projector and the results."""

import csv
import gzip
import io
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from support import MARKUP, Server

TEN_WALKS = {"first_degree": 4, "last_degree": 5, "networks": 5, "steps": 1}


def query(server, sql):
    with closing(sqlite3.connect(server.database)) as database, database:
        return database.execute(sql).fetchall()


def play(server, code, name, marks):
    """A new player gives right and wrong answers as in `marks`, in walks of one step."""
    key = f"{name:_<16}"
    server.play(code, "join", key, name=name)
    for walk, right in enumerate(marks, 1):
        server.play(code, "move", key, walk=walk, step=0, neighbor=0)
        [(truth,)] = query(server, "SELECT truth FROM walks ORDER BY id DESC LIMIT 1")
        server.play(
            code, "answer", key, walk=walk, answer=truth if right else {"random": "scale-free"}.get(truth, "random")
        )


def results(server, code):
    server.table(code, "accuracy")
    return " ".join(re.sub("<.*?>", " ", server.ask("GET", f"/experiments/{code}/results")[1]).split())


def test_a_teacher_sets_up_follows_the_class_leaves_a_player_out_and_signs_out(server, visit):
    teacher = visit(server.link, viewport={"width": 1024, "height": 600})
    assert server.token not in teacher.url
    teacher.get_by_role("link", name="Experiments").click()
    expect(teacher.get_by_text("Walks for each player: 30")).to_be_visible()
    expect(teacher.get_by_text("25 to 1,000")).to_be_visible()
    assert teacher.locator("[value=scale-free-static]").count() == 1
    assert teacher.locator("[value=scale-free-distance]").count() == 0
    settings = {"Title": MARKUP, "Nodes": "1e30", "Last mean degree": "5", "Walks at each": "5", "Steps": "1"}
    for label, value in settings.items():
        teacher.get_by_role("textbox" if label == "Title" else "spinbutton", name=label).fill(value)
    teacher.get_by_role("button", name="Set up").click()
    expect(teacher.get_by_role("alert")).to_have_text("“Nodes” must be a whole number from 25 to 1,000.")
    teacher.get_by_role("spinbutton", name="Nodes").fill("100")
    teacher.get_by_role("button", name="Set up").click()
    expect(teacher.get_by_text("Nobody has joined yet")).to_be_visible()

    code = teacher.locator("#invite").get_attribute("href").split("/")[-1]
    for name, wrong in [("Ada", 2), ("Bo", 2), ("Cy", 1)]:
        play(server, code, name, [walk >= wrong for walk in range(10)])
    play(server, code, MARKUP, [False])
    for number in range(26):
        play(server, code, f"Idle {number}", [])
    expect(teacher.get_by_text("30 joined, 3 finished")).to_be_visible()
    expect(teacher.get_by_role("listitem").nth(3)).to_have_text(f"{MARKUP} 1 of 10")
    expect(teacher.get_by_role("listitem").last).to_be_in_viewport(ratio=1)

    teacher.get_by_role("link", name="See the results").click()
    expect(teacher.get_by_role("heading", level=1)).to_have_text("People were 81% right.")
    leaver = teacher.locator("#players tr", has_text=f"4. {MARKUP}")
    expect(leaver).to_contain_text("1 of 10")
    leaver.get_by_role("button", name="Leave out").click()
    expect(teacher.get_by_role("heading", level=1)).to_have_text("People were 83% right.")
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="answers.csv").click()
    answers = list(csv.DictReader(io.StringIO(download.value.path().read_text())))
    assert [row["name"] for row in answers if row["left_out"] == "true"] == ["'" + MARKUP] and len(answers) == 31
    with teacher.expect_download() as download:
        teacher.get_by_role("button", name="Save SVG").first.click()
    assert "people" in download.value.path().read_text()
    leaver.get_by_role("button", name="Count again").click()
    expect(teacher.get_by_role("heading", level=1)).to_have_text("People were 81% right.")
    teacher.get_by_role("link", name="Back to the experiment").click()
    expect(teacher.locator("#invite")).to_be_visible()

    teacher.get_by_role("button", name="Sign out").click()
    expect(teacher.get_by_role("heading")).to_have_text("You are signed out")
    teacher.goto(f"{server.base}/experiments/{code}/results")
    expect(teacher.locator("main")).to_contain_text("This is for the experimenter")


def test_the_exports_weigh_by_answers_and_give_each_networks_own_mean_degree(server):
    code = server.experiment(**TEN_WALKS)
    marks = {"Ada": [1] * 8 + [0] * 2, "Bo": [1, 0] * 3, "Cy": [0]}
    for name, own in marks.items():
        play(server, code, name, own)
    shares, counts = [np.mean(own) for own in marks.values()], [len(own) for own in marks.values()]
    overall = server.table(code, "accuracy")[-1]
    assert float(overall["people"]) == pytest.approx(np.average(shares, weights=counts))
    assert float(overall["people_std"]) == pytest.approx(np.sqrt(np.cov(shares, aweights=counts)))
    assert [int(row["answers"]) for row in server.table(code, "players") if row["mean_degree"] == "all"] == counts
    stored = query(server, "SELECT length(edges) / 2.0 / nodes FROM walks JOIN answers ON walk = id ORDER BY id")
    assert [float(row["real_mean_degree"]) for row in server.table(code, "answers")] == [real for (real,) in stored]

    server.ask("PUT", f"/experiments/{code}/players/1", {"left_out": True})
    server.kill()
    server.start()
    assert float(server.table(code, "accuracy")[-1]["people"]) == pytest.approx(3 / 7)


@pytest.mark.parametrize("mapped", [True, False])
def test_people_are_set_beside_agents_that_saw_what_they_saw(server, mapped):
    code = server.experiment(**TEN_WALKS | {"last_degree": 4}, map=mapped)
    play(server, code, "Ada", [True] * 5)
    overall = server.table(code, "accuracy")[-1]
    paper, ours = (f"{float(overall[f'{agent}_agent_on_path']):.0%}" for agent in ["paper", "our"])
    beside = f" and topotype&#39;s agent was {ours} right" if mapped else ""
    assert f"Shown the same walks, the paper&#39;s agent was {paper} right{beside}." in results(server, code)


@pytest.mark.parametrize(
    ("design", "reason"),
    [
        ({"models": ["random-gnp", "scale-free-distance"]}, "makes no scale free networks"),
        ({"first_degree": 30, "last_degree": 30}, "the mean degrees that suit it are 2 to 14"),
        ({"models": ["random-gnp", "grid"], "map": False}, "need the map"),
        ({"models": ["random-gnp"]}, "two types"),
        ({"models": ["mixture", "grid"]}, "no one type"),
        ({"last_degree": 3}, "at least the first"),
        ({"nodes": 10**18}, "from 25 to 1,000"),
        *(({"steps": steps}, "from 1 to 200") for steps in [0, -1, 1.5, None]),
    ],
)
def test_a_design_whose_answers_could_not_be_trusted_is_refused(server, design, reason):
    status, message = server.ask("POST", "/experiments", {"title": "a", "design": design})
    assert status == 400 and reason in message


def test_slow_results_show_their_progress(server):
    slow = {"nodes": 1000, "first_degree": 39, "last_degree": 40, "networks": 1, "steps": 1}
    code = server.experiment(**slow, models=["girg", "geometric", "random-gnp"])
    server.play(code, "join", name="Ada")
    for walk in (1, 2):
        server.play(code, "move", walk=walk, step=0, neighbor=0)
        server.play(code, "answer", walk=walk, answer="random")
    page = server.ask("GET", f"/experiments/{code}/results")[1]
    assert re.search(r"Step \d of 3", page) and 'http-equiv="refresh"' in page


def test_an_answer_is_scored_once(server):
    code = server.experiment(**TEN_WALKS)
    play(server, code, "Ada", [True])
    first = server.table(code, "answers")
    # Scoring it again would now fail.
    query(server, "UPDATE walks SET model = 'unreadable' WHERE number = 0")
    play(server, code, "Bo", [False])
    assert server.table(code, "answers")[:-1] == first


def test_the_first_releases_database_is_migrated_and_its_flaws_are_named(tmp_path):
    released = Path(__file__).parent / "released"
    (tmp_path / "class.db").write_bytes(gzip.decompress((released / "class.db.gz").read_bytes()))
    code, server = json.loads((released / "class.json").read_text())["code"], Server(tmp_path / "class.db")
    tables = ["walks", "moves", "answers", "(SELECT id, experiment, key, name FROM players)"]
    before = [query(server, f"SELECT * FROM {table}") for table in tables]
    for _ in range(2):
        with server:
            assert server.play(code, "look", key="Halfway" * 4)["map"] is None
            assert "makes no scale free networks with 10 nodes" in results(server, code)
            assert server.ask("PUT", f"/experiments/{code}/players/2", {"left_out": True})[0] == 200
    assert query(server, "PRAGMA user_version") == [(2,)]
    assert [query(server, f"SELECT * FROM {table}") for table in tables] == before
