"""A bench with no pins under it, and so with no bounce."""

from collections.abc import Callable
from dataclasses import replace
from math import inf

from shutbox.game.pieces import Flaps
from shutbox.simulator.bench import Bench
from shutbox.simulator.growing_box import GrowingBox
from shutbox.wiring import Wiring, smallest_profile
from shutbox.wiring.board import DARK, Board, Picture, Signal, Switches


class PinlessBoard:
    def __init__(self, wiring: Wiring, clock: Callable[[], float]) -> None:
        self.bench, self._clock = Bench(wiring, self._switch_moved), clock
        self._listener: Switches | None = None
        self._pressed_at: float | None = None

    def open(self, listener: Switches) -> None:
        self._listener = listener
        listener.board_found(self.bench.wiring.size, self.bench.looks.down)

    def _switch_moved(self, pin: int, closed: bool) -> None:
        if not (listener := self._listener):
            return
        if pin != self.bench.wiring.roll:
            listener.flaps_moved(self.bench.looks.down)
            listener.flaps_settled(self.bench.looks.down)
            return
        listener.roll_moved(closed)
        if closed:
            self._pressed_at = self._clock()
            listener.roll_pressed()
        elif self._pressed_at is not None:
            listener.roll_released(self._clock() - self._pressed_at)

    def poll(self, now: float) -> float:
        return inf

    def light(self, flaps: Flaps, roll: bool, signal: Signal) -> None:
        self.bench.change(lamps=flaps, roll_lamp=roll)

    def sound(self, hertz: int) -> None:
        self.bench.change(hertz=hertz)

    def close(self) -> None:
        self._listener = None


class PinlessBox(GrowingBox):
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._picture = clock, DARK
        super().__init__(replace(smallest_profile("gpio", 1), debounce_ms=0))

    def wire(self, wiring: Wiring) -> tuple[Board, Bench]:
        board = PinlessBoard(wiring, self._clock)
        return board, board.bench

    def show(self, picture: Picture) -> None:
        self._picture = picture
        self.on_screen_change()

    @property
    def picture(self) -> Picture:
        return self._picture
