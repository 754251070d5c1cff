"""Each end against a recording of the first release's other end.

It must also write what the release wrote in its place, which the other end is known to take.
"""

from pathlib import Path

import pytest
from support.virtual_pico import VirtualPico

from shutbox.wiring import PROFILES
from shutbox.wiring.board import NO_SIGNAL, Picture

WIRING, PICTURE = PROFILES["pico-12"], Picture(bytes(range(256)) * 4, False)
_, *PARTS = Path(__file__).with_name("released.txt").read_bytes().split(b"\n\n")
RECORDED = [[line + b"\r\n" for line in part.splitlines()[1:]] for part in PARTS]
SHOWING, PRESSING, LETTING_GO = RECORDED
EVERY_LINE = [*SHOWING, *PRESSING, *LETTING_GO]


def hosts(lines):
    return [line for line in lines if line.split()[2].isupper()]


def boards(lines):
    return [line for line in lines if line.split()[2].islower()]


@pytest.fixture
def pico():
    pico = VirtualPico(WIRING, lambda: pico.now)
    pico.now = 1000.0
    pico.plug()
    return pico


def test_the_released_host_gets_lights_a_note_a_picture_a_flap_and_a_press(pico):
    def hear(lines):
        for line in lines:
            pico.down.write(line)
            pico.run()

    def move(pin, closed, answers, then_wait):
        pico.ground(pin, closed)
        for answer, seconds in zip(answers, (0.0205, then_wait), strict=True):
            hear([answer])
            pico.now += seconds
            pico.run()

    pico.host_stalled = True
    hear(hosts(SHOWING))
    assert (pico.bench.looks[-3:], pico.panel.picture) == (({3, 11}, False, 440), PICTURE)
    *answers, lights = hosts(PRESSING)
    move(WIRING.switches[11], True, answers[:2], then_wait=0.0195)
    move(WIRING.roll, True, answers[2:], then_wait=0.0795)
    hear([lights])
    assert pico.bench.looks[-3:] == (set(), True, 440)
    move(WIRING.roll, False, hosts(LETTING_GO), then_wait=0)
    assert pico.up.carried == boards(EVERY_LINE)


def test_the_released_firmware_gets_the_same(pico, mocker):
    def hear(lines):
        for line in boards(lines):
            pico.up.write(line)
            pico.run()

    mocker.patch("secrets.token_hex", return_value=SHOWING[0].split()[3].decode())
    pico.stalled, board = True, pico.board
    board.open(heard := mocker.Mock(lighting_after=lambda flap: None))
    board.light(frozenset({3, 11}), False, NO_SIGNAL)
    board.sound(440)
    board.show(PICTURE)
    pico.run()
    hear([*SHOWING, *PRESSING])
    heard.roll_pressed.assert_called_once()
    board.light(frozenset(), True, NO_SIGNAL)
    pico.run()
    hear(LETTING_GO)
    assert (heard.flaps_settled.call_args.args, heard.roll_released.call_count) == (({12},), 1)
    written, recorded = [line.lstrip(b"\x02") for line in pico.down.carried], hosts(EVERY_LINE)
    del written[2], recorded[2]  # the panel's set-up has changed, and a board only passes it on
    assert written == recorded
