"""Flap to LED on GPIO: alone, and with everything else going on."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

from tools.benchmark.measure import Options, Row, in_turn, under
from tools.benchmark.peers import pinball
from tools.benchmark.processes import WIRED, Wired, playing, started

TWO_PLAYERS = "[game]\nplayers = 2"  # so that the solver runs too
VIEWERS = [sys.executable, str(Path(__file__).with_name("viewers.py"))]


def rows(options: Options) -> Iterator[Row]:
    with (
        pinball() as command,
        started(command) as mpf,
        playing() as box,
        started(WIRED) as bare,
        started(WIRED, FIVE_LEDS="1") as bare_five,
    ):
        throw(box)
        mpf.ask("1")  # its lamp starts lit
        mpf.ask("0")
        ours, floor, five, theirs = in_turn(box.edge, bare.edge, bare_five.edge, mpf.edge)
    yield under(2, "Flap to LED", ours, "a bare gpiozero callback", floor)
    yield Row("", "", f"the same with five LEDs: {five}", f"{ours.median / five.median:.2f}×", None)
    yield under(1, "", ours, "MPF", theirs)._replace(ours="")

    with (
        playing(TWO_PLAYERS) as calm,
        playing(TWO_PLAYERS, SCREEN="1", SLOW_DISK="0.3") as busy,
        started([*VIEWERS, str(busy.port)]) as viewers,
    ):
        throw(calm, busy)
        in_turn(busy.edge)  # long enough to fill the buffers of those who never read
        before = busy.mebibytes
        loaded, unloaded = in_turn(busy.edge, calm.edge)
        after = busy.mebibytes
        if viewers.process.poll() is not None:
            raise SystemExit("The viewers did not last.")
    measure = "The same with 200 viewers, the screen redrawing and a slow disk"
    yield under(2, measure, loaded, "unloaded", unloaded)
    growth = f"{after - before:+.1f} MiB, under 1"
    beside = f"300 edges before: {before:.1f} MiB"
    yield Row(
        "Memory with all that on, and the solver's process",
        f"{after:.1f} MiB",
        beside,
        growth,
        after - before < 1,
    )


def throw(*boxes: Wired) -> None:
    for box in boxes:
        box.ask("roll")
    time.sleep(2)
