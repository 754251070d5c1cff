"""A box wired straight to a Raspberry Pi."""

import contextlib
import logging
import time
from collections.abc import Callable
from math import inf
from operator import sub
from typing import Any

from gpiozero import Factory, InputDevice, OutputDevice, PinPWMUnsupported

from shutbox.boards.pins import Pins
from shutbox.game.pieces import NO_FLAPS, Flaps
from shutbox.wiring import Wiring
from shutbox.wiring.board import NO_SIGNAL, Signal, Switches, flaps_of, mask_of
from shutbox.wiring.lamps.kind import Wires
from shutbox.wiring.lamps.strip import spidev
from shutbox_firmware.debounce import Debouncer

# Seconds between looks at every pin, in case an edge was never reported: in play, and once no
# switch has moved for a while.
REREAD, REREAD_IDLE, IDLE_AFTER = 0.25, 2.0, 5.0
EDGE_AWAITED = 0.1  # once a look has found a pin changed

log = logging.getLogger(__name__)


class GpioBoard:
    def __init__(
        self,
        wiring: Wiring,
        factory: Factory,
        clock: Callable[[], float] = time.monotonic,
        spi: Callable[[], contextlib.AbstractContextManager[Callable[[bytes], object]]] = spidev,
    ) -> None:
        self._wiring, self._factory, self._clock, self._spi = wiring, factory, clock, spi
        self._lock: contextlib.AbstractContextManager[object] = contextlib.nullcontext()
        self._pins = Pins(factory)
        self._open = False
        self._roll_bit = 1 << wiring.size  # above the flaps, in the same mask
        self._inverted = mask_of(wiring.invert)
        self._debounce = wiring.debounce_ms / 1000
        self._pressed_at: float | None = None
        self._roll_moved_at = self._read_at = self._moved_at = -inf
        self._doubted, self._doubted_at = 0, inf  # pins that differ from their last edge
        self._lit, self._roll_lit, self._signal, self._hertz = NO_FLAPS, False, NO_SIGNAL, 0

    def open(self, listener: Switches) -> None:
        self._listener, self._lock = listener, listener.lock  # one lock from a flap to its LED
        self._open_outputs()
        inputs = (*self._wiring.switches, self._wiring.roll)
        self._switches = [self._pins.claim(InputDevice, gpio, pull_up=True) for gpio in inputs]
        # gpiozero holds its callbacks weakly.
        self._callbacks = [self._callback(1 << bit) for bit in range(len(inputs))]
        for switch, callback in zip(self._switches, self._callbacks, strict=True):
            switch.edges, switch.when_changed = "both", callback
        with self._lock:
            self._levels = Debouncer(len(self._switches), self._read(), self._debounce, sub)
            self._open, self._read_at = True, self._clock()
            if self._levels.steady & self._roll_bit:
                listener.roll_moved(True)
            listener.board_found(self._wiring.size, flaps_of(self._levels.steady & ~self._roll_bit))

    def close(self) -> None:
        with self._lock:
            self.light(NO_FLAPS, False, NO_SIGNAL)
            self.sound(0)
            self._open = False
        self._pins.close()

    # Switches

    def poll(self, now: float) -> float:
        with self._lock:
            if not self._open:
                return now + REREAD
            if now >= self._due():
                self._reread(now)
            return self._due()

    def _reread(self, now: float) -> None:
        """Pins first: a level whose end was never reported must not count as steady."""
        changed = self._doubted = self._read() ^ self._levels.levels
        if changed and self._doubted_at == inf:
            self._doubted_at = now  # its edge may be on its way, with the true time
            if changed & self._levels.levels & self._roll_bit:
                self._listener.roll_moved(False)  # meanwhile it must not count as a hold
        if changed and now < self._doubted_at + EDGE_AWAITED:
            return
        if changed & self._roll_bit:
            # With no edge to date it, a press is taken to be as short as it can be: the process
            # may have been frozen since the last look.
            was_held = self._levels.levels & self._roll_bit
            self._roll_moved_at = self._read_at if was_held else now
        if changed:
            self._report(self._levels.levels ^ changed)
            self._see(self._levels.levels ^ changed, now)
        self._read_at, self._doubted_at = now, inf
        self._settle(now)

    def _callback(self, bit: int) -> Callable[[float, int], None]:
        active, factory = 1 if self._inverted & bit else 0, self._factory

        def moment_of(ticks: float) -> float:
            """When an edge happened, which may be long before we hear of it."""
            return self._clock() - float(factory.ticks_diff(factory.ticks(), ticks))

        def on_edge(ticks: float, state: int) -> None:
            try:
                with self._lock:
                    if not self._open:
                        return
                    if self._levels.restless:  # a late `poll` must not swallow a whole tap
                        self._settle(moment_of(ticks))
                    levels = self._levels.levels & ~bit | bit * (state == active)
                    self._report(levels)  # first, as an LED waits
                    self._see(levels, moment_of(ticks))
                    if bit == self._roll_bit:
                        self._roll_moved_at = self._moved_at
                    if bit & self._doubted:
                        self._doubted_at = inf
                self._listener.wake()
            except Exception:  # one that escaped would end the factory's only callback thread
                log.exception("A switch's edge could not be handled")

        return on_edge

    def _read(self) -> int:
        levels = enumerate(self._pins.read(self._switches))
        return sum([1 << bit for bit, is_high in levels if not is_high]) ^ self._inverted

    def _report(self, levels: int) -> None:
        if (levels ^ self._levels.levels) & ~self._roll_bit:
            self._listener.flaps_moved(flaps_of(levels & ~self._roll_bit))
        if (levels ^ self._levels.levels) & self._roll_bit:
            self._listener.roll_moved(bool(levels & self._roll_bit))

    def _see(self, levels: int, now: float) -> None:
        self._levels.see(levels, now)
        self._moved_at = now

    def _settle(self, now: float) -> None:
        levels = self._levels
        before = levels.steady
        if levels.restless and levels.settle(now) & ~self._roll_bit:
            self._listener.flaps_settled(flaps_of(levels.steady & ~self._roll_bit))
        if levels.steady & ~before & self._roll_bit:
            self._pressed_at = self._roll_moved_at
            self._listener.roll_pressed()
        elif before & ~levels.steady & self._roll_bit and self._pressed_at is not None:
            self._listener.roll_released(max(self._roll_moved_at - self._pressed_at, 0))

    def _due(self) -> float:
        if self._doubted_at < inf:
            return self._doubted_at + EDGE_AWAITED
        is_idle = self._read_at > self._moved_at + IDLE_AFTER
        levels, reread = self._levels, self._read_at + (REREAD_IDLE if is_idle else REREAD)
        if not levels.restless:
            return reread
        moved = min(
            moment for bit, moment in enumerate(levels.moved_at) if levels.restless >> bit & 1
        )
        return min(reread, float(moved) + self._debounce + 1e-6)  # past any rounding

    # Lamps and the buzzer

    def _open_outputs(self) -> None:
        def output(gpio: int | None) -> Any:
            return None if gpio is None else self._pins.claim(OutputDevice, gpio)

        wires = Wires(output, self._pins.write, lambda: self._pins.enter_context(self._spi()))
        self._driver = self._wiring.leds.driver(wires)
        self._roll_lamp, self._buzzer = output(self._wiring.roll_led), output(self._wiring.buzzer)
        self._has_pwm = bool(self._buzzer)
        try:
            if self._buzzer:
                self._buzzer.frequency = 100
                self._buzzer.frequency = None
        except PinPWMUnsupported:  # such a pin factory can still switch a self-oscillating buzzer
            self._has_pwm = False

    def light(self, flaps: Flaps, roll: bool, signal: Signal) -> None:
        if not self._open:
            return
        changed = flaps ^ self._lit
        levels = self._driver(flaps, changed, signal) if changed or signal != self._signal else {}
        if self._roll_lamp and roll != self._roll_lit:
            levels[self._roll_lamp] = roll
        if levels:
            self._pins.write(levels)
        self._lit, self._roll_lit, self._signal = flaps, roll, signal

    def sound(self, hertz: int) -> None:
        if not self._open or not self._buzzer or hertz == self._hertz:
            return
        self._hertz = hertz
        if self._has_pwm:
            self._buzzer.frequency = hertz or None  # PWM at a duty of 0 still costs its wake-ups
        self._buzzer.state = 0.5 if hertz and self._has_pwm else bool(hertz)
