"""Starts `main.py` with its pins wired to the simulator's bench.

Arguments: the bench's port, the mask of grounded pins, and a port to stand in for USB, if any.
"""

import select
import socket
import sys
import time
from binascii import hexlify

import machine

_PANEL_ADDRESS = 0x3C
_TCP, _NO_DELAY = 6, 1
_AWAKE_PASSES = 3  # after any work, as the firmware does one job a pass and may have more
_BUSY_PASSES = 200
_MOST_LINES = 16


class Wires:
    """From the bench comes a byte per edge. To it goes a line per output."""

    def __init__(self, port: int, grounded: int) -> None:
        self.grounded = grounded
        self._bench = socket.socket()
        self._bench.setsockopt(_TCP, _NO_DELAY, 1)
        self._bench.connect(socket.getaddrinfo("127.0.0.1", port, socket.AF_INET)[0][-1])
        self._poll = select.poll()
        self._poll.register(self._bench, select.POLLIN)
        self._poll.register(sys.stdin.buffer, select.POLLIN)
        self._lines: list[str] = []
        self._has_output = False  # a pin's line goes at once, and the panel's in batches
        self._awake = self._busy = 0

    def output(self, pin: int, level: int, hertz: int) -> None:
        self._lines.append(f"{pin} {level} {hertz}\n")
        self._awake, self._has_output = _AWAKE_PASSES, True

    def bitstream(self, pin: int, timing: "tuple[int, ...]", data: bytes) -> None:
        times = " ".join(map(str, timing))
        self._lines.append(f"{pin} {times}:{hexlify(bytes(data)).decode()}\n")
        self._awake, self._has_output = _AWAKE_PASSES, True

    def i2c(self, address: int, data: bytes) -> None:
        if address != _PANEL_ADDRESS:
            raise OSError(5)
        self._lines.append(hexlify(bytes(data)).decode() + "\n")
        self._awake = _AWAKE_PASSES

    def doze(self) -> None:
        """Until a pin or the port stirs. Only a debounce needs the time to the millisecond."""
        patience = 0 if self._awake else 1 if self._busy else 10
        self._awake, self._busy = max(self._awake - 1, 0), max(self._busy - 1, 0)
        try:
            if self._has_output or len(self._lines) > (_MOST_LINES if not patience else 0):
                self._send()
            for source, _ in self._poll.poll(patience):
                self._awake = _AWAKE_PASSES
                if source is self._bench:  # type: ignore[comparison-overlap]
                    self._edge(self._bench.recv(1)[0])
        except (OSError, IndexError):
            sys.exit()  # the simulator has gone, and the power with it

    def _send(self) -> None:
        lines, self._lines, self._has_output = "".join(self._lines).encode(), [], False
        while lines:
            lines = lines[self._bench.send(lines) :]

    def _edge(self, edge: int) -> None:
        pin, closed = edge >> 1, edge & 1
        self.grounded = self.grounded & ~(1 << pin) | closed << pin
        self._busy = _BUSY_PASSES


class Clock:
    """`time`, with the wires served while the firmware sleeps."""

    def __getattr__(self, name: str) -> object:
        found = getattr(time, name)
        setattr(self, name, found)
        return found

    def sleep_ms(self, ms: int) -> None:
        machine.wires.doze()
        time.sleep(ms / 1000)


if sys.implementation.name != "micropython":
    import cpython

    cpython.play_micropython(*[int(port) for port in sys.argv[3:]])
machine.wires = Wires(int(sys.argv[1]), int(sys.argv[2]))
sys.modules["time"] = Clock()  # type: ignore[assignment]
__import__("main")
