"""Phones that join the box's own network. Here the probes' address and port are on loopback."""

import asyncio
import contextlib
import http.client
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient as Client
from aiohttp.test_utils import TestServer as Server
from support.fake_radio import FakeRadio
from support.probes import PROBES

from shutbox.components.wifi import listener, probes, welcome
from shutbox.components.wifi.portal import MOST_PHONES, REMEMBERED, Portal
from shutbox.keys.addresses import Address
from shutbox.web import guard, network

PHONE, ANDROID = "127.0.0.1", next(iter(PROBES))
TO_THE_PAGES = 302, "http://10.42.0.1:8099/welcome"


@pytest.fixture
def taken(mocker):
    """The probes' port, until this is closed."""
    with socket.create_server((PHONE, 0)) as other:
        mocker.patch.multiple(probes, ADDRESS=PHONE, PORT=other.getsockname()[1])
        mocker.patch.object(network, "_interfaces", return_value=[("wlan0", "10.42.0.1")])
        mocker.patch.object(listener, "PAUSE", 0)
        yield other


@pytest.fixture
def clock(mocker):
    return mocker.Mock(return_value=0.0)


@pytest.fixture
def closed(box, taken, clock):
    yield (portal := Portal(Address("0.0.0.0", 8099), box.box.say, clock))
    portal.follow(False)


@pytest.fixture
def portal(closed, taken):
    taken.close()
    closed.follow(True)
    return closed


def connect():
    return socket.create_connection((PHONE, probes.PORT), timeout=20)


def probe(url):
    host = urlsplit(url).netloc
    with contextlib.closing(http.client.HTTPConnection(PHONE, probes.PORT, timeout=20)) as link:
        link.request("GET", url.partition(host)[2], headers={"Host": host})
        answer = link.getresponse()
        return answer.status, answer.getheader("Location") or answer.read().decode()


def browse(box, portal, visit):
    """`visit` is given a way to ask the pages' server, behind its guard."""

    async def run():
        app = web.Application(middlewares=[guard.guard((), lambda: "en")])
        app.add_routes(welcome.routes(box.box, portal))
        async with Client(Server(app, host=PHONE)) as client:

            async def ask(url, method="GET"):
                host = urlsplit(url).netloc or PHONE
                path, headers = url.rpartition(host)[2], {"Host": host}
                answer = await client.request(method, path, headers=headers, allow_redirects=False)
                return answer.status, answer.headers.get("Location") or await answer.text()

            await visit(ask)

    # In a thread, as a browser's test may have left a loop running in this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, run()).result()


def test_each_system_is_led_to_the_pages_and_is_online_after_the_tap(box, portal):
    async def visit(ask):
        assert 'formaction="/welcome/table"' in (await ask("/welcome"))[1]
        assert {*map(probe, PROBES)} == {TO_THE_PAGES}
        assert await ask("/welcome/table", "POST") == (303, "/table")
        assert {url: probe(url) for url in PROBES} == PROBES
        assert probe("http://Connectivity-Check.Ubuntu.com.:80/") == (204, "")
        assert probe("http://www.msftconnecttest.com/redirect") == TO_THE_PAGES

    browse(box, portal, visit)


def test_pages_on_the_probes_port_answer_them_but_only_on_the_boxs_own_network(box, taken):
    portal = Portal(Address("0.0.0.0", probes.PORT), box.box.say, box.clock)

    async def visit(ask):
        portal.follow(True)
        try:
            assert await ask(ANDROID) == (302, f"http://10.42.0.1:{probes.PORT}/welcome")
            assert await ask("/welcome/scores", "POST") == (303, "/")
            assert {url: await ask(url) for url in PROBES} == PROBES
            assert (await ask("http://stranger.example/generate_204"))[0] == 403
        finally:
            portal.follow(False)
        assert ((await ask(ANDROID))[0], await ask("/welcome")) == (403, (302, "/table"))

    browse(box, portal, visit)


def test_each_phone_is_welcomed_and_again_on_another_night(portal, clock):
    portal.let_in("10.42.0.77")
    assert probe(ANDROID) == TO_THE_PAGES
    portal.let_in(PHONE)
    for share, status in (0.9, 204), (0.9, 204), (1.1, 302):
        clock.return_value += share * REMEMBERED
        assert probe(ANDROID)[0] == status
    for phone in PHONE, *range(MOST_PHONES):
        portal.let_in(str(phone))
    assert probe(ANDROID) == TO_THE_PAGES


def test_it_listens_only_while_the_box_is_on_its_own_network(box, closed, taken):
    radio = FakeRadio(box.box, box.clock)
    radio.chooser.tell_if_own = closed.follow
    box.wait(30)
    assert sum("cannot use port" in line for line in box.said) == 1
    taken.close()
    box.wait(10)
    assert probe(ANDROID) == TO_THE_PAGES
    radio.has_cable = True
    box.wait(10)
    assert "portal" not in {thread.name for thread in threading.enumerate()}
    with pytest.raises(ConnectionRefusedError):
        connect()


def test_silent_connections_give_way_and_time_out(portal, mocker):
    with contextlib.ExitStack() as links:
        silent = [links.enter_context(connect()) for _ in range(listener.MOST_CONNECTIONS)]
        assert (probe(ANDROID), silent[0].recv(1)) == (TO_THE_PAGES, b"")
    mocker.patch.object(listener, "PATIENCE", 0.01)
    with connect() as link:
        assert link.recv(1) == b""


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        (b"\x16\xff\x00\r\n\r\n", b"HTTP/1.1 400"),
        (b"HEAD / HTTP/1.0\r\n\r\n", b"HTTP/1.1 302"),
        (b"GET /".ljust(listener.LONGEST_REQUEST, b"a"), b""),
    ],
    ids=["noise", "no host", "endless"],
)
def test_an_odd_request_ends_only_its_own_connection(portal, said, answer):
    with connect() as link:
        link.sendall(said)
        assert link.recv(999)[:12] == answer
    assert probe(ANDROID) == TO_THE_PAGES


def test_the_bars_name_stays_text():
    assert "<h1>&lt;b&gt;Lion</h1>" in welcome.page("<b>Lion", "10.42.0.1:8099")
