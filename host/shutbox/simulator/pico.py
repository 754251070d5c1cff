"""A bench wired to a simulated Pico: the real firmware in a process, behind a serial port."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from shutbox.boards.serial.board import SerialBoard
from shutbox.boards.serial.flashing import firmware_files
from shutbox.boards.serial.ports import Ports
from shutbox.box.run import start_thread
from shutbox.errors import Failure
from shutbox.simulator.bench import Bench
from shutbox.simulator.oled import Panel
from shutbox.simulator.strip import from_bitstream
from shutbox.wiring import Wiring

CHIP = Path(__file__).with_name("chip")
HEAP = "128k"  # a Pico has over 200, and words half the size
POWER_ON_SECONDS = 10
# On Windows a venv's Python only starts this one, which would hold its flash after a kill.
PYTHON: str = getattr(sys, "_base_executable", sys.executable)


def micropython() -> str | None:
    return shutil.which("micropython") if hasattr(os, "openpty") else None


def fill(flash: Path, interpreter: str | None) -> None:
    """Copies the firmware and the chip's modules to a folder that stands for the flash."""
    # MicroPython makes no machine code for some laptops' processors, and refuses to be asked.
    probe = [interpreter or "", "-c", "@micropython.viper\ndef probe(): pass"]
    compiles = not interpreter or subprocess.run(probe, capture_output=True).returncode == 0
    for name, source in (firmware_files() | {f.name: f for f in CHIP.glob("*.py")}).items():
        code = source.read_bytes()
        (flash / name).parent.mkdir(exist_ok=True)
        (flash / name).write_bytes(code if compiles else code.replace(b"@micropython.", b"# "))


class SimulatedPico(Ports):
    """To the serial board, it is the machine's list of ports."""

    def __init__(self, wiring: Wiring, panel: Panel) -> None:
        self.bench = Bench(wiring, self.ground)
        self.board = SerialBoard(wiring, self)
        self.process: subprocess.Popen[bytes] | None = None
        self._panel = panel
        self._port: str | None = None
        self._wires: socket.socket | None = None
        self._powered = contextlib.ExitStack()
        self._lock = threading.RLock()

    @property
    def is_plugged(self) -> bool:
        return self.process is not None

    def find(self) -> list[str]:
        with self._lock:
            if self.process and self.process.poll() is not None:  # a Pico that resets comes back
                self.unplug()
                self.plug()
            return [self._port] if self._port else []

    def plug(self) -> None:
        with self._lock, contextlib.ExitStack() as powered:
            if self.is_plugged:
                return
            bench = powered.enter_context(socket.create_server(("127.0.0.1", 0)))
            port, process = self._start(bench.getsockname()[1], powered)
            bench.settimeout(POWER_ON_SECONDS)
            try:
                wires = powered.enter_context(bench.accept()[0])
            except TimeoutError as error:
                raise Failure(
                    "The simulated Pico did not start.\n"
                    "Update `micropython` to 1.22 or later, or take it off PATH."
                ) from error
            wires.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._panel.connected = True
            self._watcher = start_thread("bench", self._watch, wires)
            self._port, self._wires, self.process = port, wires, process
            self._powered = powered.pop_all()

    def unplug(self) -> None:
        with self._lock:
            if not self.is_plugged:
                return
            self._port = self._wires = self.process = None
            self._powered.close()
            self._watcher.join()
            self._panel.connected = False
            self.bench.power_off()

    def _start(
        self, bench_port: int, powered: contextlib.ExitStack
    ) -> tuple[str, "subprocess.Popen[bytes]"]:
        flash = Path(powered.enter_context(tempfile.TemporaryDirectory(prefix="shutbox-pico-")))
        real = micropython()
        fill(flash, real)
        command = [real, "-X", f"heapsize={HEAP}"] if real else [PYTHON, "-S", "-B"]
        grounded = sum(1 << pin for pin in self.bench.grounded)
        command += ["power_on.py", str(bench_port), str(grounded)]
        port, usb = _terminal(powered) if hasattr(os, "openpty") else _loopback(command)
        process = subprocess.Popen(
            command,
            cwd=flash,
            stdin=usb,
            stdout=usb,
            start_new_session=True,  # so that Ctrl+C stops the host first; Windows needs the flag
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        powered.callback(process.wait)
        powered.callback(process.kill)
        return port, process

    def ground(self, pin: int, closed: bool) -> None:
        with self._lock, contextlib.suppress(OSError):
            if self._wires:
                self._wires.sendall(bytes([pin << 1 | closed]))

    def _watch(self, wires: socket.socket) -> None:
        with contextlib.suppress(OSError, ValueError), wires.makefile("rb") as lines:
            for line in lines:
                if b":" in line:
                    numbers, data = line.decode().split(":")
                    pin, *timing = map(int, numbers.split())
                    self.bench.pulsed(pin, from_bitstream(bytes.fromhex(data), timing))
                elif b" " in line:
                    pin, level, hertz = map(int, line.split())
                    self.bench.output_changed(pin, bool(level), hertz)
                else:
                    self._panel.write(bytes.fromhex(line.decode()))


def _terminal(powered: contextlib.ExitStack) -> tuple[str, int]:
    import tty

    board_end, host_end = os.openpty()
    powered.callback(os.close, board_end)
    powered.callback(os.close, host_end)  # held open, or the board's end fails while no host is on
    tty.setraw(host_end)
    return os.ttyname(host_end), board_end


def _loopback(command: list[str]) -> tuple[str, int]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command.append(str(port))
    return f"socket://127.0.0.1:{port}", subprocess.DEVNULL
