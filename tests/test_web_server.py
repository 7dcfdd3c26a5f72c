"""The web app's guards and limits, against servers that the tests start on loopback."""

import socket
import sqlite3
import subprocess
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from support import TOPOTYPE, Server


@pytest.fixture
def impatient(tmp_path):
    with Server(tmp_path / "class.db", "--idle-timeout=1") as server:
        yield server


def connect(server, sent=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(sent)
    return connection


def begin_upload(server, size):
    """An upload that the server is waiting for the body of."""
    connection = HTTPConnection("127.0.0.1", server.port)
    headers = {"Authorization": f"Bearer {server.token}", "Content-Length": str(size), "Expect": "100-continue"}
    connection.request("POST", "/desk/file?name=a", headers=headers)
    assert b"100 Continue" in connection.sock.recv(100)
    return connection


def test_guards(server):
    code = server.experiment()
    pages = ["", "/progress", "/results", "/export/moves.csv"]
    private = ["/", "/desk", "/desk/form", "/experiments", *(f"/experiments/{code}{page}" for page in pages)]
    changes = [("POST", path) for path in ["/experiments", "/desk/file", "/desk/lists", "/desk/work"]]
    changes += [("DELETE", "/desk/file"), ("DELETE", "/desk/work"), ("PUT", f"/experiments/{code}/players/1")]
    for method, path in [("GET", path) for path in [*private, "/reports/1", "/reports/1/table.csv"]] + changes:
        assert server.ask(method, path, token=False)[0] == 403
        assert server.ask(method, f"{path}?token={'0' * 32}", token=False)[0] == 403
    assert {server.ask("GET", path)[0] for path in private} == {200}
    assert server.ask("GET", f"/play/{code}", token=False)[0] == 200
    assert server.ask("GET", f"/play/{code}", Host="other.test")[0] == 403
    for origin in ("http://other.test", "null", "http://127.0.0.1:1"):
        assert server.ask("POST", "/experiments", {"title": "a"}, Origin=origin)[0] == 403
    assert server.ask("POST", "/experiments", {"title": "a" * 9000})[0] == 413
    assert server.ask("POST", "/desk/file?name=a", **{"Content-Length": "1000001"})[0] == 413
    assert server.ask("POST", "/desk/file?name=a", iter([b"1" * 1_000_001]))[0] == 413


def test_one_upload_is_taken_at_a_time(server):
    with closing(begin_upload(server, 8)) as slow:
        assert server.ask("POST", "/desk/file?name=b", b"1 2\n")[0] == 429
        slow.send(b"1 2\n2 3\n")
        assert slow.getresponse().status == 200


def test_a_slow_upload_may_take_its_time_but_not_stall(impatient):
    with closing(begin_upload(impatient, 30 * 4)) as slow:
        for _ in range(30):
            slow.send(b"1 2\n")
            time.sleep(0.05)
        assert slow.getresponse().status == 200
    with closing(begin_upload(impatient, 8)) as stalled:
        stalled.send(b"1 2\n")
        assert stalled.getresponse().status == 408
    assert impatient.upload("next", "1 2\n2 3\n")["reports"][0]["file"] == "next"


def test_a_silent_connection_is_closed_wherever_it_stops(impatient):
    request = b"GET /assets/app.css HTTP/1.1\r\nHost: localhost\r\n\r\n"
    move = b"POST /play/a HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
    with ExitStack() as stack:
        for connection in [stack.enter_context(connect(impatient, sent)) for sent in [b"", request[:9], request, move]]:
            while connection.recv(1 << 16):
                pass


def test_a_connection_that_takes_no_answers_gives_up_its_place(tmp_path):
    requests = b"GET /assets/app.css HTTP/1.1\r\nHost: localhost\r\n\r\n" * 2000
    with Server(tmp_path / "class.db", "--idle-timeout=1", "--max-connections=1") as server, connect(server, requests):
        assert server.ask("GET", "/desk")[0] == 200


def test_connections_are_bounded_and_idle_ones_make_room(tmp_path):
    server = Server(tmp_path / "class.db", "--idle-timeout=3600", "--max-connections=2")
    with server, closing(begin_upload(server, 4)) as busy, connect(server) as idle:
        assert server.ask("GET", "/desk")[0] == 200
        assert idle.recv(1) == b""
        busy.send(b"1 2\n")
        assert busy.getresponse().status == 200


def test_a_newer_database_or_a_foreign_file_is_refused_and_left_alone(server, tmp_path):
    server.kill()
    for path, sql in [(server.database, "PRAGMA user_version = 3"), (tmp_path / "other", "CREATE TABLE notes (text)")]:
        with closing(sqlite3.connect(path)) as database:
            database.execute(sql)
    (tmp_path / "text").write_text("1 2\n2 3\n")
    for name, complaint in [("class.db", "version 3"), ("other", "another program's"), ("text", "not a database")]:
        before = (tmp_path / name).read_bytes()
        done = subprocess.run([*TOPOTYPE, "serve", "--port=0", "--database", tmp_path / name], capture_output=True)
        assert (done.returncode, (tmp_path / name).read_bytes()) == (2, before)
        assert complaint in done.stderr.decode()
    server.database = tmp_path / "new.db"
    server.start()
