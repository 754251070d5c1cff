import errno
import os
from types import SimpleNamespace

import pytest
import serial
from support.systems import PSEUDO_TERMINALS, not_on_wine
from support.virtual_pico import ThreadlessBoard, list_ports

from shutbox.boards.serial.board import Search
from shutbox.boards.serial.link import Link
from shutbox.boards.serial.ports import Ports, PortTrouble, shut
from shutbox.wiring import PROFILES
from shutbox.wiring.board import NO_SIGNAL


@pytest.fixture
def terminal():
    ends = os.openpty()
    yield os.ttyname(ends[1])
    for end in ends:
        os.close(end)


def test_the_search_takes_picos_only(monkeypatch):
    devices = [("ttyS0", None, None), ("printer", 0x1A86, 0x7523), ("probe", 0x2E8A, 0x000C)]
    devices += [("ttyACM1", 0x2E8A, 0x0005)]
    listed = [SimpleNamespace(device=name, vid=vid, pid=pid) for name, vid, pid in devices]
    list_ports(monkeypatch, lambda: listed)
    assert (Ports("auto").find(), Ports("COM3").find()) == (["ttyACM1"], ["COM3"])


@not_on_wine("8 lacks a function that pyserial needs to list the ports")
def test_this_systems_own_ports_can_be_searched():
    from serial.tools.list_ports import comports

    assert set(Ports("auto").find()) <= {port.device for port in comports()}


@PSEUDO_TERMINALS
def test_a_port_in_use(terminal):
    first = Ports(terminal).open(terminal)
    with pytest.raises(PortTrouble, match=r"is in use\. Close mpremote"):
        Ports(terminal).open(terminal)
    shut(first)
    shut(Ports(terminal).open(terminal))


@PSEUDO_TERMINALS
def test_a_write_to_a_peer_that_never_reads_gives_up(terminal):
    port = Ports(terminal).open(terminal)
    with pytest.raises(serial.SerialTimeoutException):
        port.write(b"x" * 1_000_000)
    shut(port)


@pytest.mark.parametrize("code", [errno.EACCES, errno.EPERM])
def test_a_missing_group_is_told_from_the_services_sandbox(mocker, code):
    mocker.patch.object(serial.Serial, "open", side_effect=serial.SerialException(code, "no"))
    with pytest.raises(PortTrouble) as trouble:
        Ports("auto").open("ttyACM0")
    advice = [cure for cure in ("dialout", "DeviceAllow") if cure in str(trouble.value)]
    assert advice == ["dialout" if code == errno.EACCES else "DeviceAllow"]


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (PermissionError(13, "Accès refusé."), "is in use"),
        (FileNotFoundError(2, ""), "Waiting for"),
    ],
)
def test_a_com_ports_trouble_is_understood_in_any_language(mocker, error, said):
    told = serial.SerialException(f"could not open port 'COM12': {error!r}")  # with no errno
    mocker.patch.object(serial.Serial, "open", side_effect=told)
    with pytest.raises(PortTrouble, match=said):
        Ports("auto").open("COM12")


def test_a_light_that_changes_just_before_a_read_does_not_wait_for_it(mocker):
    """As on Windows, where `cancel_read` does nothing unless a read is under way."""
    port = mocker.Mock(spec=["read", "write", "cancel_read", "open"])
    mocker.patch("serial.serial_for_url", return_value=port)
    board = ThreadlessBoard(PROFILES["pico-9"], Ports("COM3"))
    board.open(mocker.Mock())
    port.write.side_effect = lambda lines: board.light(frozenset({1}), False, NO_SIGNAL)
    board.step()
    assert (port.write.called, port.read.called, port.timeout) == (True, False, 0.01)


@pytest.mark.parametrize(
    ("name", "said"), [("absent", "Waiting for"), ("odd://", "cannot be opened")]
)
def test_a_port_that_is_not_there(name, said):
    with pytest.raises(PortTrouble, match=said):
        Ports(name).open(name)


def test_each_pico_gets_its_turn_and_a_new_one_goes_first(mocker):
    ports, silent = mocker.Mock(open=lambda name: name), mocker.Mock(Link, is_up=False, trouble="")
    ports.find.return_value, silent.saw_prompt = [], False
    search, tried = Search(ports), []
    assert (search.open_next(0), "No board found" in search.trouble) == (None, True)
    for now, names in enumerate([["a", "b"]] * 3 + [["a", "b", "c"]]):
        ports.find.return_value = names
        tried.append(search.open_next(now))
        search.ended(silent, now + 0.5)
    assert tried == ["a", "b", "a", "c"]
    assert search.trouble == "The board on a has no shutbox firmware. Run `shutbox flash`."
