"""Debouncing on levels: a level counts once it has stood still, so no last edge can be lost."""

TYPE_CHECKING = False  # MicroPython has no typing module
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PLACES = {1 << place: place for place in range(30)}  # MicroPython has no `bit_length`


class Debouncer:
    """Switches are bits of a mask. Each has its own timer, so a rattling one delays no other.

    Times are opaque, as a Pico's ticks are: only `elapsed(later, earlier)` reads them.
    """

    def __init__(
        self, count: int, levels: int, wait: float, elapsed: "Callable[[Any, Any], float]"
    ) -> None:
        self.levels = levels  # as last seen
        self.steady = levels
        self.restless = 0  # the switches that moved less than `wait` ago
        self.moved_at: list[Any] = [0] * count
        self._wait = wait
        self._elapsed = elapsed

    def see(self, levels: int, now: "Any") -> None:
        moved = levels ^ self.levels
        self.levels = levels
        self.restless |= moved
        while moved:
            bit = moved & -moved
            moved ^= bit
            self.moved_at[PLACES[bit]] = now

    def settle(self, now: "Any") -> int:
        """Takes the levels that have stood long enough, and returns which switches those are."""
        settled, restless = 0, self.restless
        while restless:
            bit = restless & -restless
            restless ^= bit
            if self._elapsed(now, self.moved_at[PLACES[bit]]) >= self._wait:
                settled |= bit
        self.restless ^= settled
        self.steady = self.steady & ~settled | self.levels & settled
        return settled
