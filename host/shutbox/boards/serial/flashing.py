"""Putting the firmware on a Pico, in visits by mpremote that each end with a reboot.

Only a reboot stops a watchdog, ours or another program's. So the first visit only looks, the
second takes away whatever starts by itself, and the third, the long one, has the board to itself.
"""

import ast
import contextlib
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from serial import Serial

import shutbox_firmware
from shutbox.boards.serial.ports import (
    PICO_USB_ID,
    PORT_ERRORS,
    Ports,
    PortTrouble,
    is_absent,
    shut,
)
from shutbox.errors import Failure
from shutbox_firmware import frames

FOLDER = Path(shutbox_firmware.__file__).parent  # it ships with the host, so the two always match
MAIN = "main.py"
OLDEST = (1, 22)
MARK = b"# shutbox firmware"
SHORT_VISIT, LONG_VISIT = 30, 120  # seconds
GOING_DOWN = 1.0  # the old port lingers after the order to reboot
COMING_UP = 15.0
USB_DEVICES = Path("/sys/bus/usb/devices")
BOOTSEL_PRODUCTS = (0x0003, 0x000F)  # a Pico's, a Pico 2's

_DOWNLOAD = "copy MicroPython's .uf2 file from https://micropython.org/download/ to its drive"
_INSTALL = f"hold BOOTSEL while you plug it in, and {_DOWNLOAD}."
_AGAIN = "Unplug the board, plug it in again, and run `shutbox flash` once more."
_FOUND, _DONE = "shutbox found ", "shutbox done"

# These two run on the board, the first on any MicroPython at all.
_SURVEY = f"""
import os, sys
names, heads = os.listdir('/'), {{}}
for name in 'boot.py', 'main.py':
    if name in names:
        with open('/' + name, 'rb') as file:
            heads[name] = file.read({len(MARK)})
print({_FOUND!r} + repr((sys.platform, tuple(sys.implementation.version)[:3], names, heads)))
"""
_EMPTY_FOLDER = f"""
import os
def remove(path):
    if os.stat(path)[0] & 0x4000:
        for name in os.listdir(path):
            remove(path + '/' + name)
        os.rmdir(path)
    else:
        os.remove(path)
if '{FOLDER.name}' in os.listdir('/'):
    remove('/{FOLDER.name}')
os.mkdir('/{FOLDER.name}')
"""


def firmware_files() -> dict[str, Path]:
    """By their paths on the board. `main.py` comes last: it must not run half a firmware."""
    modules = sorted(path for path in FOLDER.glob("*.py") if path.name != MAIN)
    return {f"{FOLDER.name}/{path.name}": path for path in modules} | {MAIN: FOLDER / MAIN}


@dataclass(frozen=True)
class Survey:
    version: str
    backups: dict[str, str]  # another program's start-up files, and a free name for each
    has_our_main: bool


class Pico:
    def __init__(self, setting: str) -> None:
        self._ports = Ports("auto")
        picos = self._ports.find()
        self.port = _the_one(picos) if setting == "auto" else setting
        self._known = set(picos)
        self._rebooting = False

    def survey(self) -> Survey:
        """Changes no file."""
        said = self._visit(["exec", _SURVEY], SHORT_VISIT)
        found = said.rpartition(_FOUND)[2].splitlines()[0]
        platform, numbers, names, heads = ast.literal_eval(found)
        version = ".".join(map(str, numbers))
        if platform != "rp2":
            raise Failure(
                f"The board on {self.port} is not a Pico: its MicroPython is for {platform}.\n"
                "Plug in a Pico or a Pico 2, and name its port with --port."
            )
        if numbers < OLDEST:
            raise Failure(
                f"The Pico has MicroPython {version}, and needs {OLDEST[0]}.{OLDEST[1]} or later.\n"
                f"To update it, {_INSTALL}"
            )
        ours = heads.get(MAIN) in (MARK, b"")  # a copy that was cut short leaves it empty
        others = [name for name, head in sorted(heads.items()) if head not in (MARK, b"")]
        return Survey(version, {name: _free_name(name, names) for name in others}, ours)

    def clear(self, survey: Survey) -> None:
        """Leaves nothing that starts by itself."""
        steps = [f"os.rename('/{name}', '/{kept}')" for name, kept in survey.backups.items()]
        if survey.has_our_main:
            steps.append(f"os.remove('/{MAIN}')")
        if steps:
            self._visit(["exec", "\n".join(["import os", *steps])], SHORT_VISIT)

    def install(self) -> None:
        commands = ["exec", _EMPTY_FOLDER]
        for name, source in firmware_files().items():
            commands += ["+", "cp", str(source), f":/{name}"]
        self._visit(commands, LONG_VISIT)

    def check(self) -> None:
        """HELLO opens no session, so it drives no pin and arms no watchdog."""
        answer = self._greet()
        if not answer:
            raise Failure(f"The firmware is on {self.port}, but does not answer.\n{_AGAIN}")
        if (answer.version, answer.fields) != (frames.VERSION, [frames.NONE]):
            said = " ".join([f"protocol {answer.version}:", *answer.fields])
            raise Failure(
                f"The firmware is on {self.port}, but answers wrongly ({said}).\n{_AGAIN}"
            )

    def _greet(self) -> frames.Frame | None:
        port, reader, writer = self._open(), frames.Reader(), frames.Writer()
        try:
            for _ in _tries():
                with contextlib.suppress(*PORT_ERRORS):
                    port.write(writer.line(frames.HELLO))
                    for frame in reader.feed(port.read(4096)):
                        if frame.kind == frames.NO_SESSION:
                            return frame
        finally:
            shut(port)
        return None

    def _visit(self, commands: list[str], seconds: float) -> str:
        shut(self._open())  # mpremote gives one reason for every port that it cannot open
        # Unbuffered, or what it printed comes after its traceback, and hides the last line.
        call = [sys.executable, "-u", "-m", "mpremote", "connect", f"port:{self.port}", *commands]
        call += ["+", "exec", f"print({_DONE!r})", "+", "reset"]
        try:
            ran = subprocess.run(
                call,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                timeout=seconds,
            )
        except subprocess.TimeoutExpired as error:
            raise self._no_prompt() from error
        # Not the exit status: mpremote can trip over the port that its own reboot takes away.
        if _DONE in ran.stdout.splitlines():
            self._rebooting = True
            return ran.stdout
        why = ran.stdout.strip().rpartition("\n")[2]
        if "could not enter raw repl" in why:
            raise self._no_prompt()
        if "ENOSPC" in why or "No space left" in why or why.endswith("OSError: 28"):
            raise Failure(
                "The Pico has no room for the firmware.\n"
                "Remove some of its files with `mpremote rm`, and run `shutbox flash` once more."
            )
        raise Failure(f"mpremote failed on {self.port} ({why}).\n{_AGAIN}")

    def _no_prompt(self) -> Failure:
        return Failure(
            f"MicroPython does not answer on {self.port}.\n"
            f"{_AGAIN} If it lacks MicroPython, {_INSTALL}"
        )

    def _open(self) -> Serial:
        if self._rebooting:
            self._rebooting = False
            return self._open_after_reboot()
        try:
            return self._ports.open(self.port)
        except PortTrouble as trouble:
            raise _refusal(trouble) or Failure(
                f"There is no {self.port}.\nPlug in the Pico, or search for it with --port auto."
            ) from trouble

    def _open_after_reboot(self) -> Serial:
        """By its old name, or else a new one: never that of a Pico which was there beside it."""
        time.sleep(GOING_DOWN)
        refusal = None
        for _ in _tries():
            picos, refusal = set(self._ports.find()), None
            for name in self.port, *sorted(picos - self._known):
                try:
                    port = self._ports.open(name)
                except PortTrouble as trouble:  # a new port is root's, or probed, for a moment
                    refusal = refusal or _refusal(trouble)
                else:
                    self.port, self._known = name, picos
                    return port
        raise refusal or Failure(
            f"The Pico on {self.port} did not come back from a reboot.\n{_AGAIN}"
        )


def _tries() -> Iterator[None]:
    deadline = time.monotonic() + COMING_UP
    while time.monotonic() < deadline:
        yield
        time.sleep(0.1)


def _refusal(trouble: PortTrouble) -> Failure | None:
    """None for a port that is not there: `play` says that it waits for one, and we do not."""
    if is_absent(trouble.__cause__):
        return None
    return Failure(str(trouble).replace(". ", ".\n", 1))


def _the_one(picos: list[str]) -> str:
    if len(picos) > 1:
        raise Failure(
            f"There are several Picos: {', '.join(picos)}.\n"
            "Name one with --port, or unplug the others."
        )
    if picos:
        return picos[0]
    if _in_bootsel():
        raise Failure(f"The Pico is in BOOTSEL mode, waiting for MicroPython.\nFirst {_DOWNLOAD}.")
    raise Failure(
        "No Pico with MicroPython was found.\n"
        f"Use a USB cable that carries data. If the Pico is new, {_INSTALL}"
    )


def _in_bootsel() -> bool:
    """Only Linux tells this cheaply."""
    for device in USB_DEVICES.glob("*"):
        with contextlib.suppress(OSError, ValueError):
            vendor, product = (int((device / f).read_text(), 16) for f in ("idVendor", "idProduct"))
            if vendor == PICO_USB_ID[0] and product in BOOTSEL_PRODUCTS:
                return True
    return False


def _free_name(name: str, taken: list[str]) -> str:
    return next(free for number in count(1) if (free := f"{name}.bak{number}") not in taken)
