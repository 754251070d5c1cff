"""A Mosquitto of our own, on loopback."""

import getpass
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

from shutbox.errors import Failure

OPEN = "listener {port} 127.0.0.1\nallow_anonymous true\nset_tcp_nodelay true\n"


def mosquitto() -> str | None:
    return shutil.which("mosquitto", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Broker:
    def __init__(self, folder: Path, settings: str = OPEN) -> None:
        self.port, self._file = free_port(), folder / "mosquitto.conf"
        self.url = f"mqtt://127.0.0.1:{self.port}"
        # Started by root, it would else become a user who cannot read the folder.
        self._file.write_text(f"user {getpass.getuser()}\n{settings.format(port=self.port)}")
        self.start()

    def start(self) -> None:
        if not (program := mosquitto()):
            raise Failure("The league needs Mosquitto.\nInstall it: `sudo apt install mosquitto`.")
        with (log := self._file.with_suffix(".log")).open("ab") as errors:
            self._process = subprocess.Popen([program, "-c", str(self._file)], stderr=errors)
        while self._process.poll() is None:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", self.port)):
                    return
            time.sleep(0.02)
        raise Failure(f"Mosquitto did not start:\n{log.read_text()}")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
