"""The simulated box of the moment, swapped for a bigger one when the rules need it."""

from collections.abc import Callable

from shutbox.boards.oled import Display, Oled, Picture
from shutbox.boards.wiring import Wiring, enlarged
from shutbox.box import Box
from shutbox.game import Rules
from shutbox.simulator.bench import Bench
from shutbox.simulator.mock_pi import MockPi
from shutbox.simulator.oled import Panel
from shutbox.simulator.pico import SimulatedPico

Watcher = Callable[[object], None]


def _unwatched(_what: object) -> None:
    pass


class Workshop:
    """It is also the screen's Display, since that must follow a swap."""

    def __init__(self, wiring: Wiring) -> None:
        self._own_wiring = wiring
        self._bench_watcher: Watcher = _unwatched
        self._screen_watcher: Watcher = _unwatched
        kind = wiring.display if wiring.has_screen else "ssd1306"
        self.panel = Panel(
            kind, lambda picture: self._screen_watcher(picture), rotate=wiring.rotate
        )
        self._oled = Oled(kind, bus=self.panel, rotate=wiring.rotate)
        self._build(wiring)

    def _build(self, wiring: Wiring) -> None:
        self.pico = SimulatedPico(wiring, self.panel) if wiring.kind == "serial" else None
        hardware = self.pico or MockPi(wiring)
        self.board = hardware.board
        self.bench: Bench = hardware.bench
        self.bench.on_change = lambda looks: self._bench_watcher(looks)
        self._display: Display = self.pico.board if self.pico else self._oled

    def watch(self, bench: Watcher, screen: Watcher) -> None:
        self._bench_watcher, self._screen_watcher = bench, screen

    def build_for(self, rules: Rules) -> bool:
        """Whether that took another box, which is not yet plugged in."""
        wiring = enlarged(self._own_wiring, max(rules.flaps))
        if wiring == self.bench.wiring:
            return False
        self._build(wiring)
        return True

    def fit(self, box: Box, rules: Rules) -> None:
        old_pico = self.pico
        if self.build_for(rules):
            box.swap_board(self.board)
            if old_pico:
                old_pico.unplug()
            self.set_cable(True)

    def set_cable(self, plugged: bool) -> None:
        if self.pico:
            self.pico.plug() if plugged else self.pico.unplug()
        self._bench_watcher(self.bench.looks)

    def show(self, picture: Picture) -> None:
        self._display.show(picture)

    def close(self) -> None:
        self._display.close()
