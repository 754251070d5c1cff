"""The firmware in a process of its own, behind a real port, through pyserial."""

import os
import signal
import socket
import subprocess
import threading
from unittest.mock import call

import pytest
from support.program import PATIENCE, eventually
from support.systems import MICROPYTHON, POSIX_SIGNALS
from support.virtual_box import WORKED_DICE, WORKED_TURN
from tools.ports import free_port

from shutbox.box.solver import SolverProcess
from shutbox.simulator.chip.cpython import _UsbSocket
from shutbox.simulator.oled import Panel
from shutbox.simulator.pico import SimulatedPico
from shutbox.wiring import PROFILES
from shutbox.wiring.board import NO_SIGNAL

PICO = {"profile": "pico-9", "tumble_ms": 0}


@pytest.mark.parametrize("interpreter", [pytest.param("MicroPython", marks=MICROPYTHON), "CPython"])
def test_the_worked_turn_with_the_cable_pulled_half_way(sim, needs, interpreter):
    path = os.path.dirname(needs("micropython")) if interpreter == "MicroPython" else os.devnull
    box = sim(dice=WORKED_DICE, board=PICO, env={"PATH": path})
    for number, (dice, move) in enumerate(WORKED_TURN):
        box.tap_until(phase="move", dice=list(dice))
        if number == 2:
            box.request("/api/sim/cable", {"plugged": False})
            box.expect(phase="offline")
            box.tap()
        box.flaps(*move)
        box.request("/api/sim/cable", {"plugged": True})
        box.expect(phase="roll", dice=list(dice))
    box.tap_until(phase="reset", open=[3])
    assert box.stop() == 0
    assert f"The firmware runs on {interpreter}" in box.output


def test_play_waits_for_a_board_that_is_absent(program, mocker, tmp_path):
    mocker.patch("support.program.Program._is_up", lambda box: box.process.is_alive())
    box = program(["play", "--board", "serial", "--port", tmp_path / "ttyACM9"])
    eventually(lambda: "Waiting for" in box.output and box.address.split(":")[1] in box.output)
    assert (box.state()["phase"], box.stop()) == ("offline", 0)


@pytest.fixture
def pico(mocker):
    """Not yet plugged in. Its `found` and `lost` are released at each such report."""
    pico = SimulatedPico(PROFILES["pico-12"], Panel("ssd1306", lambda picture: None))
    pico.found, pico.lost = threading.Semaphore(0), threading.Semaphore(0)
    pico.listener = mocker.Mock(lighting_after=lambda flap: None)
    pico.listener.board_found.side_effect = lambda *_: pico.found.release()
    pico.listener.board_lost.side_effect = lambda *_: pico.lost.release()
    yield pico
    pico.board.close()
    pico.unplug()


def test_without_pseudo_terminals_the_port_is_a_loopback_socket(pico, monkeypatch):
    monkeypatch.delattr(os, "openpty", raising=False)
    pico.plug()
    pico.board.open(pico.listener)
    assert pico.found.acquire(timeout=PATIENCE)
    assert pico.find()[0].startswith("socket://127.0.0.1:")
    pico.bench.set_flap(12, True)
    pico.board.light(frozenset({3, 11}), False, NO_SIGNAL)
    eventually(lambda: pico.bench.looks.lamps == {3, 11})
    # If a busy machine has dropped the link meanwhile, the flap comes with the new one.
    reports = call.flaps_settled({12}), call.board_found(12, {12})
    eventually(lambda: any(report in pico.listener.mock_calls for report in reports))


@POSIX_SIGNALS
def test_a_frozen_board_comes_back(pico):
    pico.plug()
    pico.board.open(pico.listener)
    assert pico.found.acquire(timeout=PATIENCE)
    pico.process.send_signal(signal.SIGSTOP)
    assert pico.lost.acquire(timeout=PATIENCE)
    pico.process.send_signal(signal.SIGCONT)
    assert pico.found.acquire(timeout=PATIENCE)


def test_a_dead_board_comes_back(pico):
    pico.plug()
    pico.board.open(pico.listener)
    assert pico.found.acquire(timeout=PATIENCE)
    pico.process.kill()
    assert pico.found.acquire(timeout=PATIENCE)


def test_on_windows_ctrl_c_reaches_neither_the_pico_nor_the_solver(pico, mocker):
    mocker.patch("subprocess.CREATE_NEW_PROCESS_GROUP", 0x200, create=True)
    mocker.patch("shutbox.simulator.pico.micropython", return_value=None)
    start = mocker.patch.object(subprocess, "Popen", side_effect=InterruptedError)
    for starter in pico.plug, lambda: SolverProcess().ask(None):
        with pytest.raises(InterruptedError):
            starter()
    assert [call.kwargs["creationflags"] & 0x200 for call in start.call_args_list] == [0x200] * 2


def test_a_late_board_on_a_socket_hears_only_the_newest_host():
    usb, heard = _UsbSocket(port := free_port()), bytearray(9)
    for said in b"gave up", b"gave up", b"waiting":
        with socket.create_connection(("127.0.0.1", port)) as host:
            host.sendall(said)
    count = eventually(lambda: usb.readinto(heard))
    assert heard[:count] == b"waiting"
