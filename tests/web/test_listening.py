"""A box whose pages cannot be served plays on."""

import errno
import os
import socket

import pytest
from support.owner import log_in
from support.program import SHUTBOX, eventually
from tools import ctrl_c

from shutbox.keys.addresses import Address
from shutbox.web.connections import Connection
from shutbox.web.server import Server

ON_MOCK_PINS = {"GPIOZERO_PIN_FACTORY": "mock", "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin"}


@pytest.mark.parametrize(
    ("code", "notice"),
    [(errno.EADDRINUSE, "No pages: port in use"), (errno.EADDRNOTAVAIL, "No pages: no address")],
)
def test_it_says_so_once_and_keeps_trying(box, mocker, code, notice):
    site, notices = mocker.Mock(), []
    mocker.patch("time.sleep", side_effect=lambda seconds: notices.append(box.notices))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        mocker.patch("socket.create_server", side_effect=[*[OSError(code, "no")] * 3, listener])
        Server(Address("127.0.0.1", 8099)).run(lambda: site, box.box)
    site.serve.assert_called_once_with(listener)
    assert (notices, box.notices) == ([(notice,)] * 3, ())
    trouble, back = box.said[-2:]
    assert ("Play goes on" in trouble, back) == (True, "The pages are back.")


@pytest.mark.parametrize("fault", ["No pages: port in use", "The pages have failed"])
def test_the_real_program_plays_on(tmp_path, monkeypatch, fault):
    (tmp_path / "aiohttp.py").write_text("raise ImportError('half installed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    for name, value in ON_MOCK_PINS.items():
        monkeypatch.setenv(name, value)
    (config := tmp_path / "box.toml").write_text('language = "en"\n[board]\ndisplay = "none"')
    log = tmp_path / "log"
    with socket.create_server(("127.0.0.1", 0)) as taken, log.open("wb") as output:
        port = taken.getsockname()[1] if "port" in fault else 0
        flags = ["--config", config, "--data", tmp_path / "data", "--http", f"127.0.0.1:{port}"]
        with ctrl_c.start([*SHUTBOX, "play", *flags], stdout=output, stderr=output) as play:
            try:
                eventually(lambda: f"! {fault}" in log.read_text(), "the notice")
                eventually(lambda: "ROLL" in log.read_text(), "the lobby")
            finally:
                ctrl_c.press(play)
    assert (play.returncode, "Traceback" in log.read_text()) == (0, False)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
@pytest.mark.parametrize("host", ["[::]", "[::ffff:127.0.0.1]"])
def test_an_ipv6_socket_takes_ipv4_under_its_usual_name(sim, host):
    running = sim(listen=host)  # it has answered on 127.0.0.1
    log_in(running)  # over plain HTTP, so as loopback
    strange = {"Host": "example.com", "Accept": "text/html"}
    assert f'href="{running.url}/"'.encode() in running.request("/", headers=strange)[1]


@pytest.mark.parametrize(
    ("address", "usual"),
    [
        (("::ffff:192.0.2.7", 80, 0, 0), ("192.0.2.7", 80)),
        (("fe80::1%wlan0", 80, 0, 3), ("fe80::1%wlan0", 80, 0, 3)),
        (("192.0.2.7", 80), ("192.0.2.7", 80)),
    ],
)
def test_ipv4_phones_are_not_taken_for_one_ipv6_network(address, usual):
    with Connection(socket.socket(), address) as connection:
        assert connection.getpeername() == usual
