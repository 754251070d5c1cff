"""A box on a page. It is swapped for a bigger one when the rules need more flaps."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from shutbox.game.pieces import NO_FLAPS, Flaps, flaps_up_to
from shutbox.referee.sheet import Entry
from shutbox.referee.view import View
from shutbox.simulator.bench import Bench, Looks
from shutbox.wiring import Wiring, enlarged
from shutbox.wiring.board import Board, Picture, Signal, Switches
from shutbox.worker import Store

FLAPS_FILE = "flaps.json"


class GrowingBox(ABC):
    """To the game it is the Board and the Display, whatever is on the bench."""

    def __init__(self, wiring: Wiring) -> None:
        self.on_bench_change: Callable[[], None] = lambda: None
        self.on_screen_change: Callable[[], None] = lambda: None
        self._wake: Callable[[], None] = lambda: None
        self._store: Store | None = None
        self._left_down = NO_FLAPS
        self._is_probed = False
        self._own_wiring = self._wanted = wiring
        self._build()

    @abstractmethod
    def wire(self, wiring: Wiring) -> tuple[Board, Bench]: ...

    @abstractmethod
    def show(self, picture: Picture) -> None: ...

    @property
    @abstractmethod
    def picture(self) -> Picture: ...

    @property
    def is_plugged(self) -> bool | None:
        """None if it has no cable."""
        return None

    def set_cable(self, plugged: bool) -> None:
        self.on_bench_change()

    def _build(self) -> None:
        self._board, self.bench = self.wire(self._wanted)
        self.bench.on_change = self._bench_changed

    def probe(self, believed: Wiring) -> Board:
        """While this one is closed: a board with other settings, on the same wires."""
        self._is_probed = True
        board = self._rewire(believed)
        self.set_cable(True)
        return board

    def _rewire(self, believed: Wiring) -> Board:
        self.set_cable(False)
        board, bench = self.wire(believed)
        was, self.bench = self.bench, bench
        bench.wiring, bench.looks, bench.pixels = was.wiring, was.looks, was.pixels
        bench.on_change = self._bench_changed
        return board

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

    def open(self, listener: Switches) -> None:
        self._listener, self._wake = listener, listener.wake
        if self._is_probed:
            self._board, self._is_probed = self._rewire(self.bench.wiring), False
        if self._wanted != self.bench.wiring:
            self._build()
        self.set_cable(True)
        self._board.open(listener)

    def poll(self, now: float) -> float:
        if self._wanted != self.bench.wiring and not self._is_probed:
            self.close()
            self._listener.board_lost("")
            self.open(self._listener)
        return self._board.poll(now)

    def light(self, flaps: Flaps, roll: bool, signal: Signal) -> None:
        self._board.light(flaps, roll, signal)

    def sound(self, hertz: int) -> None:
        self._board.sound(hertz)

    def close(self) -> None:
        self._board.close()
        self.set_cable(False)
