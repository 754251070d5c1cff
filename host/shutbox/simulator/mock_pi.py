"""A bench wired to gpiozero's mock pins, under the real GPIO board."""

import time
from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from shutbox.boards.gpio import GpioBoard
from shutbox.boards.wiring import Wiring
from shutbox.simulator.bench import Bench


class _WiredPin(MockPWMPin):  # type: ignore[misc]
    def __init__(self, factory: Any, info: Any) -> None:
        self.gpio = int(info.name.removeprefix("GPIO"))
        super().__init__(factory, info)

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        if self.gpio in self.factory.bench.grounded:  # a closed switch beats the pull-up
            self._change_state(False)

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        self.factory.bench.output_changed(self.gpio, bool(value), self.frequency or 0)

    def _change_state(self, value: float) -> Any:
        self.states.clear()  # the mock's log of every change would grow for ever
        changed = super()._change_state(value)
        self._last_change = self.factory.ticks()  # which stamps the edge
        return changed


class MockPi:
    def __init__(self, wiring: Wiring, clock: Callable[[], float] = time.monotonic) -> None:
        self.factory = MockFactory(pin_class=_WiredPin)
        self.factory.ticks = clock
        self.bench = self.factory.bench = Bench(wiring, self.ground)
        self.board = GpioBoard(wiring, self.factory, clock)

    def ground(self, gpio: int, closed: bool) -> None:
        pin = self.factory.pin(gpio)
        pin.drive_low() if closed else pin.drive_high()
