"""A Mosquitto of our own, on loopback."""

import getpass
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

from tools.ports import free_port

from shutbox.errors import Failure

OPEN = "listener {port} 127.0.0.1\nallow_anonymous true\nset_tcp_nodelay true\n"
# Where Debian, Homebrew and Windows' installer put it.
OFF_PATH = "/usr/sbin", "/opt/homebrew/sbin", "/usr/local/sbin", "/Program Files/mosquitto"
INSTALL = {
    "win32": "winget install EclipseFoundation.Mosquitto",
    "darwin": "brew install mosquitto",
}.get(sys.platform, "sudo apt install mosquitto")


def mosquitto() -> str | None:
    return shutil.which("mosquitto", path=os.pathsep.join([*os.get_exec_path(), *OFF_PATH]))


class Broker:
    def __init__(self, folder: Path, settings: str = OPEN) -> None:
        self.port, self._file = free_port(), folder / "mosquitto.conf"
        self.url = f"mqtt://127.0.0.1:{self.port}"
        # Started by root, it would else become a user who cannot read the folder.
        user = f"user {getpass.getuser()}\n"
        self._file.write_text(user + settings.format(port=self.port), encoding="utf-8")
        self.start()

    def start(self) -> None:
        if not (program := mosquitto()):
            raise Failure(f"The league needs Mosquitto.\nInstall it: `{INSTALL}`.")
        with (log := self._file.with_suffix(".log")).open("ab") as errors:
            self._process = subprocess.Popen([program, "-c", str(self._file)], stderr=errors)
        while self._process.poll() is None:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", self.port)):
                    return
            time.sleep(0.02)
        raise Failure(f"Mosquitto did not start:\n{log.read_text('utf-8', 'replace')}")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
