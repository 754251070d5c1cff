"""Flap to LED across the serial link, beside a bare echo on the same kind of link."""

import contextlib
import os
import random
import subprocess
import threading
import time
import tty
from collections.abc import Callable, Iterator

from tools.benchmark.measure import Options, Row, in_turn, under

from shutbox.boards.oled import Picture
from shutbox.boards.serial.ports import Ports
from shutbox.boards.wiring import PROFILES
from shutbox.box import Box
from shutbox.dice import DiceCup
from shutbox.referee.referee import Referee
from shutbox.settings import load
from shutbox.simulator.bench import Looks
from shutbox.simulator.oled import Panel
from shutbox.simulator.pico import SimulatedPico, micropython

ECHO = "import sys\nwhile 1: sys.stdout.buffer.write(sys.stdin.buffer.readline())"
LINE = b"#1 1234 s a1b2c3 16 0 0 1 0 0 0*0123abcd\r\n"  # as long as a report
FLAP = 5  # on a throw of 6, it changes five LEDs


def rows(options: Options) -> Iterator[Row]:
    interpreter = micropython()
    if not interpreter:
        raise SystemExit("Put `micropython` on PATH to measure the serial link.")
    for redrawing in False, True:
        with _echo(interpreter) as echo, _flap(redrawing) as flap:
            ours, floor = in_turn(flap, echo)
        measure = "Flap to LED over serial" + ", screen redrawing" * redrawing
        yield under(5, measure, ours, "a bare echo", floor)


@contextlib.contextmanager
def _echo(interpreter: str) -> Iterator[Callable[[bool], float]]:
    board_end, host_end = os.openpty()
    tty.setraw(host_end)
    name = os.ttyname(host_end)
    process = subprocess.Popen([interpreter, "-c", ECHO], stdin=board_end, stdout=board_end)

    def trial(_down: bool) -> float:
        start = time.perf_counter()
        port.write(LINE)
        port.read(len(LINE))
        return time.perf_counter() - start

    with process, Ports(name).open(name) as port:
        try:
            yield trial
        finally:
            process.kill()


@contextlib.contextmanager
def _flap(redrawing: bool) -> Iterator[Callable[[bool], float]]:
    pico = SimulatedPico(PROFILES["pico-9"], Panel("ssd1306", lambda picture: None))
    box = Box(Referee(load(None).house, DiceCup([3, 3]).throw, time.monotonic()), pico.board)
    lit, wanted, lit_at = threading.Event(), {1}, 0.0

    def watch(looks: Looks) -> None:
        nonlocal lit_at
        if looks.lamps == wanted and not lit.is_set():
            lit_at = time.perf_counter()
            lit.set()

    def trial(down: bool) -> float:
        nonlocal wanted
        wanted = {1} if down else {1, 2, 3, 4, 5, 6}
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
    pico.board.open(box)
    threading.Thread(target=box.run, daemon=True).start()
    try:
        for pressed in False, True, False, False:
            pico.bench.set_roll(pressed)
            time.sleep(0.5)
        pico.bench.on_change = watch
        yield trial
    finally:
        box.stop()
        pico.board.close()
        pico.unplug()
