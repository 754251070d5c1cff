"""The flaps and the ROLL button: levels, steady levels, and the presses that the host lacks."""

import time
from array import array

import micropython
from machine import Pin

from shutbox_firmware.debounce import PLACES, Debouncer
from shutbox_firmware.frames import MOST_PRESSES

TYPE_CHECKING = False  # MicroPython has no typing module
if TYPE_CHECKING:
    from time import _TicksMs  # type: ignore[attr-defined]

# After this many edges with no pause of PACE_MS, a switch chatters, and is news only at that pace.
MOST_EDGES = 16
PACE_MS = 10
# Kinds of news, which may be or-ed together. Only a switch's first edge after a pause is urgent.
NOTHING, ROUTINE, URGENT = 0, 1, 2


@micropython.viper
def _read(pins) -> int:  # type: ignore[no-untyped-def]
    high = 0
    for pin in pins:
        high = high << 1 | int(pin())
    return high


class Switches:
    """The last pin is ROLL, so its bit is the one above the flaps'."""

    def __init__(self, pins: list[int], inverted: int, debounce_ms: int) -> None:
        self._pins = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in reversed(pins)]
        self._roll = 1 << len(pins) - 1
        self._active_low = (1 << len(pins)) - 1 ^ inverted
        time.sleep_us(100)  # for the pull-ups to charge the wires
        self._high = _read(self._pins)
        self._levels = Debouncer(
            len(pins), self._high ^ self._active_low, debounce_ms, time.ticks_diff
        )
        self._held = False  # stays False through a press that began before this session
        self._presses = self._heard = 0
        self._lengths = [0] * MOST_PRESSES  # of the presses that the host lacks, in a ring
        self._flaps = [0] * MOST_PRESSES  # as they were at each one's end
        self._pressed_at = self._paced_at = self._scanned_at = time.ticks_ms()
        self._edges = [0] * len(pins)
        self._chattering = 0
        self._stirred = 0  # the switches that have moved since `_paced_at`

    @property
    def levels(self) -> int:
        return self._levels.levels

    def scan(self, now: "_TicksMs") -> int:
        """The kind of news."""
        high, levels = _read(self._pins), self._levels
        moved = high ^ self._high
        if moved:
            self._high = high
            self._stirred |= moved
            moved &= ~self._chattering
            if moved:
                return self._move(moved, now)
        if now == self._scanned_at:
            return NOTHING
        self._scanned_at = now
        if self._chattering and time.ticks_diff(now, self._paced_at) >= PACE_MS:
            self._pace(now)
            return ROUTINE
        return self._settle(now) if levels.restless else NOTHING

    def tell(self, state: array) -> None:
        """Fills in the numbers of an `s` frame."""
        unheard = self._presses - self._heard
        state[0] = self._levels.levels
        state[1] = self._levels.steady
        state[2] = 1 if self._held else 0
        state[3] = self._presses
        state[4] = unheard
        state[5] = self._lengths[self._heard % MOST_PRESSES] if unheard else 0
        state[6] = self._flaps[self._heard % MOST_PRESSES] if unheard else 0

    def heard(self, presses: int) -> bool:
        """Forgets the presses that the host has. Whether that brings another to the front."""
        if presses <= self._heard:
            return False
        self._heard = min(presses, self._presses)
        return self._heard < self._presses

    def _move(self, moved: int, now: "_TicksMs") -> int:
        levels, rest, news = self._levels, moved, ROUTINE
        while rest:
            bit = rest & -rest
            rest ^= bit
            place = PLACES[bit]
            if not 0 <= time.ticks_diff(now, levels.moved_at[place]) < PACE_MS:
                self._edges[place], news = 1, URGENT
            elif self._edges[place] < MOST_EDGES:
                self._edges[place] += 1
            else:
                if not self._chattering:
                    self._paced_at = now
                self._chattering |= bit
        levels.see(levels.levels ^ moved, now)
        levels.restless &= ~self._chattering
        return news

    def _pace(self, now: "_TicksMs") -> None:
        """A switch that still chatters has had both levels, so the host is told the other one."""
        levels, calm = self._levels, self._chattering & ~self._stirred
        self._chattering ^= calm
        levels.levels ^= self._chattering
        if calm:  # its debounce starts from the last moment at which it can have moved
            true = levels.levels & ~calm | (self._high ^ self._active_low) & calm
            levels.levels = true ^ calm
            levels.see(true, self._paced_at)
        self._stirred, self._paced_at = 0, now

    def _settle(self, now: "_TicksMs") -> int:
        levels = self._levels
        before = levels.steady
        if not levels.settle(now):
            return NOTHING
        if levels.steady & ~before & self._roll:
            self._held, self._pressed_at = True, levels.moved_at[-1]
        elif self._held and not levels.steady & self._roll:
            self._held = False
            if self._presses - self._heard < MOST_PRESSES:
                place = self._presses % MOST_PRESSES
                self._lengths[place] = abs(time.ticks_diff(levels.moved_at[-1], self._pressed_at))
                self._flaps[place] = levels.steady
                self._presses += 1
        return ROUTINE
