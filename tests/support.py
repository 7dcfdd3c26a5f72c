"""What several test files share."""

import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

EXAMPLES = Path(__file__).parent.parent / "examples"
TOPOTYPE = [os.environ["TOPOTYPE_BIN"]] if "TOPOTYPE_BIN" in os.environ else [sys.executable, "-m", "topotype"]
EXAMPLE = re.compile(r"^```(sh|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
MARKUP = "=1+<img src=x>&\"'"


def run_examples(name, page, tmp_path, monkeypatch):
    """Runs the `sh` and `python` examples in a page's text, in order."""
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    folders = [Path(TOPOTYPE[0]).parent, Path(sys.executable).parent, os.environ["PATH"]]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))
    names = {}
    for language, code in EXAMPLE.findall(page):
        if language == "python":
            exec(compile(code, name, "exec"), names)
        else:
            done = subprocess.run(["bash", "-euo", "pipefail", "-c", code], capture_output=True, text=True)
            assert done.returncode == 0, f"{code}\n{done.stderr}"


class Server:
    """`topotype serve` on a free port, by default of loopback. `within` is a command that runs it."""

    def __init__(self, database, *flags, within=()):
        self.database, self.port, self.flags, self.within = database, 0, flags, within

    def start(self):
        command = [*TOPOTYPE, "serve", "-q", f"--port={self.port}", "--max-upload=1", "--database", self.database]
        self.process = subprocess.Popen([*self.within, *command, *self.flags], stdout=subprocess.PIPE, text=True)
        self.link = self.process.stdout.readline().strip()
        self.port, self.token = urlsplit(self.link).port, self.link.split("token=")[1]
        self.base = self.link.split("/?")[0]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def ask(self, method, path, body=None, *, token=True, **headers):
        headers |= {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {self.token}"} if token else {})
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
        with connection.getresponse() as response:
            return response.status, response.read().decode()

    def experiment(self, practice=False, **design):
        return json.loads(
            self.ask("POST", "/experiments", {"title": MARKUP, "practice": practice, "design": design})[1]
        )

    def play(self, code, action, key="k" * 16, **details):
        status, scene = self.ask("POST", f"/play/{code}", {"key": key, "action": action, **details}, token=False)
        assert status == 200, scene
        return json.loads(scene)

    def work(self, path, body):
        """Starts work on a file, and returns what the page would show at its end."""
        status, desk = self.ask("POST", path, body)
        assert status == 200, desk
        while json.loads(desk)["work"]:
            desk = self.ask("GET", "/desk")[1]
        return json.loads(desk)

    def upload(self, name, content):
        desk = self.work(f"/desk/file?name={name}", content)
        self.file = desk["file"]["id"]
        return desk

    def question(self, question=None, options=None, **reading):
        request = {"file": self.file, "reading": reading, "question": question, "options": options or {}}
        return self.work("/desk/work", request)

    def table(self, code, name):
        return list(csv.DictReader(io.StringIO(self.ask("GET", f"/experiments/{code}/export/{name}.csv")[1])))


def join(page, name):
    """Joins the game on a player's page."""
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    at(page, walk=1, step=0)


def at(page, walk, step):
    """Waits for a player's page to reach this step."""
    page.locator(".counters", has_text=re.compile(rf"Network {walk} of \d+\s+Step {step} of")).wait_for()
