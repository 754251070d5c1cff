"""Programs under measurement, each in a process of its own. Linux only: it reads /proc."""

import contextlib
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

WIRED = [sys.executable, str(Path(__file__).with_name("wired.py"))]


class Wired:
    """A program that takes a line and answers with a time, as `wired.py` does."""

    def __init__(self, process: "subprocess.Popen[str]", port: int = 0) -> None:
        self.process, self.port = process, port

    def ask(self, line: str) -> float:
        assert self.process.stdin
        assert self.process.stdout
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()
        return float(self.process.stdout.readline())

    def edge(self, down: bool) -> float:
        if (seconds := self.ask(str(int(down)))) <= 0:
            raise SystemExit("An edge changed no LED.")
        return seconds

    @property
    def mebibytes(self) -> float:
        """With its children."""
        return sum(map(resident, [self.process.pid, *_children(self.process.pid)]))

    @property
    def cpu_seconds(self) -> float:
        ticks = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def _children(pid: int) -> Iterator[int]:
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                yield int(stat.parent.name)


def resident(pid: int) -> float:
    return (
        int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    )


@contextlib.contextmanager
def started(command: list[str], port: int = 0, **env: str) -> Iterator[Wired]:
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, text=True, env=os.environ | env
    ) as process:
        try:
            yield Wired(process, port)
        finally:
            process.kill()


@contextlib.contextmanager
def playing(
    settings: str = "", board: str = "", pages: bool = True, wait: float = 2, **env: str
) -> Iterator[Wired]:
    """`shutbox play` in its lobby. It will throw 3 and 3, on which flap 5 changes five LEDs."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        screen = "ssd1306" if "SCREEN" in env else "none"
        (config := Path(folder, "box.toml")).write_text(
            f'{settings}\n[board]\ndisplay = "{screen}"\n{board}'
        )
        options = ["--config", str(config), "--data", folder, "--dice", "3,3"]
        options += ["--http", str(port) if pages else "off"]
        with started([*WIRED, "play", *options], port, **env) as box:
            time.sleep(wait)
            yield box
