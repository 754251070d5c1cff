"""A gpiozero pin factory on the kernel's GPIO character device, through libgpiod 2.

It sleeps until the kernel has an edge, where lgpio polls. All of the box's lines are one request,
so their edges come in order, and one call sets or reads any number of them.
"""

import contextlib
import os
import select
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero.pins.pi import PiFactory, PiPin

from shutbox.box.run import start_thread
from shutbox.errors import Failure

CONSUMER = "shutbox"
FORTY_PINS = 0xC03114  # a Pi 4's revision: gpiozero wants one, and every header has these GPIOs
TONE = Path(__file__).with_name("tone.py")

_BIAS = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.AS_IS}
_EDGES = {"both": Edge.BOTH, "rising": Edge.RISING, "falling": Edge.FALLING, "none": Edge.NONE}
_VALUES = (Value.INACTIVE, Value.ACTIVE)
_RISING = gpiod.EdgeEvent.Type.RISING_EDGE


def label_of(chip: Path) -> str:
    with gpiod.Chip(str(chip)) as opened:
        return opened.get_info().label


class GpiodFactory(PiFactory):  # type: ignore[misc]
    """It holds the lines from the opening of the first pin to the closing of the last."""

    def __init__(self, chip: Path, gpios: Iterable[int]) -> None:
        super().__init__()
        self.pin_class = GpiodPin
        self._chip, self._gpios = chip, tuple(gpios)
        self._open: dict[int, GpiodPin] = {}
        self._held = contextlib.ExitStack()

    def _get_revision(self) -> int:
        return FORTY_PINS

    ticks = staticmethod(time.monotonic)  # the clock with which the kernel stamps an edge

    @staticmethod
    def ticks_diff(later: float, earlier: float) -> float:
        return later - earlier

    def close(self) -> None:
        for pin in list(self._open.values()):
            pin.close()

    def write(self, levels: Mapping["GpiodPin", bool]) -> None:
        self.request.set_values({pin.gpio: _VALUES[level] for pin, level in levels.items()})

    def read(self, pins: Iterable["GpiodPin"]) -> list[bool]:
        return [value is Value.ACTIVE for value in self.request.get_values([p.gpio for p in pins])]

    def add(self, pin: "GpiodPin") -> None:
        if not self._open:
            self._take_lines()
        self._open[pin.gpio] = pin

    def remove(self, pin: "GpiodPin") -> None:
        if self._open.pop(pin.gpio, None):
            del self.pins[pin.info]
            self.configure()
            if not self._open:
                self._held.close()

    def configure(self) -> None:
        """The kernel takes every line's settings at once, so outputs must be given their levels."""
        levels = dict(zip(self._gpios, self.request.get_values(self._gpios), strict=True))
        unused = gpiod.LineSettings(direction=Direction.INPUT)
        self.request.reconfigure_lines(
            {
                gpio: self._open[gpio].settings(level) if gpio in self._open else unused
                for gpio, level in levels.items()
            }
        )

    def _take_lines(self) -> None:
        with gpiod.Chip(str(self._chip)) as chip:
            for gpio in self._gpios:  # a refused request would not say which line, or whose
                if (line := chip.get_line_info(gpio)).used:
                    raise Failure(
                        f"GPIO{gpio} is busy: {line.consumer or 'the kernel'!r} holds it.\n"
                        "Stop that program, or switch that interface off in raspi-config."
                    )
            inputs = gpiod.LineSettings(direction=Direction.INPUT)
            self.request = self._held.enter_context(
                chip.request_lines({self._gpios: inputs}, CONSUMER)
            )
        stopped, stop = os.pipe()
        thread = start_thread("edges", self._watch, stopped)
        for end in stopped, stop:
            self._held.callback(os.close, end)
        self._held.callback(thread.join)
        self._held.callback(os.write, stop, b"x")

    def _watch(self, stopped: int) -> None:
        request, waiting = self.request, select.poll()
        for source in request.fd, stopped:
            waiting.register(source, select.POLLIN)
        while waiting.poll() == [(request.fd, select.POLLIN)]:
            for edge in request.read_edge_events():
                if (pin := self._open.get(edge.line_offset)) and (on_edge := pin.when_changed):
                    on_edge(edge.timestamp_ns / 1e9, edge.event_type is _RISING)


class GpiodPin(PiPin):  # type: ignore[misc]
    """Its PWM is for a buzzer: any duty but 0 is a square wave."""

    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self.gpio: int = self._number
        self._function, self._pull, self._edges = "input", "floating", "both"
        self._is_watched = self._is_driven = False
        self._hertz: int | None = None
        self._tone: subprocess.Popen[bytes] | None = None
        factory.add(self)

    def settings(self, level: Value) -> gpiod.LineSettings:
        if self._function == "output":
            level = level if self._is_driven else Value.INACTIVE  # not what the input floated to
            return gpiod.LineSettings(direction=Direction.OUTPUT, output_value=level)
        edges = _EDGES[self._edges if self._is_watched else "none"]
        return gpiod.LineSettings(
            direction=Direction.INPUT, bias=_BIAS[self._pull], edge_detection=edges
        )

    def close(self) -> None:
        if tone := self._tone:
            self._tone = None
            tone.kill()
            tone.communicate()
        self.factory.remove(self)

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, value: str) -> None:
        if value != self._function:
            self._function = value
            self.factory.configure()
            self._is_driven = value == "output"

    def _get_state(self) -> bool:
        return bool(self.factory.read([self])[0])

    def _set_state(self, value: float) -> None:
        if self._hertz:
            self._play(self._hertz if value else 0)
        else:
            self.factory.write({self: bool(value)})

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        self._pull = value
        self.factory.configure()

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        self._edges = value
        if self._is_watched:
            self.factory.configure()

    def _enable_event_detect(self) -> None:
        self._is_watched = True
        self.factory.configure()

    def _disable_event_detect(self) -> None:
        self._is_watched = False
        self.factory.configure()

    def _get_frequency(self) -> int | None:
        return self._hertz

    def _set_frequency(self, value: int | None) -> None:
        if value and not self._tone:
            request = self.factory.request
            place = request.offsets.index(self.gpio)
            self._tone = subprocess.Popen(
                [sys.executable, "-I", "-S", TONE, str(request.fd), str(place)],
                stdin=subprocess.PIPE,
                bufsize=0,
                pass_fds=[request.fd],
                start_new_session=True,  # Ctrl+C is for the box
            )
            assert self._tone.stdin
            os.set_blocking(self._tone.stdin.fileno(), False)
        if not value:
            self._play(0)
        self._hertz = value

    def _play(self, hertz: int) -> None:
        if self._tone and self._tone.stdin:
            with contextlib.suppress(OSError):  # a box plays on without its sound
                self._tone.stdin.write(hertz.to_bytes(2))
