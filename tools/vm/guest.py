"""A running guest. It has no network card: the host reaches it over a virtio serial port."""

import base64
import io
import json
import shlex
import shutil
import socket
import subprocess
import tarfile
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from tools.vm import images

PATIENCE = 3600  # seconds; on a busy host, an upgrade can take a third of that
HEADER = "/run/header"  # sim_gpioN/pull moves a switch, and sim_gpioN/value shows an LED
_KERNEL_OPTIONS = (
    "root=/dev/vda rw console=ttyS0 quiet mitigations=off norandmaps fsck.mode=skip panic=-1"
)
_MONITOR_PROMPT = b"(qemu) "


class Guest:
    """Starts in `with`. Its changes go to a disk of its own, which ends with it.

    `disk` is one that `keep` wrote; without it, the guest is a Debian with no shutbox. `options`
    go to QEMU. With `resume`, the guest goes on from where `keep` found it, in place of booting.
    """

    def __init__(
        self, disk: Path | None = None, options: Sequence[str] = (), resume: bool = False
    ) -> None:
        self._system, self._supplies = images.system(), images.supplies()
        self._options, self._resume = options, resume
        self.folder = Path(tempfile.mkdtemp(prefix="shutbox-vm-"))
        self._disk = self.folder / "disk.qcow2"
        if disk:
            shutil.copyfile(disk, self._disk)
        else:
            base = ["-b", str(self._system / "disk.img"), "-F", "raw"]
            subprocess.run(["qemu-img", "create", "-qf", "qcow2", *base, self._disk], check=True)

    def __enter__(self) -> Self:
        try:
            self.boot(self._resume)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.pull_the_plug()
        shutil.rmtree(self.folder)

    def boot(self, resume: bool = False) -> None:
        (self._agent, agent), (self._monitor, monitor) = socket.socketpair(), socket.socketpair()
        # Emulation even where KVM is at hand, so that a check behaves alike on every machine.
        machine = "-accel tcg -cpu Nehalem -m 1024 -nodefaults -nic none -display none -no-reboot"
        command = [
            *f"qemu-system-x86_64 {machine}".split(),
            *("-kernel", f"{self._system}/kernel", "-initrd", f"{self._system}/initrd"),
            *("-append", _KERNEL_OPTIONS, "-serial", f"file:{self.folder}/console"),
            *("-drive", f"file={self._disk},if=virtio,cache=unsafe"),
            *("-drive", f"file={self._supplies},if=virtio,format=raw,readonly=on"),
            *("-chardev", f"socket,id=agent,fd={agent.fileno()}"),
            *("-device", "virtio-serial", "-device", "virtserialport,chardev=agent"),
            *("-chardev", f"socket,id=monitor,fd={monitor.fileno()}", "-mon", "monitor"),
            *(("-loadvm", "kept") if resume else ()),
            *self._options,
        ]
        with agent, monitor:
            ends = agent.fileno(), monitor.fileno()
            self._qemu = subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=ends)
        self._agent.settimeout(PATIENCE)
        self._monitor.settimeout(PATIENCE)
        self._answers = self._agent.makefile("rb")
        self._hear_monitor()
        self.attempt("until [ -S /run/dbus/system_bus_socket ]; do sleep 0.5; done")

    def pull_the_plug(self) -> None:
        self._qemu.kill()
        self._qemu.wait()
        for end in self._answers, self._agent, self._monitor:
            end.close()

    def shut_down(self) -> None:
        self.run("(sleep 1; systemctl poweroff) &")
        self._qemu.wait(PATIENCE)
        self.pull_the_plug()

    def keep(self, disk: Path) -> None:
        """Ends the guest. Its memory is kept too, unless it has been shut down."""
        if self._qemu.poll() is None:
            self.monitor("stop")
            self.monitor("savevm kept")
            self._monitor.sendall(b"quit\n")
            self._qemu.wait(PATIENCE)
        shutil.copyfile(self._disk, disk)

    def monitor(self, command: str) -> None:
        """A command of QEMU's, such as `device_add`, that says nothing when it succeeds."""
        self._monitor.sendall(f"{command}\n".encode())
        if complaint := self._hear_monitor().partition("\n")[2].strip():
            raise RuntimeError(f"QEMU refused `{command}`: {complaint}")

    def attempt(self, command: str) -> tuple[int, str]:
        """Runs a shell command as root, and returns its exit status and all that it printed."""
        status, output = self._ask("run", command)
        return status, output

    def run(self, command: str) -> str:
        status, output = self.attempt(command)
        if status:
            raise RuntimeError(f"`{command}` ended with {status} in the guest:\n{output}")
        return output

    def read(self, *paths: str) -> list[bytes]:
        return [base64.b64decode(content) for content in self._ask("read", *paths)]

    def write(self, path: str, content: bytes | str) -> None:
        content = content.encode() if isinstance(content, str) else content
        self._ask("write", path, base64.b64encode(content).decode())

    def get(self, port: int, route: str) -> str:
        """The body of a page on the guest's own loopback."""
        head, _, body = str(self._ask("get", port, route)).partition("\r\n\r\n")
        if head.split()[1:2] != ["200"]:
            raise OSError(f"{route} answered: {head}")
        return body

    def copy_project(self, folder: str, commit: str | None = None) -> None:
        """That commit, or the working tree with every file that git does not ignore."""
        if commit:
            packed = subprocess.check_output(["git", "-C", images.PROJECT, "archive", commit])
        else:
            names = images.git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
            buffer = io.BytesIO()
            with tarfile.open(fileobj=buffer, mode="w") as archive:
                for name in filter(None, names.split("\0")):
                    if (images.PROJECT / name).is_file():
                        archive.add(images.PROJECT / name, name)
            packed = buffer.getvalue()
        self.write("/run/project.tar", packed)
        there = shlex.quote(folder)
        self.run(f"mkdir {there} && tar -xmf /run/project.tar -C {there} --no-same-owner")

    def _ask(self, *question: object) -> Any:
        self._agent.sendall(json.dumps(question).encode() + b"\n")
        if not (line := self._answers.readline()):
            console = (self.folder / "console").read_text(errors="replace")
            raise RuntimeError(f"The guest has stopped. Its console said:\n{console}")
        answer = json.loads(line)
        if "error" in answer:
            raise OSError(answer["error"])
        return answer["value"]

    def _hear_monitor(self) -> str:
        heard = b""
        while not heard.endswith(_MONITOR_PROMPT):
            if not (more := self._monitor.recv(4096)):
                raise RuntimeError("QEMU has stopped.")
            heard += more
        return heard.removesuffix(_MONITOR_PROMPT).decode(errors="replace")
