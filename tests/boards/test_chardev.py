"""Our pin factory, on a double of the kernel's line request. `dev.py vm` runs it on a real one."""

import os
import struct
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.program import eventually

from shutbox.boards.gpio import GpioBoard
from shutbox.errors import Failure
from shutbox.wiring import PROFILES
from shutbox.wiring.board import NO_SIGNAL

if sys.platform != "linux":
    pytest.skip("Only Linux has the GPIO character device.", allow_module_level=True)

import gpiod
from gpiod.line import Bias, Direction, Edge, Value

from shutbox.boards import chardev, tone

WIRING = replace(PROFILES["pi-9"], buzzer=None)


class Request:
    """Inputs float high, which is the worst that an LED's line could do."""

    def __init__(self, offsets):
        self.offsets, self.settings, self.writes, self.released = list(offsets), {}, [], False
        self.levels = dict.fromkeys(offsets, Value.ACTIVE)
        self.fd, self._ready = os.pipe()
        self._edges = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.released = True
        os.close(self.fd)
        os.close(self._ready)

    def reconfigure_lines(self, settings):
        self.settings = settings
        outputs = {
            g: s.output_value for g, s in settings.items() if s.direction is Direction.OUTPUT
        }
        self.set_values(outputs)

    def get_values(self, lines):
        return [self.levels[line] for line in lines]

    def set_values(self, values):
        self.writes.append(values)
        self.levels |= values

    def edge(self, gpio, high, at):
        self.levels[gpio] = Value(int(high))
        kind = gpiod.EdgeEvent.Type.RISING_EDGE if high else gpiod.EdgeEvent.Type.FALLING_EDGE
        self._edges.append(gpiod.EdgeEvent(kind.value, int(at * 1e9), gpio, 0, 0))
        os.write(self._ready, b"x")

    def read_edge_events(self):
        return [self._edges.pop(0) for _ in os.read(self.fd, 64)]


@pytest.fixture
def chip(mocker):
    chip = mocker.patch.object(gpiod, "Chip").return_value.__enter__.return_value
    chip.holders = {}
    chip.get_line_info = lambda gpio: SimpleNamespace(
        used=gpio in chip.holders, consumer=chip.holders.get(gpio)
    )
    chip.request_lines = lambda lines, consumer: Request(*lines)
    return chip


@pytest.fixture
def factory(chip):
    return chardev.GpiodFactory(Path("gpiochip0"), [gpio for *_, gpio in WIRING.pins()])


@pytest.fixture
def board(factory, mocker):
    board = GpioBoard(WIRING, factory)
    board.listener = mocker.MagicMock()
    board.open(board.listener)
    yield board
    board.close()


def test_switches_are_pulled_up_and_watched_and_no_led_flashes_on_opening(board, factory):
    for gpio in (*WIRING.switches, WIRING.roll):
        settings = factory.request.settings[gpio]
        assert (settings.bias, settings.edge_detection) == (Bias.PULL_UP, Edge.BOTH)
    assert {value for write in factory.request.writes for value in write.values()} == {
        Value.INACTIVE
    }


def test_every_led_and_rolls_lamp_change_in_one_call(board, factory):
    factory.request.writes.clear()
    board.light(frozenset({1, 9}), True, NO_SIGNAL)
    assert factory.request.writes == [dict.fromkeys([16, 24, 25], Value.ACTIVE)]


def test_a_press_is_timed_by_the_kernels_stamps(board, factory):
    long_ago = time.monotonic() - 60
    factory.request.edge(WIRING.roll, False, long_ago)
    factory.request.edge(WIRING.roll, True, long_ago + 0.125)
    eventually(lambda: board.listener.wake.call_count == 2)
    board.poll(time.monotonic())
    board.listener.roll_released.assert_called_once_with(pytest.approx(0.125, abs=0.02))


def test_closing_frees_the_lines_and_ends_the_thread(board, factory):
    board.close()
    assert {settings.direction for settings in factory.request.settings.values()} == {
        Direction.INPUT
    }
    assert factory.request.released
    assert "edges" not in [thread.name for thread in threading.enumerate()]


def test_a_busy_line_is_named_with_its_holder(chip, factory, mocker):
    chip.holders[8] = "spi0 CS0"
    with pytest.raises(Failure, match="GPIO8 is busy: 'spi0 CS0' holds it"):
        GpioBoard(WIRING, factory).open(mocker.MagicMock())


def test_the_tone_is_a_square_wave_that_ends_low_and_sleeps_in_silence(mocker):
    now, waits, levels = [0.0], [], []
    pitches = [(0, (2000).to_bytes(2)), (0.0101, (0).to_bytes(2)), (60, b"")]

    def wait(sources, _writers, _errors, seconds):
        waits.append(seconds)
        now[0] = min(pitches[0][0], float("inf") if seconds is None else now[0] + seconds)
        return [sources if now[0] >= pitches[0][0] else []]

    mocker.patch.object(tone, "select", SimpleNamespace(select=wait))
    mocker.patch.object(tone, "time", SimpleNamespace(monotonic=lambda: now[0]))
    mocker.patch.object(tone, "os", SimpleNamespace(read=lambda *_: pitches.pop(0)[1]))
    ioctl = mocker.patch.object(tone, "fcntl").ioctl
    tone.play(3, 2, 0)
    levels = [struct.unpack("QQ", call.args[2]) for call in ioctl.call_args_list]
    assert levels == [(4, 4), (0, 4)] * 21 + [(0, 4)]
    assert (waits[1:41], waits[-1]) == (pytest.approx([0.00025] * 40), None)
