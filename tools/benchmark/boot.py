"""From power-on to the first lit LED on the emulated Pi: the image, beside a usual install."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from tools.benchmark.measure import Options, Row
from tools.image import stages
from tools.pi.card import Card
from tools.pi.machine import ROLL_LAMP, STARTS_WITHIN, Pi
from tools.vm.box import until

STARTS = 3
SETTLING = 60  # seconds after the first LED, for what only a first start does


def rows(options: Options) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        cards = Card(stages.card(), Path(one, "card")), Card(stages.usual(), Path(other, "card"))
        (_lamp, first), _usual = [_start(card, SETTLING) for card in cards]
        runs = [[_start(card) for card in cards] for _ in range(STARTS)]
    (lamp, ours), (_lamp, usual) = (
        [*map(statistics.median, zip(*times, strict=True))] for times in zip(*runs, strict=True)
    )
    beside, share = f"with `install.sh`: {usual:.0f} s", ours / usual
    yield Row(
        "Power-on to first LED",
        f"{ours:.0f} s",
        beside,
        f"{share:.2f}×, at most 0.5×",
        share <= 0.5,
    )
    yield Row("To ROLL's lamp", f"{lamp:.0f} s", "", "earlier", lamp < ours)
    yield Row("To first LED, on a new card", f"{first:.0f} s", "", "", None)


def _start(card: Card, then: float = 0) -> tuple[float, float]:
    with Pi(card, has_cable=False) as pi:
        until(lambda: pi.is_high(ROLL_LAMP), seconds=STARTS_WITHIN, pause=0.1)
        lamp = time.monotonic() - pi.on_since
        until(pi.leds, seconds=STARTS_WITHIN, pause=0.1)
        led = time.monotonic() - pi.on_since
        time.sleep(then)
    return lamp, led
