"""How long a class of 100 waits for its moves, idle and while an upload is being analysed.

    cargo build --release && python benches/classroom.py

It starts `topotype serve` on loopback. Each player moves about four times a second, faster than anyone can click;
in the bursts, all 100 move at the same instant. It exits 1 if 1% of the moves in any phase take over 50 ms.
"""

import asyncio
import json
import random
import sys
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from running import command, scratch_folder, server

PLAYERS = 100
TURNS = 20
PAUSE = 0.25
LIMIT = 0.050


class Client:
    """One kept-alive connection, as a browser holds."""

    def __init__(self, streams: tuple[asyncio.StreamReader, asyncio.StreamWriter], token: str) -> None:
        self.reader, self.writer = streams
        self.headers = f"Host: localhost\r\nAuthorization: Bearer {token}\r\nContent-Type: application/json"

    async def ask(self, method: str, path: str, content: object = None) -> Any:
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\n{self.headers}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        reply = await self.reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        if not head.startswith(b"http/1.1 200"):
            raise RuntimeError(reply.decode())
        return json.loads(reply)


async def play(connect: Callable[[], Awaitable[Client]], code: str, burst: bool) -> list[float]:
    """Every wait of one class."""
    waits: list[float] = []

    async def turn(client: Client, scene: dict[str, Any], key: str) -> None:
        choice = {"neighbor": random.randrange(scene["neighbors"]), "answer": "random"}
        action = {"key": key, "action": "move" if scene["step"] < 15 else "answer", **choice}
        action |= {"walk": scene["walk"], "step": scene["step"]}
        began = time.perf_counter()
        scene |= await client.ask("POST", f"/play/{code}", action)
        waits.append(time.perf_counter() - began)

    async def alone(client: Client, scene: dict[str, Any], key: str) -> None:
        for _ in range(TURNS):
            await asyncio.sleep(random.uniform(0, 2 * PAUSE))
            await turn(client, scene, key)

    players = []
    for number in range(PLAYERS):
        client, key = await connect(), random.randbytes(16).hex()
        scene = await client.ask("POST", f"/play/{code}", {"key": key, "action": "join", "name": f"Player {number}"})
        players.append((client, scene, key))
    for _ in range(TURNS if burst else 1):
        await asyncio.gather(*((turn if burst else alone)(*player) for player in players))
        await asyncio.sleep(PAUSE)
    for client, _, _ in players:
        client.writer.close()
    return sorted(waits)


async def keep_analysing(client: Client, network: bytes) -> None:
    while True:
        desk = await client.ask("POST", "/desk/file?name=network.txt", network)
        while desk["work"]:
            desk = await client.ask("GET", "/desk", b"")
        if desk["problem"]:
            raise RuntimeError(desk["problem"])


async def measure(port: int, token: str, network: bytes) -> bool:
    async def connect() -> Client:
        return Client(await asyncio.open_connection("127.0.0.1", port), token)

    passed = True
    code = await (await connect()).ask("POST", "/experiments", {"title": "Benchmark"})
    print(f"{'':22}  moves  median     99%    most")
    for state in ("idle", "analysing"):
        work = keep_analysing(await connect(), network) if state == "analysing" else asyncio.sleep(0)
        background = asyncio.create_task(work)
        for burst in (False, True):
            waits = await play(connect, code, burst)
            figures = [waits[int(share * (len(waits) - 1))] for share in (0.5, 0.99, 1)]
            name = f"{state}, {'bursts' if burst else 'steady'}"
            print(f"{name:22}  {len(waits):5}", *(f"{1000 * wait:4.1f} ms" for wait in figures))
            passed &= figures[1] <= LIMIT
        if not background.cancel():
            background.result()
    return passed


def main() -> int:
    with scratch_folder(), server() as (port, token):
        command("generate barabasi-albert --nodes 200000 --links 5 --seed 1 -o network.txt")
        return 0 if asyncio.run(measure(port, token, Path("network.txt").read_bytes())) else 1


if __name__ == "__main__":
    sys.exit(main())
