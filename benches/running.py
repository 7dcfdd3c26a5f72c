"""What the benchmarks share: the release build of the command, and a folder to run it in."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

COMMAND = str(Path(__file__).resolve().parent.parent / "target" / "release" / "topotype")


def command(line: str) -> None:
    subprocess.run([COMMAND, *line.split(), "--quiet"], check=True, stdout=subprocess.DEVNULL)


@contextmanager
def scratch_folder() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        yield


@contextmanager
def server() -> Iterator[tuple[int, str]]:
    """`topotype serve` on loopback, as its port and its token."""
    with subprocess.Popen([COMMAND, "serve", "--quiet", "--port=0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            link = urlsplit(process.stdout.readline().strip())
            assert link.port
            yield link.port, link.query.removeprefix("token=")
        finally:
            process.kill()
