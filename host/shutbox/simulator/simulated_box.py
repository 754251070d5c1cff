"""A bench on mock pins or on a Pico, swapped for a bigger one when the rules need it."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from shutbox.board import Board, Display, Picture, Switches
from shutbox.boards.gpio import GpioBoard
from shutbox.boards.oled import Oled
from shutbox.game.pieces import NO_FLAPS, Flaps, flaps_up_to
from shutbox.referee.sheet import Entry
from shutbox.referee.view import View
from shutbox.simulator.bench import Bench, Looks
from shutbox.simulator.oled import Panel
from shutbox.simulator.pico import SimulatedPico
from shutbox.wiring import Wiring, enlarged
from shutbox.worker import Store

FLAPS_FILE = "flaps.json"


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


class SimulatedBox:
    """To the game it is the Board and the Display, whichever hardware is on the bench."""

    def __init__(self, wiring: Wiring) -> None:
        self.on_bench_change: Callable[[], None] = lambda: None
        self.on_screen_change: Callable[[], None] = lambda: None
        self._wake: Callable[[], None] = lambda: None
        self._store: Store | None = None
        self._left_down = NO_FLAPS
        self._own_wiring = self._wanted = wiring
        kind = wiring.display if wiring.has_screen else "ssd1306"
        self.panel = Panel(kind, lambda picture: self.on_screen_change(), rotate=wiring.rotate)
        self._oled = Oled(kind, bus=self.panel, rotate=wiring.rotate)
        self._build()

    def _build(self) -> None:
        wiring = self._wanted
        self.pico = SimulatedPico(wiring, self.panel) if wiring.kind == "serial" else None
        hardware = self.pico or MockPi(wiring)
        self._board: Board = hardware.board
        self.bench: Bench = hardware.bench
        self.bench.on_change = self._bench_changed
        self._display: Display = self.pico.board if self.pico else self._oled

    def _bench_changed(self, looks: Looks) -> None:
        if self._store and looks.down != self._left_down:
            self._left_down = looks.down
            self._store.keep(FLAPS_FILE, {"down": sorted(looks.down)})
        self.on_bench_change()

    def keep_flaps_in(self, store: Store) -> None:
        """Wooden flaps stay where they are while the power is off. Call it before `open`."""
        down = store.kept(FLAPS_FILE).get("down")
        if self._wanted != self.bench.wiring:
            self._build()
        for flap in flaps_up_to(self.bench.wiring.size):
            self.bench.set_flap(flap, isinstance(down, list) and flap in down)
        self._store, self._left_down = store, self.bench.looks.down

    def follow(self, view: View, news: Sequence[Entry]) -> None:
        """As an output, it learns how many flaps the rules need."""
        wanted = enlarged(self._own_wiring, max(view.table.rules.flaps))
        if wanted != self._wanted:
            self._wanted = wanted
            self._wake()

    def set_cable(self, plugged: bool) -> None:
        if self.pico:
            self.pico.plug() if plugged else self.pico.unplug()
        self.on_bench_change()

    def open(self, listener: Switches) -> None:
        self._listener, self._wake = listener, listener.wake
        if self._wanted != self.bench.wiring:
            self._build()
        self.set_cable(True)
        self._board.open(listener)

    def poll(self, now: float) -> float:
        if self._wanted != self.bench.wiring:
            self.close()
            self._listener.board_lost("")
            self.open(self._listener)
        return self._board.poll(now)

    def light(self, flaps: Flaps, roll: bool) -> None:
        self._board.light(flaps, roll)

    def sound(self, hertz: int) -> None:
        self._board.sound(hertz)

    def show(self, picture: Picture) -> None:
        self._display.show(picture)

    def close(self) -> None:
        self._board.close()
        self.set_cable(False)
