"""Where the flaps are, the order in which they fell, and which switches cannot be believed."""

import copy
from math import inf

from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.wiring.board import ROLL

TOGETHER = 0.015  # seconds; one hand never lands two flaps closer on purpose
# A switch is faulty once its edges have come this close for this long with no steady change.
CHATTER_GAP, CHATTER_LASTS = 0.1, 0.5
RECOVERED_AFTER = 3.0  # seconds without an edge


class FlapRow:
    """A faulty switch reads as down and still, so that its noise goes no further."""

    def __init__(self) -> None:
        self.down: Flaps = NO_FLAPS  # as of the latest edge
        self.steady: Flaps = NO_FLAPS
        self.faulty: frozenset[int] = NO_FLAPS
        self._levels = self._steady_levels = NO_FLAPS  # as the board gave them
        self._roll: frozenset[int] = NO_FLAPS  # {ROLL} while it is pressed
        self._faulty_flaps = NO_FLAPS
        self._bursts: dict[int, tuple[float, float]] = {}  # each one's first and last edge
        self._fell: dict[int, tuple[float, int]] = {}
        self._last_fall = -inf

    @property
    def closed(self) -> frozenset[int]:
        """Every switch as the board last gave it, faulty or not, and ROLL too."""
        return self._levels | self._roll

    @property
    def roll_is_down(self) -> bool:
        return bool(self._roll) and ROLL not in self.faulty

    @property
    def recovers_at(self) -> float:
        return min((self._bursts[one][1] for one in self.faulty), default=inf) + RECOVERED_AFTER

    def moved(self, down: Flaps, now: float) -> None:
        for flap in down ^ self._levels:
            self._edge(flap, now)
        self._levels = down
        self.down = down = down | self._faulty_flaps
        for flap in down.difference(self._fell):
            if now - self._last_fall > TOGETHER:
                self._last_fall = now
            self._fell[flap] = self._last_fall, -flap

    def after(self, flap: int) -> "FlapRow":
        """How the row would look if this flap moved. It is only to be judged."""
        row = copy.copy(self)
        row.down = self.down ^ {flap} | self._faulty_flaps
        return row

    def roll_moved(self, pressed: bool, now: float) -> None:
        if pressed != bool(self._roll):
            self._roll ^= {ROLL}
            self._edge(ROLL, now)

    def _edge(self, switch: int, now: float) -> None:
        first, last = self._bursts.get(switch, (now, now))
        first = first if now - last <= CHATTER_GAP else now
        self._bursts[switch] = first, now
        if now - first >= CHATTER_LASTS and switch not in self.faulty:
            self._set_faulty(self.faulty | {switch}, now)

    def came_to_rest(self, switch: int) -> None:
        if switch not in self.faulty:
            self._bursts.pop(switch, None)

    def settled(self, steady: Flaps, now: float) -> Flaps:
        """Returns the flaps that have moved."""
        for flap in steady ^ self._steady_levels:
            self.came_to_rest(flap)
        before, self._steady_levels = self.steady, steady
        self.steady = steady = steady | self._faulty_flaps
        self._fell.update({flap: (now, -flap) for flap in steady.difference(self._fell)})
        # Only now does a raised flap lose its place, so that a bounce or a spike cannot reorder.
        for flap in self._fell.keys() - steady - self.down:
            del self._fell[flap]
        return steady ^ before

    def recover(self, now: float) -> None:
        """Believes again the switches that have been still for long enough."""
        if calm := {one for one in self.faulty if now >= self._bursts[one][1] + RECOVERED_AFTER}:
            self._set_faulty(self.faulty - calm, now)

    def in_order(self, flaps: Flaps) -> list[int]:
        return sorted(flaps, key=lambda flap: self._fell.get(flap, (inf, 0)))

    def _set_faulty(self, faulty: frozenset[int], now: float) -> None:
        self.faulty, self._faulty_flaps = faulty, faulty - {ROLL}
        self.down = self._levels | self._faulty_flaps
        self.settled(self._steady_levels, now)
