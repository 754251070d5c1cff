"""A bench on mock pins or on a Pico, under the drivers of a real box."""

import time
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from shutbox.boards.gpio import GpioBoard
from shutbox.boards.oled import Oled
from shutbox.simulator.bench import Bench
from shutbox.simulator.growing_box import GrowingBox
from shutbox.simulator.oled import Panel
from shutbox.simulator.pico import SimulatedPico
from shutbox.simulator.strip import from_spi
from shutbox.wiring import Wiring
from shutbox.wiring.board import Board, Picture
from shutbox.wiring.lamps.strip import SPI_DATA, SPI_HERTZ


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
        self.board = GpioBoard(wiring, self.factory, clock, lambda: nullcontext(self.send))

    def send(self, data: bytes) -> None:
        self.bench.pulsed(SPI_DATA, from_spi(data, SPI_HERTZ))

    def ground(self, gpio: int, closed: bool) -> None:
        pin = self.factory.pin(gpio)
        pin.drive_low() if closed else pin.drive_high()


class SimulatedBox(GrowingBox):
    def __init__(self, wiring: Wiring) -> None:
        kind = wiring.display if wiring.has_screen else "ssd1306"
        self.panel = Panel(kind, lambda picture: self.on_screen_change(), rotate=wiring.rotate)
        self._oled = Oled(kind, bus=self.panel, rotate=wiring.rotate)
        super().__init__(wiring)

    def wire(self, wiring: Wiring) -> tuple[Board, Bench]:
        self.pico = SimulatedPico(wiring, self.panel) if wiring.kind == "serial" else None
        hardware = self.pico or MockPi(wiring)
        return hardware.board, hardware.bench

    def show(self, picture: Picture) -> None:
        (self.pico.board if self.pico else self._oled).show(picture)

    @property
    def picture(self) -> Picture:
        return self.panel.picture

    @property
    def is_plugged(self) -> bool | None:
        return self.pico.is_plugged if self.pico else None

    def set_cable(self, plugged: bool) -> None:
        if self.pico:
            self.pico.plug() if plugged else self.pico.unplug()
        super().set_cable(plugged)
