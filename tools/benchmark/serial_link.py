"""Flap to LED across the serial link, beside a bare echo on the same kind of link."""

import contextlib
import os
import random
import socket
import subprocess
import threading
import time
import tty
from collections.abc import Callable, Iterator

from serial import Serial
from tools.benchmark.measure import Options, Row, Times, in_turn, under

from shutbox.boards.serial.ports import Ports
from shutbox.box import run
from shutbox.box.box import assemble, fair_dice
from shutbox.components import load
from shutbox.simulator.oled import Panel
from shutbox.simulator.pico import SimulatedPico, micropython
from shutbox.wiring import PROFILES
from shutbox.wiring.board import Picture

ECHO = "import sys\nwhile 1: sys.stdout.buffer.write(sys.stdin.buffer.readline())"
RELAY = """
import socket, sys
wires = socket.socket()
wires.connect(socket.getaddrinfo("127.0.0.1", {port}, socket.AF_INET)[0][-1])
while wires.recv(1):
    sys.stdout.buffer.write({line})
    wires.send(sys.stdin.buffer.readline()[:1])
"""
LINE = b"#1 1234 s a1b2c3 16 0 0 1 0 0 0*0123abcd\r\n"  # as long as a report
RUNS = 5  # each with new processes; the one with the median ratio is shown
FLAP = 5  # on a throw of 6, it changes the LEDs of flaps 2 to 6


class _IdlePanel(Panel):
    """A real panel takes none of the host's time, and its model would."""

    def write(self, data: bytes) -> None:
        pass


def rows(options: Options) -> Iterator[Row]:
    interpreter = micropython()
    if not interpreter:
        raise SystemExit("Put `micropython` on PATH to measure the serial link.")
    runs: dict[bool, list[list[Times]]] = {False: [], True: []}
    for redrawing in [False, True] * RUNS:
        with _echo(interpreter) as echo, _relay(interpreter) as relay, _flap(redrawing) as flap:
            runs[redrawing].append(in_turn(flap, echo, relay))
    for redrawing, times in runs.items():
        ours, floor, relayed = sorted(times, key=lambda t: t[0].median / t[1].median)[RUNS // 2]
        measure = "Flap to LED over serial" + ", screen redrawing" * redrawing
        yield under(2.5, measure, ours, "a bare echo", floor)
        beside = f"an echo with the simulator's two hops: {relayed}"
        yield Row("", "", beside, f"{ours.median / relayed.median:.2f}×", None)


@contextlib.contextmanager
def _behind_a_port(command: list[str]) -> Iterator[Serial]:
    board_end, host_end = os.openpty()
    tty.setraw(host_end)
    name = os.ttyname(host_end)
    process = subprocess.Popen(command, stdin=board_end, stdout=board_end)
    with process, Ports(name).open(name) as port:
        try:
            yield port
        finally:
            process.kill()


@contextlib.contextmanager
def _echo(interpreter: str) -> Iterator[Callable[[bool], float]]:
    def trial(_down: bool) -> float:
        start = time.perf_counter()
        port.write(LINE)
        port.read(len(LINE))
        return time.perf_counter() - start

    with _behind_a_port([interpreter, "-c", ECHO]) as port:
        yield trial


@contextlib.contextmanager
def _relay(interpreter: str) -> Iterator[Callable[[bool], float]]:
    """A flap's whole way, with no work done at any stop."""

    def trial(_down: bool) -> float:
        start = time.perf_counter()
        wires.sendall(b"!")
        port.write(port.read(len(LINE)))
        wires.recv(1)
        return time.perf_counter() - start

    with socket.create_server(("127.0.0.1", 0)) as bench:
        script = RELAY.format(port=bench.getsockname()[1], line=LINE)
        with _behind_a_port([interpreter, "-c", script]) as port, bench.accept()[0] as wires:
            wires.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            yield trial


@contextlib.contextmanager
def _flap(redrawing: bool) -> Iterator[Callable[[bool], float]]:
    pico = SimulatedPico(PROFILES["pico-9"], _IdlePanel("ssd1306", lambda picture: None))
    box = assemble(load(None), pico.board, throw=fair_dice([3, 3]), lock=run.box_lock())
    lit, wanted, lit_at = threading.Event(), False, 0.0
    last = list(pico.bench.wiring.leds)[5]  # the firmware sets them from the lowest up

    def output_changed(pin: int, high: bool, hertz: int = 0) -> None:
        """In place of the bench's, which would add its own time to each LED's."""
        nonlocal lit_at
        if pin == last and high == wanted and not lit.is_set():
            lit_at = time.perf_counter()
            lit.set()

    def trial(down: bool) -> float:
        nonlocal wanted
        wanted = not down
        if redrawing:  # noise, so that every piece is new and some are under way at the edge
            pico.board.show(Picture(random.randbytes(1024), dim=False))
            time.sleep(random.uniform(0.001, 0.004))
        lit.clear()
        start = time.perf_counter()
        pico.ground(pico.bench.wiring.switches[FLAP - 1], down)
        if not lit.wait(2):
            raise SystemExit("An edge changed no LED.")
        return lit_at - start

    pico.plug()
    with contextlib.ExitStack() as closing:
        closing.callback(pico.unplug)
        loop = closing.enter_context(run.running(box))
        closing.callback(loop.stop)
        run.start_thread("box", loop.run)
        for pressed in False, True, False, False:
            pico.bench.set_roll(pressed)
            time.sleep(0.5)
        pico.bench.output_changed = output_changed  # type: ignore[method-assign]
        yield trial
