"""A card in an emulated computer. Its only network is two ports on this machine's loopback.

QEMU does not run a Pi's firmware, so this reads config.txt and loads what that names.
"""

import contextlib
import json
import lzma
import re
import socket
import ssl
import subprocess
import time
import urllib.request
from base64 import b64encode
from collections.abc import Sequence
from http.cookiejar import CookieJar
from pathlib import Path
from typing import Any, Self

from tools.image import stages
from tools.pi.card import Card
from tools.ports import free_port
from tools.vm.box import LEDS, PORT, ROLL, SWITCHES, Players, State, until

STARTS_WITHIN = 900  # seconds, on a busy host
ROLL_LAMP = 25
_SET, _CLEAR, _LEVELS = 0x3F20001C, 0x3F200028, 0x3F200034  # the GPIO registers
_PI_3B = "a02082"  # the revision that the firmware would add to the device tree
# QEMU's adapter has the USB id of a gadget, for which NetworkManager would ask for no address.
_A_REAL_CABLE = b64encode(b'SUBSYSTEM=="net", ENV{ID_NET_AUTO_LINK_LOCAL_ONLY}="0"\n').decode()


class Machine:
    """It is on inside `with`, and its plug is pulled at the end."""

    def __init__(self, card: Card, has_cable: bool = True, write_log: Path | None = None) -> None:
        self.card, self.folder = card, card.path.parent
        self._has_cable, self._write_log = has_cable, write_log
        self._pages, self._ssh = free_port(), free_port()
        unchecked = ssl.create_default_context()
        unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
        self._browser = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(context=unchecked),
            urllib.request.HTTPCookieProcessor(CookieJar()),
        )

    def hardware(self) -> Sequence[str]:
        """QEMU's options, given the drive `card` and the network `cable`."""
        raise NotImplementedError

    def __enter__(self) -> Self:
        card, config = self.card, self.card.read("config.txt").decode()
        for part in "kernel", "initramfs":
            (name,) = re.findall(rf"^{part}[= ](\S+)", config, re.MULTILINE)
            (self.folder / part).write_bytes(card.read(name))
        drive = f"driver=raw,file.filename={card.path},cache.no-flush=on"
        if log := self._write_log:
            log.touch()
            drive = f"driver=blklogwrites,file.filename={card.path},log.filename={log}"
            drive += ",log-super-update-interval=1"
        ports = (
            f"hostfwd=tcp:127.0.0.1:{a}-:{b}" for a, b in ((self._pages, PORT), (self._ssh, 22))
        )
        self._registers, theirs = socket.socketpair()
        options = card.read("cmdline.txt").decode().strip()
        options += (
            f" systemd.set_credential_binary=udev.rules.99-cable:{_A_REAL_CABLE}" * self._has_cable
        )
        command = [
            *("qemu-system-aarch64", "-accel", "tcg", "-display", "none", "-no-reboot"),
            *("-kernel", f"{self.folder}/kernel", "-initrd", f"{self.folder}/initramfs"),
            *("-append", f"{options} console=ttyAMA0", "-serial", f"file:{self.folder}/console"),
            *("-drive", f"id=card,if=none,{drive}"),
            *(["-netdev", f"user,id=cable,restrict=on,{','.join(ports)}"] * self._has_cable),
            *("-chardev", f"socket,id=registers,fd={theirs.fileno()}"),
            *("-object", "qtest,id=qtest,chardev=registers,log=none"),
            *self.hardware(),
        ]
        with theirs:
            self._qemu = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()]
            )
        self._answers, self.on_since = self._registers.makefile("r"), time.monotonic()
        return self

    def __exit__(self, *_: object) -> None:
        self._qemu.kill()
        self._qemu.wait()
        self._answers.close()
        self._registers.close()

    def qtest(self, command: str) -> str:
        self._registers.sendall(f"{command}\n".encode())
        return self._answers.readline().removeprefix("OK").strip()

    def ask(self, route: str, body: object = None) -> bytes:
        """As a phone would. A body that is not bytes goes as JSON."""
        scheme = "https" if route.startswith("/api/owner") else "http"
        kind = "application/octet-stream" if isinstance(body, bytes) else "application/json"
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        url = f"{scheme}://127.0.0.1:{self._pages}{route}"
        with self._browser.open(
            urllib.request.Request(url, data, {"Content-Type": kind}), timeout=180
        ) as answer:
            return bytes(answer.read())

    def json(self, route: str, body: object = None) -> Any:
        return json.loads(self.ask(route, body) or "null")

    def state(self) -> State:
        state: State = self.json("/api/state")
        return state

    def started(self) -> State:
        return until(self.state, seconds=STARTS_WITHIN, pause=1)

    def offers_ssh(self) -> bool:
        with (
            contextlib.suppress(ConnectionError),
            socket.create_connection(("127.0.0.1", self._ssh), 60) as link,
        ):
            return link.recv(4) == b"SSH-"
        return False

    def run(self, command: str) -> str:
        """Over SSH, with the key that `let_in` put on the card."""
        options = (
            "StrictHostKeyChecking=no UserKnownHostsFile=/dev/null LogLevel=error BatchMode=yes"
        )
        ssh = ["ssh", "-F", "none", "-i", str(self.folder / "key"), "-p", str(self._ssh)]
        ssh += [*(f"-o{option}" for option in options.split()), "root@127.0.0.1", command]
        until(self.offers_ssh, seconds=STARTS_WITHIN, pause=1)
        return subprocess.check_output(ssh, text=True, stdin=subprocess.DEVNULL).strip()


class Pi(Machine, Players):
    """A Pi 3 B, of a Zero 2 W's family. It has no edges, so a switch waits to be read."""

    down: set[int] = set()  # noqa: RUF012  (a move replaces it)

    def __enter__(self) -> Self:
        super().__enter__()
        for flap, pin in {**SWITCHES, 0: ROLL}.items():
            self.switch(pin, flap in self.down)
        return self

    def hardware(self) -> Sequence[str]:
        tree = self.folder / "tree.dtb"
        tree.write_bytes(self.card.read("bcm2837-rpi-3-b.dtb"))
        subprocess.run(["fdtput", "-ptx", tree, "/system", "linux,revision", _PI_3B], check=True)
        options = ["-machine", "raspi3b", "-dtb", str(tree), "-device", "sd-card,drive=card"]
        return options + ["-device", "usb-net,netdev=cable"] * self._has_cable

    def switch(self, pin: int, closed: bool) -> None:
        self.qtest(f"writel {_CLEAR if closed else _SET:#x} {1 << pin:#x}")

    def is_high(self, pin: int) -> bool:
        return bool(int(self.qtest(f"readl {_LEVELS:#x}"), 16) >> pin & 1)

    def leds(self) -> set[int]:
        return {flap for flap, pin in LEDS.items() if self.is_high(pin)}

    def tap(self) -> None:
        """Again until it is seen, as an idle box reads its pins only every two seconds."""
        before = self.state()
        for _try in range(40):
            for closed in True, False:
                self.switch(ROLL, closed)
                time.sleep(0.9)
            if self.state() != before:
                return
        raise AssertionError(f"No tap changes this: {before}")


class WithAScreen(Machine):
    """QEMU's Pi has no HDMI, so this is its general arm64 machine, with a Pi's amount of memory."""

    def __init__(self, card: Card, megabytes: int) -> None:
        super().__init__(card)
        self._megabytes = megabytes

    def hardware(self) -> Sequence[str]:
        self._add_drivers("virtio_pci", "virtio_blk")
        devices = "virtio-blk-pci,drive=card", "virtio-net-pci,netdev=cable", "virtio-gpu-pci"
        return [
            *f"-machine virt -cpu cortex-a53 -smp 2 -m {self._megabytes}".split(),
            *("-monitor", f"unix:{self.folder}/monitor,server,nowait"),
            *(word for device in devices for word in ("-device", f"{device},romfile=")),
        ]

    def _add_drivers(self, *modules: str) -> None:
        """The kernel unpacks one archive after another."""
        root, folder = stages.debian() / "root", self.folder / "modules"
        folder.mkdir(exist_ok=True)
        for number, name in enumerate(modules, 900):
            for path in root.glob(f"usr/lib/modules/*/kernel/**/{name}.ko.xz"):
                (folder / f"{number}.ko").write_bytes(lzma.decompress(path.read_bytes()))
        command = "find modules | cpio --quiet --create --format newc >>initramfs"
        subprocess.run(command, shell=True, cwd=self.folder, check=True)

    def picture(self) -> bytes:
        """Of the screen, as a PPM file."""
        path = self.folder / "screen.ppm"
        with socket.socket(socket.AF_UNIX) as monitor:
            monitor.connect(str(self.folder / "monitor"))
            monitor.sendall(f"screendump {path}\n".encode())
            heard = b""
            while heard.count(b"(qemu) ") < 2:
                heard += monitor.recv(4096)
        return path.read_bytes()


def let_in(card: Card) -> None:
    """As a maker asks for SSH."""
    key = card.path.with_name("key")
    subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", key], check=True)
    card.write("ssh-key.txt", key.with_suffix(".pub").read_bytes().replace(b"\n", b"\r\n"))
