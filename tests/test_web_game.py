"""A player's page, in Chromium, and what the server tells it."""

import re
import sqlite3
from contextlib import closing

import networkx as nx
import numpy as np
import pytest
from playwright.sync_api import expect

from support import at, join

SHORT = {"first_degree": 4, "last_degree": 5, "networks": 1, "steps": 2}
PHONE = {"has_touch": True, "is_mobile": True}


def test_a_game_is_played_by_the_arrow_keys_and_enter_alone(server, visit):
    code = server.experiment(**SHORT)
    player = visit(f"{server.base}/play/{code}")
    join(player, "Ada")
    for walk, arrows in [(1, 1), (2, 2)]:
        for step in (0, 1):
            at(player, walk, step)
            player.mouse.click(2, 300)
            player.keyboard.press("ArrowRight")
            player.keyboard.press("Enter")
        at(player, walk, 2)
        # One Enter too many answers nothing.
        for key in ["Enter", *["ArrowRight"] * arrows, "Enter"]:
            player.keyboard.press(key)
    player.get_by_role("heading", name="You got").wait_for()
    answers = server.table(code, "answers")
    assert [row["answer"] for row in answers] == ["random", "scale-free"]
    right = sum(row["right"] == "true" for row in answers)
    expect(player.get_by_role("heading")).to_have_text(f"You got {right} of 2 right.")


def test_a_double_click_a_reload_and_a_kill_neither_lose_nor_repeat_a_move(server, visit):
    code = server.experiment()
    player = visit(f"{server.base}/play/{code}")
    join(player, "Ada")
    # The second click lands on the next scene's neighbour.
    player.evaluate("""async () => {
        const [first, second] = [1, 2].map((detail) => new MouseEvent("click", { detail, bubbles: true }));
        const press = (click) => {
            document.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "mouse" }));
            document.querySelector("button.node").dispatchEvent(click);
        };
        press(first);
        while (!document.querySelector("button.back")) await new Promise((go) => setTimeout(go, 5));
        press(second);
    }""")
    expect(player.locator("#game")).to_have_attribute("aria-busy", "false")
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


def test_quick_taps_on_one_spot_all_count(server, visit):
    # With four neighbours everywhere, the one straight ahead is always in the same place.
    code = server.experiment(models=["ring-lattice", "random-gnp"], last_degree=4)
    player = visit(f"{server.base}/play/{code}", viewport={"width": 390, "height": 700}, **PHONE)
    ring = {"phase": "walk", "name": "Ada", "walk": 1, "neighbors": 4, "back": 0, "map": None}
    taps = []

    def answer(route):
        taps.append(route.request.post_data_json["action"])
        route.fulfill(json=ring | {"step": taps.count("move")})

    player.get_by_label("Your name").wait_for()
    player.route(f"**/play/{code}", answer)
    join(player, "Ada")
    box = player.locator("button.node:focus").bounding_box()
    for step in range(1, 7):
        player.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        player.wait_for_function("step => document.querySelector('#steps').value === step", arg=step)


@pytest.mark.parametrize("screen", [(360, 640), (667, 320)], ids=["upright", "sideways"])
def test_practice_fits_a_phone_and_its_hints_can_be_read_again(server, visit, screen):
    code = server.experiment(practice=True, **SHORT | {"steps": 1, "models": ["grid", "barabasi-albert"]})
    player = visit(f"{server.base}/play/{code}", viewport=dict(zip(["width", "height"], screen, strict=True)), **PHONE)

    def on_screen(*parts):
        for part in parts:
            expect(player.locator(part)).to_be_in_viewport(ratio=0.99)
        assert player.evaluate("document.documentElement.scrollWidth") <= screen[0]

    join(player, "Ada")
    on_screen("#walk-count", "#step-count", "#stage")
    player.locator("button.node").first.tap()
    on_screen("#step-count", "#question")
    player.get_by_text("What to look for").tap()
    expect(player.locator(".hints").get_by_text("a few hubs")).to_be_visible()
    player.get_by_text("What to look for").tap()
    player.get_by_role("button", name="spatial").tap()
    on_screen("#mark", "#picture .panels svg", "#next")
    spatial = server.table(code, "answers")[0]["truth"] == "spatial"
    expect(player.locator("#mark")).to_have_text("Right: it was spatial." if spatial else "No: it was scale free.")
    player.get_by_role("button", name="Go on").tap()
    at(player, walk=2, step=0)


def test_a_link_retyped_in_capitals_keeps_the_players_place(server, visit):
    code = server.experiment()
    player = visit(f"{server.base}/play/{code}")
    join(player, "Ada")
    player.keyboard.press("Enter")
    for path in [f"/play/{code}", f"/play/{code.upper()}", f"/PLAY/{code.upper()}/"]:
        at(player, walk=1, step=1)
        player.goto(server.base + path)
    at(player, walk=1, step=1)
    expect(player.locator("#map .route")).to_have_attribute("d", re.compile(r"M[^L]+L[^L]+$"))


def test_a_game_goes_on_where_storage_is_blocked(server, visit):
    blocked = (
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })"
    )
    player = visit(f"{server.base}/play/{server.experiment()}", script=blocked)
    join(player, "Ada")
    expect(player.get_by_text("keep this tab open")).to_be_visible()
    player.keyboard.press("Enter")
    at(player, walk=1, step=1)
    player.reload()
    at(player, walk=1, step=1)


def test_the_map_is_what_our_agent_knows_of_the_path_and_no_more(server):
    code = server.experiment(models=["planted-partition", "grid"], first_degree=6, last_degree=6)
    scene = server.play(code, "join", name="Ada")
    for step in range(15):
        before = scene["map"]
        scene = server.play(code, "move", walk=1, step=step, neighbor=step % scene["neighbors"])
        assert scene["map"]["path"] == [*before["path"], before["shown"][step % len(before["shown"])]]
        assert scene["map"]["known"] == 1 + np.max(before["edges"])
    with closing(sqlite3.connect(server.database)) as database:
        [(edges,)] = database.execute("SELECT edges FROM walks")
    whole = nx.Graph(np.frombuffer(edges, "<u2").reshape(-1, 2).tolist())
    path = [int(move["node"]) for move in server.table(code, "moves")]
    known, shown = nx.Graph(whole.edges(path)), nx.Graph(scene["map"]["edges"])
    for graph, nodes in [(known, path), (shown, scene["map"]["path"])]:
        nx.set_node_attributes(graph, {node: step for step, node in enumerate(nodes)}, "step")
    assert nx.vf2pp_is_isomorphic(known, shown, node_label="step", default_label=-1)
    # Nodes are numbered as they appear, which says nothing of their true numbers.
    assert list(dict.fromkeys(np.ravel(scene["map"]["edges"]))) == list(range(len(shown)))


def test_players_are_told_only_what_they_see_and_a_request_sent_twice_counts_once(server):
    code = server.experiment(**SHORT, map=False)
    scene = server.play(code, "join", name="Ada")
    assert server.play(code, "join", name="Bob") == scene
    assert server.play(code, "answer", walk=1, answer="random") == scene
    while scene["phase"] == "walk":
        assert set(scene) == {"phase", "name", "walk", "step", "neighbors", "back", "map"} and scene["map"] is None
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
