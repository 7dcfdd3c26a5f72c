"""The web app in other surroundings: Firefox, a class on another machine, and a full disk.

The machines and the disk are namespaces that the tests make for themselves, so nothing outside them is touched.
"""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from playwright.sync_api import expect

from support import EXAMPLES, Server, at, join


def lacking(what):
    """Skips a test on a machine that cannot run it. In CI, every test must run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this test needs {what}")


def run(command, script):
    done = subprocess.run([*command, "sh", "-ec", script], capture_output=True, text=True)
    if done.returncode != 0:
        lacking(f"the right to run `{script}` in a namespace: {done.stderr}")


@contextmanager
def namespace(kind, within=()):
    """A new namespace for mounts or the network, as the process that holds it and the command that enters it."""
    if not all(map(shutil.which, ["unshare", "nsenter", "ip"])):
        lacking("Linux's unshare, nsenter and ip")
    unshare = [*within, "unshare", kind, *([] if within else ["--user", "--map-root-user"])]
    run(unshare, "true")
    with subprocess.Popen([*unshare, "cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as holder:
        # The echo shows that it is inside.
        holder.stdin.write(b"\n")
        holder.stdout.readline()
        yield holder.pid, ["nsenter", f"--target={holder.pid}", "--user", "--preserve-credentials", kind]


def test_a_class_reaches_the_server_from_another_machine(playwright, tmp_path):
    with ExitStack() as stack:
        _, teachers = stack.enter_context(namespace("--net"))
        pid, students = stack.enter_context(namespace("--net", within=teachers))
        run(teachers, f"ip link add name cable type veth peer name cable netns {pid}")
        for machine, address in [(teachers, "10.0.0.1"), (students, "10.0.0.2")]:
            run(machine, f"ip address add {address}/24 dev cable; ip link set cable up; ip link set lo up")
        server = stack.enter_context(Server(tmp_path / "class.db", "--host=10.0.0.1", within=teachers))
        chromium = tmp_path / "chromium"
        chromium.write_text(f'#!/bin/sh\nexec {shlex.join(students)} chromium "$@"\n')
        chromium.chmod(0o755)
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        stack.callback(browser.close)

        teacher = browser.new_page()
        teacher.goto(server.link)
        teacher.get_by_role("link", name="Experiments").click()
        for label, value in {"Last mean degree": "4", "Walks at each": "1", "Steps": "1"}.items():
            teacher.get_by_role("spinbutton", name=label).fill(value)
        teacher.get_by_role("button", name="Set up").click()
        link = teacher.locator("#invite").inner_text()
        assert link.startswith(f"10.0.0.1:{server.port}/play/") and teacher.locator(".caution:visible").count() == 0
        players = {name: browser.new_page() for name in ["Ada", "Bo"]}
        for name, player in players.items():
            player.goto(f"http://{link}")
            assert not player.evaluate("isSecureContext")
            join(player, name)
        for player in players.values():
            player.locator("button.node").first.click()
            player.get_by_role("button", name="random").click()
        expect(teacher.get_by_text("2 joined, 2 finished")).to_be_visible()
        assert players["Ada"].goto(teacher.url).status == 403


def test_a_full_disk_pauses_the_game_and_loses_nothing(visit, tmp_path):
    with namespace("--mount") as (pid, within):
        run(within, f"mount -t tmpfs -o size=2m disk {shlex.quote(str(tmp_path))}")
        filler = Path(f"/proc/{pid}/root{tmp_path}/filler")
        with Server(tmp_path / "class.db", within=within) as server:
            code = server.experiment()
            teacher, player = visit(server.link), visit(f"{server.base}/play/{code}")
            teacher.goto(f"{server.base}/experiments/{code}")
            join(player, "Ada")
            # SQLite would otherwise go on for a while in the room that its log already has.
            empty_log = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute('PRAGMA wal_checkpoint(TRUNCATE)')"
            while filler.with_name("class.db-wal").stat().st_size > 0:
                subprocess.run([*within, sys.executable, "-c", empty_log, server.database], check=True)
            with pytest.raises(OSError, match="No space"):
                filler.write_bytes(bytes(3 << 20))
            player.keyboard.press("Enter")
            expect(player.get_by_role("alert")).to_contain_text("disk is full")
            expect(teacher.locator("#problem")).to_contain_text("disk is full")
            assert len(server.table(code, "moves")) == 1
            assert server.upload("karate.txt", (EXAMPLES / "karate.txt").read_bytes())["reports"]

            filler.unlink()
            at(player, walk=1, step=1)
            expect(teacher.locator("#problem")).to_be_hidden()
            server.kill()
            server.start()
            assert [move["step"] for move in server.table(code, "moves")] == ["0", "1"]


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or lacking("Firefox")
    driver = Marionette(bin=program, port=0, headless=True, gecko_log=str(tmp_path / "firefox.log"))
    driver.start_session()
    driver.timeout.implicit = 30
    yield driver
    driver.cleanup()


def test_firefox_analyses_a_file_and_runs_an_experiment(server, firefox):
    def find(text, tag="*"):
        """Waits for an element with this text, that is not hidden."""
        return firefox.find_element("xpath", f'//{tag}[contains(text(), "{text}")][not(ancestor-or-self::*[@hidden])]')

    def press(*keys):
        actions = firefox.actions.sequence("key", "keyboard")
        for key in keys:
            actions.key_down(key).key_up(key)
        actions.perform()

    firefox.navigate(server.link)
    firefox.find_element("id", "file").send_keys(str(EXAMPLES / "les-miserables.csv"))
    find("Open the report").click()
    find("Methods", "h2")
    firefox.go_back()
    find("254", "dd")
    find("Open the report")
    find("no weights", "option").click()
    find("Ignored", "p")

    code = server.experiment(practice=True, last_degree=4, networks=1, steps=2)
    firefox.navigate(f"{server.base}/play/{code}")
    find("Start walking")
    firefox.find_element("id", "name").send_keys("Ada" + Keys.ENTER)
    find("Step 0 of")
    firefox.find_element("css selector", "button.node").click()
    find("Step 1 of")
    firefox.refresh()
    find("Step 1 of")
    assert firefox.find_element("css selector", "#map .edges").rect["width"] > 20
    press(Keys.ARROW_RIGHT, Keys.ENTER)
    find("Step 2 of")
    press(Keys.ARROW_RIGHT, Keys.ENTER)
    find("it was", "h1")
    find("Go on").click()
    right = find("You got").text == "You got 1 of 1 right."
    firefox.navigate(f"{server.base}/experiments/{code}")
    find("1 joined, 1 finished")
    find("See the results").click()
    find(f"People were {100 * right}% right")
    find("Sign out").click()
    find("You are signed out", "h1")
